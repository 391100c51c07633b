package advise.advisor.suggest;

import advise.advisor.overlap.LoopTerms;
import advise.advisor.trust.Commutation;
import advise.advisor.trust.ProfiledCode;
import advise.findings.Gain;
import advise.findings.Suggestion;
import advise.library.Effect;
import advise.model.Region;
import advise.profile.Dependence;
import advise.profile.Ref;
import advise.units.Edge;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the light functions whose own state is what orders a loop. Whether their calls may be reordered, only the user knows. */
record Commuters(Candidate loop, List<Edge> remaining) {
    /** Calls under a lock do not overlap, so a heavier function would be the bottleneck itself. */
    private static final double HEAVIEST = 0.25;

    private static final int MOST_FUNCTIONS = 8;

    Stream<Suggestion> suggestions() {
        ProfiledCode code = loop.code();
        List<Ref> functions = remaining.stream()
                .filter(Edge::carried)
                .filter(loop.terms().reduced().negate())
                .flatMap(edge -> Candidate.dependence(edge).stream())
                .filter(dependence -> !code.encloses(loop.ref(), dependence.to()))
                .map(dependence -> code.functionOfSite(dependence.to()))
                .distinct()
                .filter(function -> isLight(function)
                        && code.callsReached(function)
                                .noneMatch(call -> code.ran(call) && code.does(call, Effect.Flag.class::isInstance)))
                .limit(MOST_FUNCTIONS + 1)
                .toList();
        if (functions.isEmpty() || functions.size() > MOST_FUNCTIONS) {
            return Stream.empty();
        }
        List<Edge> least = without(functions);
        WhatIf best = WhatIf.of(loop, least);
        return functions.stream().flatMap(function -> {
            List<Edge> others = without(
                    functions.stream().filter(other -> !other.equals(function)).toList());
            boolean unlocks = best.farBeats(WhatIf.of(loop, others)) || (isParallel(least) && !isParallel(others));
            return unlocks
                    ? Stream.of(suggestion(function, others, least, best.gain(loop, isParallel(least))))
                    : Stream.empty();
        });
    }

    private boolean isLight(Ref function) {
        return loop.code().profile().of(function).tally().work()
                <= HEAVIEST * loop.observed().tally().work();
    }

    private List<Edge> without(List<Ref> functions) {
        Set<Dependence> excused = new Commutation(
                        loop.code(),
                        loop.ref(),
                        call -> !Collections.disjoint(
                                functions, loop.code().graph().definitions(call)))
                .excused(loop.observed().dependences());
        return remaining.stream()
                .filter(edge ->
                        Candidate.dependence(edge).filter(excused::contains).isEmpty())
                .toList();
    }

    private boolean isParallel(List<Edge> edges) {
        LoopTerms terms = loop.terms();
        return terms.counted()
                && edges.stream()
                        .filter(edge -> edge.carried() && !(edge.cause() instanceof Edge.Control))
                        .allMatch(terms.computed().or(terms.reduced()));
    }

    private Suggestion suggestion(Ref function, List<Edge> before, List<Edge> after, Gain gain) {
        Region.Function model = loop.code().function(function);
        Set<Edge> staying = Set.copyOf(after);
        String state = before.stream()
                .filter(edge -> !staying.contains(edge))
                .flatMap(edge -> Candidate.dependence(edge).stream())
                .map(dependence -> loop.code().program().site(dependence.to()).name())
                .distinct()
                .sorted()
                .limit(3)
                .collect(Collectors.joining(", "));
        return Suggestion.commutative(
                model.name(),
                loop.code().locate(function.unit(), model.place()),
                "In the loop, only such calls use " + state + ". No run can show that their order does not matter.",
                Optional.of(gain));
    }
}
