package advise.verify;

import static java.util.stream.Collectors.joining;

import advise.parallel.Change;
import advise.parallel.Context;
import advise.toolchain.Scratch;
import advise.toolchain.Shell;
import java.io.IOException;
import java.io.PrintStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The checks in their order, and the report on them. The first fault ends them, and is traced to its changes. */
public final class Verification {
    /** Less is within the noise of a timing. */
    private static final double SLOWER_BY = 1.05;

    private static final double NOISE_SECONDS = 0.05;
    private static final String IGNORE =
            "If such lines may differ, name them with --ignore, or allow for rounding with --tolerance.";

    private final Bench bench;
    private final List<Change> changes;
    private final PrintStream out;
    private final int processors = Runtime.getRuntime().availableProcessors();

    private Verification(Bench bench, List<Change> changes, PrintStream out) {
        this.bench = bench;
        this.changes = changes;
        this.out = out;
    }

    /**
     * Returns whether the parallel program passed.
     *
     * @param predicted the program's speedup on a number of threads
     */
    public static boolean run(
            Context context, List<Change> changes, Settings settings, IntToDoubleFunction predicted, Shell shell)
            throws IOException {
        try (var scratch = new Scratch(shell)) {
            Bench bench = Benches.prepare(context, changes, settings, shell, scratch);
            var verification = new Verification(bench, changes, shell.streams().out());
            boolean passed = verification.isRepeatable()
                    && verification.isSameAndFaster(context.threads(), predicted)
                    && (!settings.checksRaces() || verification.hasNoRace(new RaceCheck(bench, scratch.resolve(""))));
            verification.out.println(passed ? "Verified, on this input." : "Not verified.");
            return passed;
        }
    }

    private boolean isRepeatable() throws IOException {
        Set<String> dropped = new LinkedHashSet<>(bench.compared());
        Optional<String> difference = bench.repeatSerial();
        if (difference.isPresent()) {
            out.println("The serial program is not repeatable: a second run " + difference.get() + "\n" + IGNORE);
            return false;
        }
        int status = bench.serial().status().orElseThrow();
        if (status != 0) {
            out.println("The serial program ends with status " + status + ", so it may not reach the changes: "
                    + bench.serial().complaint());
        }
        dropped.removeAll(bench.compared());
        out.println("Compared: exit status, " + String.join(", ", bench.compared()) + ".");
        if (!dropped.isEmpty()) {
            out.println("Not compared, since two serial runs differ there: " + String.join(", ", dropped) + ".");
        }
        return true;
    }

    private boolean isSameAndFaster(int most, IntToDoubleFunction predicted) throws IOException {
        out.printf(
                Locale.ROOT,
                "%nThreads  Result   Seconds  Measured  Predicted%n serial           %8.3f%n",
                bench.serialSeconds());
        int timed = 1;
        double seconds = 0;
        for (int threads : counts(most)) {
            Bench.Trial trial = measure(changes, threads);
            if (trial.fault().isPresent()) {
                out.printf(
                        Locale.ROOT,
                        "%7d  FAULT%n%nThe parallel program %s%n",
                        threads,
                        trial.fault().get());
                blame(some -> bench.trial(some, threads).fault().isPresent());
                if (trial.fault().get().startsWith("differs")) {
                    out.println(IGNORE);
                }
                return false;
            }
            out.printf(
                    Locale.ROOT,
                    "%7d  same     %8.3f  %s%n",
                    threads,
                    trial.seconds(),
                    speedups(trial, threads, predicted));
            if (threads <= processors) {
                timed = threads;
                seconds = trial.seconds();
            }
        }
        out.println();
        if (bench.serialSeconds() < NOISE_SECONDS) {
            out.println("The run is too short for these times to mean much; give a larger input after --.");
        }
        boolean slower = timed > 1 && isSlow(seconds);
        if (slower) {
            blameSlowness(timed);
        }
        return !slower;
    }

    /** 1, 2, 4 and so on, and the last. */
    private static int[] counts(int most) {
        return IntStream.concat(
                        IntStream.iterate(1, count -> count <= Math.max(2, most), count -> 2 * count),
                        IntStream.of(most))
                .distinct()
                .toArray();
    }

    private String speedups(Bench.Trial trial, int threads, IntToDoubleFunction predicted) {
        return threads > processors
                ? "(more threads than processors)"
                : String.format(
                        Locale.ROOT,
                        "%7.2fx  %8.2fx",
                        bench.serialSeconds() / trial.seconds(),
                        threads == 1 ? 1 : predicted.applyAsDouble(threads));
    }

    private boolean isSlow(double seconds) {
        return seconds > SLOWER_BY * bench.serialSeconds() + NOISE_SECONDS;
    }

    /** Other work on the machine can spoil a timing, so a slow one is taken again. */
    private Bench.Trial measure(List<Change> some, int threads) throws IOException {
        Bench.Trial trial = bench.trial(some, threads);
        if (trial.fault().isPresent() || threads == 1 || threads > processors || !isSlow(trial.seconds())) {
            return trial;
        }
        Bench.Trial again = bench.trial(some, threads);
        return new Bench.Trial(Math.min(trial.seconds(), again.seconds()), again.fault());
    }

    private void blameSlowness(int threads) throws IOException {
        out.println("The parallel program is slower on " + threads + " threads than the serial one.");
        blame(some -> isSlow(measure(some, threads).seconds()));
    }

    private boolean hasNoRace(RaceCheck races) throws IOException {
        RaceCheck.Finding finding = races.check(changes);
        if (!finding.race()) {
            out.println("Races: " + finding.text() + ".");
            return true;
        }
        out.println("The parallel program " + finding.text());
        blame(some -> races.check(some).race());
        return false;
    }

    private void blame(Culprits.Test<Change> test) throws IOException {
        for (List<Change> culprits : Culprits.among(changes, test)) {
            out.println(culprits.stream()
                    .map(change -> change.candidate().title())
                    .collect(joining(" together with ", "At fault: ", ".")));
        }
    }
}
