package advise.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import advise.c.parse.CParser;
import advise.findings.Location;
import advise.model.Place;
import advise.model.Refusal;
import advise.model.SourceFile;
import advise.model.Unit;
import advise.profile.Program;
import advise.toolchain.Preprocessor;
import advise.toolchain.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The user's files behind a profile, which must still be as they were compiled. Units are parsed when first needed. */
public final class Project {
    private final Program program;
    private final Shell shell;
    private final Path root;
    private final Map<Path, SourceText> files = new TreeMap<>();
    private final Map<Path, SourceText> added = new HashMap<>();
    private final Map<Integer, Code> parsed = new HashMap<>();

    /** Refuses if a file has changed. One that is gone, such as a test of a configure script, matters only when it is needed. */
    public Project(Program program, Shell shell) throws IOException {
        if (program.units().stream().anyMatch(unit -> unit.compilation().isJava())) {
            throw new Refusal("this command rewrites C only, and the profile is of a Java program; 'advise report'"
                    + " says how to change that by hand");
        }
        this.program = program;
        this.shell = shell;
        root = common(
                program.units().stream().map(unit -> Path.of(unit.compilation().directory())));
        for (Unit unit : program.units()) {
            for (SourceFile file : unit.files()) {
                add(file);
            }
        }
    }

    private void add(SourceFile recorded) throws IOException {
        String text = recorded.text();
        if (text == null || !Files.isRegularFile(Path.of(recorded.path()))) {
            return;
        }
        Path path = Path.of(recorded.path());
        if (!files.containsKey(path)) {
            files.put(path, new SourceText(path, Files.readString(path, ISO_8859_1)));
        }
        if (!files.get(path).text().equals(text)) {
            throw new Refusal(
                    shown(path) + " has changed since the profile was recorded; instrument and run the program again");
        }
    }

    public Program program() {
        return program;
    }

    public Collection<SourceText> files() {
        return Collections.unmodifiableCollection(files.values());
    }

    /** The file that findings or the model name so, unless it is gone. */
    public Optional<SourceText> file(String name) {
        return Optional.ofNullable(files.get(root.resolve(name)));
    }

    /** An empty file to insert into, for one that does not exist yet. */
    public SourceText newFile(Path path) {
        return added.computeIfAbsent(path, key -> new SourceText(path, ""));
    }

    /** A file's name as findings give it. */
    public String shown(Path path) {
        return (root.getNameCount() > 0 && path.startsWith(root) ? root.relativize(path) : path).toString();
    }

    public Location locate(int unit, Place place) {
        return new Location(
                shown(Path.of(
                        program.units().get(unit).files().get(place.file()).path())),
                place.line(),
                place.column());
    }

    /** The numbers of the units that the file went into. */
    public List<Integer> unitsWith(String name) {
        String path = root.resolve(name).toString();
        return IntStream.range(0, program.units().size())
                .filter(unit -> program.units().get(unit).files().stream()
                        .anyMatch(file -> file.path().equals(path)))
                .boxed()
                .toList();
    }

    /** A unit, preprocessed again with the recorded arguments. Deep code needs a thread with a large stack. */
    public Code code(int unit) {
        return parsed.computeIfAbsent(unit, this::parse);
    }

    private Code parse(int number) {
        Unit unit = program.units().get(number);
        String source = unit.files().get(0).path();
        if (file(source).isEmpty()) {
            throw new Refusal("the source " + unit.compilation().source() + " is no longer at " + source);
        }
        try {
            byte[] text = Preprocessor.replay(unit.compilation(), shell);
            return new Code(this, number, CParser.parse(new String(text, ISO_8859_1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A name that no file of the project uses. */
    public String freshName(String wanted) {
        return Stream.concat(
                        Stream.of(wanted),
                        IntStream.iterate(2, number -> number + 1).mapToObj(number -> wanted + number))
                .filter(name ->
                        files.values().stream().noneMatch(file -> file.words().mentions(name)))
                .findFirst()
                .orElseThrow();
    }

    boolean isSource(Path path) throws IOException {
        for (Path source : Files.exists(path) ? files.keySet() : Set.<Path>of()) {
            if (Files.isSameFile(path, source)) {
                return true;
            }
        }
        return false;
    }

    /** The deepest directory that holds the sources, and also where the compiler ran unless only "/" holds both. */
    Path base(Set<SourceText> changed) {
        Stream<SourceText> sources = program.units().stream()
                .flatMap(unit -> file(unit.files().get(0).path()).stream());
        Path ofSources = common(Stream.concat(sources, changed.stream())
                .map(file -> Objects.requireNonNull(file.path().getParent())));
        Path both = common(Stream.of(root, ofSources));
        return both.getNameCount() > 0 ? both : ofSources;
    }

    private static Path common(Stream<Path> directories) {
        return directories
                .reduce((one, other) -> Stream.iterate(one, Path::getParent)
                        .filter(other::startsWith)
                        .findFirst()
                        .orElseThrow())
                .orElse(Path.of("/"));
    }

    /** The names of the macros that the files or the build's options define. */
    public Set<String> macros() {
        Stream<String> directives = files().stream()
                .flatMap(file -> file.words().all().stream())
                .filter(Words.Word::isDirective)
                .map(Words.Word::text);
        Stream<String> options = program().units().stream()
                .map(unit -> String.join(" ", unit.compilation().arguments()));
        return Stream.concat(directives, options)
                .map(Pattern.compile("(?:#\\s*define\\s+|-D\\s*)(\\w+)")::matcher)
                .flatMap(Matcher::results)
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }
}
