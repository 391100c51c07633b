package advise.advisor;

import advise.findings.Blocker;
import advise.findings.Evidence;
import advise.findings.Gain;
import advise.findings.Judgement;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Prospect;
import advise.findings.VariableRole;
import advise.findings.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One loop of the source may be compiled many times: from a header, or for several executables. Advice must fit all. */
final class Copies {
    private Copies() {}

    static LoopFinding combine(LoopFinding one, LoopFinding other) {
        Judgement judgement = combine(one.judgement(), other.judgement(), one.location());
        Prospect prospect = prospect(one, other, judgement);
        return new LoopFinding(
                one.location(),
                one.endLine(),
                one.function(),
                one.share().plus(other.share()),
                one.instances() + other.instances(),
                one.iterations() + other.iterations(),
                uncoveredByBoth(one, other),
                judgement.given(prospect),
                prospect,
                one.annotations().plus(other.annotations()),
                Evidence.OBSERVED,
                one.characteristics());
    }

    /** Stages hold only for the copy that showed them, unless the other has the same. */
    private static Prospect prospect(LoopFinding one, LoopFinding other, Judgement judgement) {
        if (other.iterations() == 0 || showsNothing(other.judgement())) {
            return one.prospect();
        }
        if (one.iterations() == 0 || showsNothing(one.judgement())) {
            return other.prospect();
        }
        Prospect first = one.prospect();
        Optional<Gain> gain =
                first.gain().flatMap(own -> other.prospect().gain().map(own::plus));
        boolean alike = first.pipeline().isPresent() && shape(first).equals(shape(other.prospect()));
        return alike || judgement.advice().isPresent()
                ? new Prospect(gain, first.pipeline(), Optional.empty())
                : Prospect.NONE;
    }

    private static Optional<List<Object>> shape(Prospect prospect) {
        return prospect.pipeline()
                .map(pipeline -> List.of(
                        pipeline.privateData(),
                        pipeline.stages().stream()
                                .map(stage -> List.of(stage.code(), stage.replicable(), stage.receives()))
                                .toList()));
    }

    private static List<Integer> uncoveredByBoth(LoopFinding one, LoopFinding other) {
        if (one.iterations() == 0 || other.iterations() == 0) {
            return (one.iterations() == 0 ? other : one).uncoveredLines();
        }
        return one.uncoveredLines().stream()
                .filter(other.uncoveredLines()::contains)
                .toList();
    }

    private static Judgement combine(Judgement one, Judgement other, Location location) {
        if (one.verdict() == Verdict.NOT_RUN || (showsNothing(one) && other.verdict() != Verdict.NOT_RUN)) {
            return other;
        }
        if (other.verdict() == Verdict.NOT_RUN || showsNothing(other)) {
            return one;
        }
        List<Blocker> blockers = Stream.concat(one.blockers().stream(), other.blockers().stream())
                .toList();
        if (!blockers.isEmpty()) {
            List<VariableRole> roles =
                    one.variables().stream().filter(other.variables()::contains).toList();
            return Notes.blocked(roles, blockers);
        }
        return terms(one).equals(terms(other))
                ? one
                : Notes.blocked(List.of(), List.of(Blocker.at(Blocker.Kind.COPIES_DIFFER, "", location)));
    }

    /** Whether the copy only lacks iterations, as in a short or a focused run. */
    private static boolean showsNothing(Judgement judgement) {
        return judgement.verdict() == Verdict.UNDECIDED
                && judgement.blockers().stream()
                        .allMatch(blocker -> blocker.kind() == Blocker.Kind.ONE_ITERATION
                                || blocker.kind() == Blocker.Kind.OUT_OF_FOCUS);
    }

    private static Optional<List<Object>> terms(Judgement judgement) {
        return judgement.advice().map(advice -> List.of(advice.clauses(), advice.edits()));
    }
}
