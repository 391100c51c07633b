package advise.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import advise.model.Compilation;
import advise.model.Refusal;
import advise.toolchain.Argument.Input;
import advise.toolchain.Argument.Option;
import advise.toolchain.Shell.Captured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Repeats the recorded steps of a build without tracing, on a mirror of the user's sources. Each step runs in its
 * recorded directory, where its relative paths hold, and writes only to the scratch folder. A step that fails is a
 * {@link Refusal} with the compiler's reason.
 *
 * @param mirror from the absolute path of a user's file or folder to that of its copy
 */
public record PlainBuild(List<String> compiler, UnaryOperator<Path> mirror, Shell shell, Scratch scratch) {
    private static final Pattern NAMES_PATH = Pattern.compile("(-I|-iquote|-include|-imacros)(.+)", Pattern.DOTALL);

    /** The options that decide what the source means, and which gcc and clang both take. */
    private static final Pattern MEANING =
            Pattern.compile("-std=.*|-ansi|-pthread|-march=.*|-m(sse|avx|fma|bmi|popcnt).*"
                    + "|-f(common|wrapv|(un)?signed-char|no-strict-aliasing|gnu89-inline|short-enums|ms-extensions)");

    /** Only the options that another compiler needs to make the same program. */
    public static List<String> portable(List<String> options) {
        var kept = CommandLine.parse(options).arguments().stream()
                .filter(argument -> !(argument instanceof Option option)
                        || option.kind() == OptionKind.PREPROCESSOR
                        || (option.kind() == OptionKind.LINKER && !option.name().contains("static"))
                        || MEANING.matcher(option.name()).matches())
                .toList();
        return new CommandLine(kept).words();
    }

    /** Whether a file holds code that advise has traced. */
    public static boolean isTraced(Path file) throws IOException {
        return Files.isRegularFile(file) && Files.readString(file, ISO_8859_1).contains("__advise_");
    }

    /** Returns the object. */
    public Path compile(Compilation recorded, List<String> more) throws IOException {
        Path directory = Path.of(recorded.directory());
        Path source = directory.resolve(recorded.source()).normalize();
        Path object = scratch.file(".o");
        Words words = new Words().add("-iquote", source.resolveSibling(""));
        for (Argument argument : CommandLine.parse(recorded.arguments()).arguments()) {
            if (argument instanceof Option option) {
                words.addAll(mirrored(option, directory));
            }
        }
        String language = recorded.source().endsWith(".i") ? "cpp-output" : "c";
        run(directory, words.addAll(more).add("-w", "-c", "-x", language, mirror.apply(source), "-o", object));
        return object;
    }

    /** A folder of headers is searched after its copy, which lacks those that the traced build did not include. */
    private List<String> mirrored(Option option, Path directory) throws IOException {
        Matcher named = NAMES_PATH.matcher(String.join("", option.words()));
        if (!named.matches()) {
            return option.words();
        }
        Path original = directory.resolve(named.group(2)).normalize();
        Path copy = mirror.apply(original);
        if (Files.isDirectory(original)) {
            return List.of(named.group(1), Files.createDirectories(copy).toString(), named.group(1), named.group(2));
        }
        return Files.exists(copy) ? List.of(named.group(1), copy.toString()) : option.words();
    }

    /**
     * Links the objects in place of {@code sources} and of what was made from them. An archive stays, for its untraced
     * members: the others define nothing that is still needed. The same goes for a shared library.
     */
    public Path link(LinkRecord recorded, Set<Path> sources, List<Path> objects, List<String> more) throws IOException {
        List<Argument> kept = new ArrayList<>();
        for (Argument argument : CommandLine.parse(recorded.arguments()).arguments()) {
            if (!(argument instanceof Input input && isReplaced(input, recorded.directory(), sources))) {
                kept.add(argument);
            }
        }
        Path program = scratch.file("");
        run(
                recorded.directory(),
                new Words()
                        .add(objects.toArray())
                        .add("-Wl,--as-needed")
                        .addAll(new CommandLine(kept).words())
                        .addAll(more)
                        .add("-w", "-o", program));
        return program;
    }

    private static boolean isReplaced(Input input, Path directory, Set<Path> sources) throws IOException {
        Path file = directory.resolve(input.path()).normalize();
        return sources.contains(file) || !Files.exists(file) || (input.path().endsWith(".o") && isTraced(file));
    }

    private void run(Path directory, Words words) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw new Refusal("the build ran in " + directory + ", which is gone");
        }
        Captured result = new RealCompiler(compiler, shell.in(directory), scratch).capture(words);
        if (result.failed()) {
            throw new Refusal(result.cause().replace(mirror.apply(Path.of("/")).toString(), ""));
        }
    }
}
