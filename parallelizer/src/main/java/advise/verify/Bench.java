package advise.verify;

import advise.model.Refusal;
import advise.parallel.Change;
import advise.source.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Builds and runs the program with any subset of the changes, and holds the result against the serial program's. */
final class Bench {
    private static final double SERIAL_SECONDS = 600;

    /** A parallel run hangs if it takes this many times as long as the serial one, and so many seconds more. */
    private static final double PATIENCE = 10;

    /** A short program runs several times: its faults may not show each time, and its time is noisy. */
    private static final double SHORT_SECONDS = 1;

    private static final int ROUNDS = 3;

    /** The best time of some runs, or the first fault. */
    record Trial(double seconds, Optional<String> fault) {}

    private final Project project;
    private final Builder builder;
    private final Runner runner;
    private final Settings settings;
    private final Comparison comparison;
    private final Map<Path, Path> serial;
    private final Outcome first;
    private final Set<String> compared;
    private final Map<List<Change>, Map<Path, Path>> versions = new HashMap<>();
    private double serialSeconds;

    Bench(Project project, Builder builder, Runner runner, Settings settings) throws IOException {
        this.project = project;
        this.builder = builder;
        this.runner = runner;
        this.settings = settings;
        comparison = new Comparison(settings.tolerance());
        try {
            serial = builder.build(Map.of(), Flavour.SERIAL);
        } catch (Refusal reason) {
            throw new Refusal("the serial program does not build: " + reason.getMessage());
        }
        first = runSerial();
        serialSeconds = first.seconds();
        compared = new LinkedHashSet<>(first.outputs().keySet());
        if (!settings.outputs().isEmpty()) {
            compared.retainAll(Set.of(Outcome.OUTPUT, Outcome.ERRORS));
            settings.outputs().stream().map(runner::name).forEach(compared::add);
        }
        for (String name : compared) {
            if (!first.outputs().containsKey(name)) {
                throw new Refusal("the serial program does not write " + name + " in the copy of its directory");
            }
        }
    }

    private Outcome runSerial() throws IOException {
        Outcome outcome = runner.run(serial, threads(1), settings.seconds().orElse((int) SERIAL_SECONDS));
        outcome.failure().ifPresent(failure -> {
            throw new Refusal("the serial program itself " + failure);
        });
        return outcome;
    }

    Outcome serial() {
        return first;
    }

    double serialSeconds() {
        return serialSeconds;
    }

    /** The names of the outputs that count. */
    Set<String> compared() {
        return compared;
    }

    /** Runs the serial program again, and returns how it differs. A file that the user did not name is dropped instead. */
    Optional<String> repeatSerial() throws IOException {
        Outcome again = runSerial();
        serialSeconds = Math.min(serialSeconds, again.seconds());
        for (String name : List.copyOf(compared)) {
            boolean optional =
                    settings.outputs().isEmpty() && !name.equals(Outcome.OUTPUT) && !name.equals(Outcome.ERRORS);
            if (optional && comparison.difference(first, again, Set.of(name)).isPresent()) {
                compared.remove(name);
            }
        }
        return comparison.difference(first, again, compared);
    }

    Trial trial(List<Change> changes, int threads) throws IOException {
        Map<Path, Path> version = versions.get(changes);
        try {
            version = version != null ? version : build(changes, Flavour.PARALLEL);
        } catch (Refusal reason) {
            return new Trial(0, Optional.of("does not build: " + reason.getMessage()));
        }
        versions.put(changes, version);
        double best = Double.MAX_VALUE;
        for (int round = serialSeconds < SHORT_SECONDS ? ROUNDS : 1; round > 0; round--) {
            Outcome outcome = runner.run(version, threads(threads), limit());
            best = Math.min(best, outcome.seconds());
            Optional<String> difference = comparison.difference(first, outcome, compared);
            if (difference.isPresent()) {
                return new Trial(best, difference);
            }
        }
        return new Trial(best, Optional.empty());
    }

    Map<Path, Path> build(List<Change> changes, Flavour flavour) throws IOException {
        return builder.build(Change.patch(project, changes).changedFiles(), flavour);
    }

    Runner runner() {
        return runner;
    }

    double limit() {
        return settings.seconds().orElse((int) (PATIENCE * (serialSeconds + 1)));
    }

    static Map<String, String> threads(int count) {
        return Map.of("OMP_NUM_THREADS", Integer.toString(count), "OMP_DYNAMIC", "false");
    }
}
