package advise.cli;

import advise.advisor.Request;
import advise.advisor.overlap.Speedups;
import advise.findings.Gain;
import advise.findings.Plan;
import advise.model.Refusal;
import advise.parallel.Selection;
import advise.toolchain.Scratch;
import advise.toolchain.Shell;
import advise.toolchain.Terminal;
import advise.toolchain.UsageError;
import advise.verify.Settings;
import advise.verify.Tolerance;
import advise.verify.Verification;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** {@code advise verify}: builds the serial and the parallel program, compares their results and times them. */
final class VerifyCommand implements Command {
    private static final int MOST_SECONDS = 1_000_000;

    private static final Flag OUTPUT =
            Flag.of("--output FILE", "compare this file, and no unnamed one; may be repeated");
    private static final Flag IGNORE =
            Flag.of("--ignore REGEX", "skip the lines that match, such as timings; may be repeated");
    private static final Flag TOLERANCE =
            Flag.of("--tolerance X", "let floating-point numbers differ by this part, such as 1e-9");
    private static final Flag EPSILON = Flag.of("--epsilon X", "let them differ by this amount, for those near zero");
    private static final Flag STDIN =
            Flag.of("--stdin FILE", "the program's standard input; - is that of this command");
    private static final Flag COPY =
            Flag.of("--copy PATH", "a file or folder outside the directory that the program needs; may be repeated");
    private static final Flag TIMEOUT = Flag.of(
            "--timeout SECONDS", "for each run (default 600 if serial, else ten times the serial time and 10 more)");
    private static final Flag NO_RACES = Flag.of("--no-races", "skip the run under ThreadSanitizer");
    private static final Flag BUILD = Flag.of("--build COMMAND", "build with this shell command, such as make");
    private static final Flag RUN = Flag.of("--run COMMAND", "run the program with this shell command");

    @Override
    public Manual manual() {
        return new Manual(
                "verify",
                "[OPTIONS] [FILE:LINE...] [-- PROGRAM_ARGS...]",
                "Tests and times the code that parallelize writes.",
                "It builds the serial and the parallel program in a scratch folder, runs them on 1, 2, 4 and up to --threads"
                        + " threads, compares the results and checks for races. The arguments are the newest run's unless you give"
                        + " others. If the parallel program is wrong or slower, it names the change at fault and exits with 1.",
                Rewriting.flags(OUTPUT, IGNORE, TOLERANCE, EPSILON, STDIN, COPY, TIMEOUT, NO_RACES, BUILD, RUN),
                List.of(
                        "advise verify --trust-profile --ignore '^Time' -- large.txt",
                        "advise verify --build make --run './prog <in.txt >out.txt'"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        Arguments arguments = Arguments.parse(manual(), Arguments.ours(words));
        try (var scratch = new Scratch(shell)) {
            var settings = new Settings(
                    arguments.value(BUILD),
                    arguments.value(RUN),
                    words.contains("--") ? Optional.of(Arguments.programs(words)) : Optional.empty(),
                    input(arguments, shell, scratch),
                    arguments.values(COPY).stream()
                            .map(name -> existing(name, shell))
                            .toList(),
                    arguments.values(OUTPUT).stream()
                            .map(name -> shell.resolve(name).normalize())
                            .toList(),
                    new Tolerance(
                            amount(arguments, TOLERANCE),
                            amount(arguments, EPSILON),
                            arguments.values(IGNORE).stream()
                                    .map(VerifyCommand::pattern)
                                    .toList()),
                    arguments.number(TIMEOUT, 1, MOST_SECONDS),
                    !arguments.has(NO_RACES));
            return verify(Rewriting.of(arguments, shell), settings, arguments, shell);
        }
    }

    private static int verify(Rewriting rewriting, Settings settings, Arguments arguments, Shell shell)
            throws IOException {
        Selection selection = rewriting.selection();
        shell.streams().err().print(rewriting.summary());
        boolean complete =
                arguments.operands().isEmpty() || selection.leftAlone().isEmpty();
        if (selection.changes().isEmpty()) {
            shell.streams().out().println("There is nothing to verify.");
            return complete ? Advise.DONE : Advise.FAILED;
        }
        boolean passed = Verification.run(
                rewriting.context(),
                selection.changes(),
                settings,
                threads -> predicted(rewriting, threads, shell),
                shell);
        return passed && complete ? Advise.DONE : Advise.FAILED;
    }

    /** The changes are chosen for one number of threads. On another, each keeps the cost of the way it is written. */
    private static double predicted(Rewriting rewriting, int threads, Shell shell) {
        if (threads == rewriting.context().threads()) {
            return rewriting.selection().speedup(rewriting.context().profile());
        }
        List<Plan.Candidate> others = new Recorded(rewriting.context().profile(), shell)
                .findings(new Request(threads, false, Optional.empty()))
                .overlaps()
                .plan()
                .candidates();
        return rewriting.selection().changes().stream()
                .flatMap(change -> others.stream()
                        .map(Plan.Candidate::change)
                        .filter(other -> other.kind()
                                        .equals(change.candidate().planned().kind())
                                && other.location().equals(change.candidate().location()))
                        .limit(1)
                        .map(other -> {
                            double cost = 1 / change.gain().speedup()
                                    - 1 / change.candidate().planned().gain().speedup();
                            return new Gain(
                                    change.gain().share(),
                                    1 / Math.max(1.0 / threads, 1 / other.gain().speedup() + cost));
                        }))
                .reduce(Gain::plus)
                .map(gain -> Speedups.wholeRun(gain, rewriting.context().profile()))
                .orElse(1.0);
    }

    /** Every run needs the input, so one that comes through a pipe is kept. Waiting for a pipe takes asking for it. */
    private static Optional<Path> input(Arguments arguments, Shell shell, Scratch scratch) throws IOException {
        Optional<String> named = arguments.value(STDIN);
        if (named.isPresent() && !named.get().equals("-")) {
            return Optional.of(existing(named.get(), shell));
        }
        InputStream ours = shell.standardInput();
        if (named.isEmpty() && (ours.available() == 0 || Terminal.givesInput(shell))) {
            return Optional.empty();
        }
        Files.copy(ours, scratch.resolve("input"));
        return Optional.of(scratch.resolve("input"));
    }

    private static Path existing(String name, Shell shell) {
        Path path = shell.resolve(name).normalize();
        if (!Files.exists(path)) {
            throw new Refusal("there is no file " + name);
        }
        return path;
    }

    private static double amount(Arguments arguments, Flag flag) {
        String text = arguments.value(flag).orElse("0");
        if (!text.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?")) {
            throw new UsageError(flag.name() + " takes a number such as 1e-9, not '" + text + "'");
        }
        return Double.parseDouble(text);
    }

    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new UsageError("'" + text + "' is no regular expression: " + e.getDescription());
        }
    }
}
