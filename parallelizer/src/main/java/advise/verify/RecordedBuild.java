package advise.verify;

import static java.util.stream.Collectors.toSet;

import advise.model.Compilation;
import advise.model.Refusal;
import advise.model.Unit;
import advise.profile.Program;
import advise.profile.Run;
import advise.toolchain.LinkRecord;
import advise.toolchain.PlainBuild;
import advise.toolchain.Scratch;
import advise.toolchain.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds a run's program as it was built for tracing. Only what a change touches is compiled again, with OpenMP. */
final class RecordedBuild implements Builder {
    private final List<Unit> units;
    private final LinkRecord link;
    private final Path program;
    private final Shell shell;
    private final Scratch scratch;
    private final Mirror sources;
    private final Map<List<Object>, Path> untouched = new HashMap<>();

    /** {@code program} is the place of the result. */
    RecordedBuild(Program all, Run run, Path program, Shell shell, Scratch scratch) {
        units = run.units().stream().distinct().map(all.units()::get).toList();
        link = LinkRecord.read(run.launch().link())
                .orElseThrow(() -> new Refusal(
                        "advise did not link " + run.command().get(0) + "; say how to build it with --build"));
        this.program = program;
        this.shell = shell;
        this.scratch = scratch;
        sources = new Mirror(scratch.resolve("sources"));
    }

    @Override
    public Map<Path, Path> build(Map<Path, byte[]> changed, Flavour flavour) throws IOException {
        for (Path file : units.stream()
                .flatMap(RecordedBuild::files)
                .filter(Files::isRegularFile)
                .distinct()
                .toList()) {
            sources.copy(file, file);
        }
        for (var file : changed.entrySet()) {
            sources.write(file.getValue(), file.getKey());
        }
        boolean races = flavour == Flavour.RACES;
        var steps =
                new PlainBuild(races ? List.of(Flavour.RACE_COMPILER) : link.compiler(), sources::of, shell, scratch);
        UnaryOperator<List<String>> options = races ? PlainBuild::portable : UnaryOperator.identity();
        List<Path> objects = new ArrayList<>();
        for (Unit unit : units) {
            Compilation recorded = unit.compilation();
            var compilation =
                    new Compilation(recorded.source(), recorded.directory(), options.apply(recorded.arguments()));
            objects.add(
                    files(unit).anyMatch(changed::containsKey)
                            ? steps.compile(compilation, flavour.options())
                            : once(compilation, races ? flavour : Flavour.SERIAL, steps));
        }
        Set<Path> replaced =
                units.stream().flatMap(unit -> files(unit).limit(1)).collect(toSet());
        var linking = new LinkRecord(link.directory(), link.compiler(), options.apply(link.arguments()));
        return Map.of(program, steps.link(linking, replaced, objects, flavour.options()));
    }

    private Path once(Compilation compilation, Flavour flavour, PlainBuild steps) throws IOException {
        List<Object> key = List.of(compilation, flavour);
        Path object = untouched.get(key);
        if (object == null) {
            object = steps.compile(compilation, flavour.options());
            untouched.put(key, object);
        }
        return object;
    }

    static Stream<Path> files(Unit unit) {
        return unit.files().stream().map(file -> Path.of(file.path()));
    }
}
