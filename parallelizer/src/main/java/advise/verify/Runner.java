package advise.verify;

import advise.model.Refusal;
import advise.toolchain.Scratch;
import advise.toolchain.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a version of the program on the stage, and gathers what it wrote. */
final class Runner {
    private final Invocation invocation;
    private final Settings settings;
    private final Stage stage;
    private final Shell shell;
    private final Path store;
    private final Path launcher;

    Runner(Invocation invocation, Settings settings, Stage stage, Shell shell, Scratch scratch) throws IOException {
        this.invocation = invocation;
        this.settings = settings;
        this.stage = stage;
        this.shell = shell;
        store = Files.createDirectory(scratch.resolve("runs"));
        launcher = Scripts.write("program.sh", store.resolve("launcher"));
    }

    /** {@code built} is from a {@link Builder}; {@code variables} are added to the environment. */
    Outcome run(Map<Path, Path> built, Map<String, String> variables, double seconds) throws IOException {
        Path mark = store.resolve("started");
        Path profile = store.resolve("profile");
        boolean launched = settings.run().isPresent() && settings.build().isEmpty();
        Path directory = stage.mirror().of(invocation.directory());
        Map<String, String> environment = new HashMap<>(shell.environment());
        environment.putAll(variables);
        environment.putAll(Map.of("PWD", directory.toString(), "ADVISE_DIR", profile.toString()));
        if (launched) {
            environment.putAll(Map.of(
                    "ADVISE_VERIFY_MARK", mark.toString(),
                    "ADVISE_VERIFY_PROGRAM", String.valueOf(built.get(invocation.program()))));
        }
        var there = new Shell(directory, environment, shell.streams());
        List<String> command = command(built);
        Stage.Performed<Outcome> run = stage.with(
                launched ? launchers() : built,
                () -> TimedProcess.run(command, there, invocation.input(), seconds, store));
        if (Files.exists(profile)) {
            throw new Refusal(
                    "code that was built for tracing ran, not only the rebuilt program; say how to build all with --build");
        }
        if (launched && !Files.deleteIfExists(mark)) {
            throw new Refusal("the command of --run has to start ./"
                    + invocation.program().getFileName() + ", which is the rebuilt program");
        }
        Map<String, Path> outputs = new LinkedHashMap<>(run.result().outputs());
        run.written().forEach((file, content) -> outputs.put(name(file), content));
        return new Outcome(run.result().status(), run.result().seconds(), outputs);
    }

    /** What an outcome calls a file. */
    String name(Path file) {
        return (file.startsWith(invocation.directory()) ? invocation.directory().relativize(file) : file).toString();
    }

    private Map<Path, Path> launchers() {
        return places().filter(place -> !Files.isDirectory(place))
                .collect(Collectors.toMap(place -> place, place -> launcher));
    }

    /** {@code advise run} builds in a folder of its own, which the user's commands know nothing of. */
    private Stream<Path> places() {
        return Stream.of(
                        invocation.program(),
                        invocation.directory().resolve(invocation.program().getFileName()))
                .distinct();
    }

    private List<String> command(Map<Path, Path> built) {
        List<String> start = settings.run()
                .map(script -> Stream.concat(Scripts.command(script).stream(), Stream.of("sh"))
                        .toList())
                .orElseGet(() -> List.of(stage.mirror().of(program(built)).toString()));
        return Stream.concat(start.stream(), invocation.arguments(stage.mirror()).stream())
                .toList();
    }

    private Path program(Map<Path, Path> built) {
        return places().filter(built::containsKey)
                .findFirst()
                .orElseThrow(() -> new Refusal("the command of --build does not make "
                        + invocation.program().getFileName() + "; say how to run its result with --run"));
    }
}
