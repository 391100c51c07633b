package advise.profile;

import advise.model.Refusal;
import advise.model.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads profile directories: once to choose the runs of the newest code, then again to merge them one by one. */
public final class Profiles {
    private static final Comparator<Run> OLDEST_FIRST =
            Comparator.comparing(Run::started).thenComparing(Run::name);
    private static final Comparator<RunHeader> NEWEST_FIRST =
            Comparator.comparing(RunHeader::run, OLDEST_FIRST).reversed();
    private static final Comparator<RunHeader> FULL_FIRST =
            Comparator.comparing(header -> header.run().focused());

    private final List<RunHeader> merged = new ArrayList<>();
    private final List<LeftOut> leftOut = new ArrayList<>();
    private final Map<String, Unit> units = new HashMap<>();

    private Profiles() {}

    /**
     * Merges the runs in the directories. A run that is in several counts once.
     *
     * @throws Refusal if a directory holds no run, or a file is damaged
     */
    public static Profile load(List<Path> directories) throws IOException {
        Map<Path, RunHeader> headers = new HashMap<>();
        for (Path directory : directories) {
            for (Path file : runFiles(directory)) {
                headers.putIfAbsent(file.getFileName(), RunHeader.read(file, RunReader.open(file)));
            }
        }
        var profiles = new Profiles();
        // A focus on a whole build also reaches its generators and probes, whose runs then show nothing.
        List<RunHeader> telling = headers.values().stream()
                .filter(header ->
                        header.focus().map(focus -> !focus.loops().isEmpty()).orElse(true))
                .sorted(NEWEST_FIRST)
                .toList();
        if (telling.isEmpty()) {
            throw new Refusal(
                    "the program was built with a focus, but has no loop at that FILE:LINE; correct it and build all files again");
        }
        profiles.choose(telling);
        return profiles.merge();
    }

    private static List<Path> runFiles(Path directory) throws IOException {
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw new Refusal(directory + " is not a profile directory");
        }
        Path runs = directory.resolve("runs");
        try (Stream<Path> entries = Files.isDirectory(runs) ? Files.list(runs) : Stream.empty()) {
            List<Path> files = entries.filter(Profiles::isRun).sorted().toList();
            if (files.isEmpty()) {
                throw new Refusal(
                        "no profile in " + directory + "; build with 'advise instrument' and run the program");
            }
            return files;
        }
    }

    /** Names that start with a dot are files still being written, or a file manager's own. */
    private static boolean isRun(Path file) {
        String name = file.getFileName().toString();
        return name.endsWith(".run") && !name.startsWith(".");
    }

    private void choose(List<RunHeader> newestFirst) throws IOException {
        var store = new UnitStore();
        var current = new CurrentCode();
        for (RunHeader header : newestFirst) {
            List<Unit> loaded = new ArrayList<>();
            for (String identity : header.units()) {
                loaded.add(store.get(identity, header));
            }
            current.offer(header.run(), loaded).ifPresentOrElse(leftOut::add, () -> keep(header, loaded));
        }
        Collections.reverse(merged);
        Collections.reverse(leftOut);
    }

    private void keep(RunHeader header, List<Unit> loaded) {
        merged.add(header);
        for (int i = 0; i < loaded.size(); i++) {
            units.put(header.units().get(i), loaded.get(i));
        }
    }

    private Profile merge() throws IOException {
        List<Map.Entry<String, Unit>> ordered = units.entrySet().stream()
                .sorted(Map.Entry.<String, Unit>comparingByValue(Comparator.comparing(CurrentCode::pathOf))
                        .thenComparing(Map.Entry.comparingByKey()))
                .toList();
        Map<String, Integer> indices = new HashMap<>();
        ordered.forEach(entry -> indices.put(entry.getKey(), indices.size()));
        var totals =
                new Totals(new Program(ordered.stream().map(Map.Entry::getValue).toList()));
        List<Run> runs = new ArrayList<>();
        for (RunHeader chosen : merged.stream().sorted(FULL_FIRST).toList()) {
            RunReader in = RunReader.open(chosen.file());
            RunHeader header = RunHeader.read(chosen.file(), in);
            if (!header.units().equals(chosen.units())) {
                throw new Refusal(chosen.file() + " changed while it was read; try again when its program has ended");
            }
            List<Integer> loaded = header.units().stream().map(indices::get).toList();
            new RunMerger(in, totals, loaded, header.focus()).merge(header);
            runs.add(header.run().withUnits(loaded));
        }
        runs.sort(OLDEST_FIRST);
        return totals.finish(List.copyOf(runs), List.copyOf(leftOut));
    }
}
