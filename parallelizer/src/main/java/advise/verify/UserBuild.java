package advise.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import advise.model.Refusal;
import advise.toolchain.AnnotationHeader;
import advise.toolchain.Scratch;
import advise.toolchain.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the user's own build command on the stage. The sources are the newest files there, so that {@code make} compiles
 * them, and each C compiler on the PATH is a script that adds the version's options.
 */
final class UserBuild implements Builder {
    private static final List<String> COMPILERS = List.of("cc", "gcc", "clang", "advise-cc");
    private static final Pattern STARTS_THREADS = Pattern.compile("GOMP_parallel|__kmpc_fork_call");
    private static final double MOST_SECONDS = 3600;

    private final String command;
    private final List<Path> sources;
    private final Stage stage;
    private final Shell shell;
    private final Path store;
    private final Path compilers;

    UserBuild(String command, List<Path> sources, Stage stage, Shell shell, Scratch scratch) throws IOException {
        this.command = command;
        this.sources = sources;
        this.stage = stage;
        this.shell = shell;
        store = Files.createDirectory(scratch.resolve("builds"));
        compilers = Files.createDirectory(scratch.resolve("compilers"));
        for (String name : COMPILERS) {
            Scripts.write("compiler.sh", compilers.resolve(name));
        }
    }

    @Override
    public Map<Path, Path> build(Map<Path, byte[]> changed, Flavour flavour) throws IOException {
        Map<Path, Path> overlay = new HashMap<>();
        for (Path file : Stream.concat(sources.stream(), changed.keySet().stream())
                .distinct()
                .toList()) {
            byte[] text = changed.containsKey(file) ? changed.get(file) : Files.readAllBytes(file);
            overlay.put(file, Files.write(Files.createTempFile(store, "", ""), text));
        }
        Shell there = AnnotationHeader.findableIn(shell)
                .in(stage.mirror().of(shell.directory()))
                .with("PATH", compilers + ":" + shell.variable("PATH").orElse("/usr/bin:/bin"))
                .with("CC", "cc")
                .with("ADVISE_VERIFY_CC", flavour == Flavour.RACES ? Flavour.RACE_COMPILER : "")
                .with("ADVISE_VERIFY_OPTIONS", String.join(" ", flavour.options()));
        Stage.Performed<Outcome> made = stage.with(
                overlay,
                () -> TimedProcess.run(Scripts.command(command), there, Path.of("/dev/null"), MOST_SECONDS, store));
        if (made.result().status().orElse(1) != 0) {
            throw new Refusal("'" + command + "' fails: " + made.result().complaint());
        }
        if (flavour != Flavour.SERIAL && !startsThreads(made.written().values())) {
            throw new Refusal("'" + command + "' makes no OpenMP code; it has to compile the sources under the current"
                    + " directory with $CC, cc, gcc or clang");
        }
        // A command that runs the program may call make again, which must find all up to date.
        overlay.putAll(made.written());
        return overlay;
    }

    private static boolean startsThreads(Collection<Path> files) throws IOException {
        for (Path file : files) {
            if (STARTS_THREADS.matcher(Files.readString(file, ISO_8859_1)).find()) {
                return true;
            }
        }
        return false;
    }
}
