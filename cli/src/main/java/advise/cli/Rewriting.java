package advise.cli;

import advise.advisor.Analysed;
import advise.advisor.Request;
import advise.findings.Gain;
import advise.findings.Speculation;
import advise.findings.Verdict;
import advise.model.SourceLine;
import advise.parallel.Change;
import advise.parallel.Context;
import advise.parallel.LeftAlone;
import advise.parallel.Options;
import advise.parallel.Parallelizer;
import advise.parallel.Selection;
import advise.parallel.Strategy;
import advise.parallel.loops.LoopStrategy;
import advise.parallel.pipeline.PipelineStrategy;
import advise.parallel.speculation.SpeculationStrategy;
import advise.parallel.tasks.TaskStrategy;
import advise.source.Patch;
import advise.source.Project;
import advise.toolchain.Shell;
import advise.toolchain.UsageError;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code parallelize} and {@code verify} share: their options, and the changes that follow from them. */
record Rewriting(Context context, Selection selection) {
    private static final List<Strategy> STRATEGIES =
            List.of(new LoopStrategy(), new TaskStrategy(), new PipelineStrategy(), new SpeculationStrategy());

    private static final Flag TRUST = Flag.of(
            "--trust-profile",
            "also change regions that are parallel only as observed; you vouch for all other inputs");
    private static final Flag REASSOCIATE =
            Flag.of("--reassociate", "allow floating-point reductions, which round differently");

    private static final Flag STRATEGY =
            Flag.of("--strategy pipeline|speculative", "make only changes of this kind; if none pays, the best one");

    /** The shared flags, then a command's own. */
    static List<Flag> flags(Flag... own) {
        return Stream.concat(
                        Stream.of(TRUST, REASSOCIATE, STRATEGY, Recorded.THREADS, Recorded.PROFILE), Stream.of(own))
                .toList();
    }

    static Rewriting of(Arguments arguments, Shell shell) throws IOException {
        List<SourceLine> places = arguments.sourceLines();
        var options = new Options(
                arguments.has(TRUST),
                arguments.has(REASSOCIATE),
                arguments.value(STRATEGY).map(Rewriting::kind));
        var request = new Request(Recorded.threads(arguments), false, Optional.empty());
        Recorded recorded = Recorded.in(arguments.values(Recorded.PROFILE), shell);
        Analysed analysed = recorded.analysed(request);
        var context = new Context(
                new Project(recorded.profile().program(), shell),
                recorded.profile(),
                analysed.findings(),
                analysed.statics(),
                options,
                places);
        return new Rewriting(context, Parallelizer.select(context, STRATEGIES));
    }

    private static Enum<?> kind(String strategy) {
        return switch (strategy) {
            case "pipeline" -> Verdict.PIPELINE;
            case "speculative" -> Speculation.Kind.SPECULATIVE;
            default -> throw new UsageError("there is no strategy '" + strategy + "'; use pipeline or speculative");
        };
    }

    Patch patch() {
        return Change.patch(context.project(), selection.changes());
    }

    /** What is changed and what is left alone, for standard error. */
    String summary() {
        StringBuilder text = new StringBuilder();
        for (Change change : selection.changes()) {
            text.append("Parallel: " + change.candidate().title() + ", " + gain(change.gain()) + ".\n");
            change.notes().forEach(note -> text.append("    " + note + "\n"));
        }
        for (LeftAlone left : selection.leftAlone()) {
            text.append("Left alone: " + left.candidate().title() + ", which would give "
                    + gain(left.candidate().planned().gain()) + ".\n");
            text.append("    Reason: " + left.reason() + ".\n"
                    + (left.unlock().isEmpty() ? "" : "    " + left.unlock() + "\n"));
        }
        if (!selection.changes().isEmpty()) {
            return text
                    + String.format(
                            Locale.ROOT,
                            "Predicted speedup of a whole run on %d threads: %.2fx. Build with -fopenmp.\n",
                            context.threads(),
                            selection.speedup(context.profile()));
        }
        return text
                + (selection.leftAlone().isEmpty()
                        ? "Nothing is changed: no region is predicted to pay.\n"
                        : "Nothing is changed.\n");
    }

    private static String gain(Gain gain) {
        return String.format(
                Locale.ROOT, "%.2fx there and %.2fx for the program", gain.speedup(), gain.programSpeedup());
    }
}
