package advise.advisor;

import advise.advisor.overlap.Speedups;
import advise.findings.Gain;
import advise.findings.Role;
import advise.findings.Speculation;
import advise.findings.VariableRole;
import advise.flow.CallGraph;
import advise.flow.DefiniteAssignment;
import advise.flow.Expressions;
import advise.model.Instruction;
import advise.model.Region;
import advise.model.Site;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Ref;
import advise.profile.Tally;
import advise.units.Extents;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Predicts what speculation gains, from the accesses that it must record and the conflicts that it will meet. */
record SpeculationRule(ObservedLoop loop, Extents extents, Speedups speedups) {
    /** The cycles that an access costs more, if its chunk has met the word before and if not. */
    private static final double KNOWN = 6;

    private static final double NEW = 60;
    /** The fraction of iterations up to which it may pay to leave a write to the serial loop. */
    private static final double RARE = 0.05;
    /** The cycles between which the runtime keeps a chunk. */
    private static final double SHORTEST = 10_000;

    private static final double LONGEST = 300_000;

    Optional<Speculation> find(Notes notes, double share) {
        if (!Set.of(Region.Form.FOR, Region.Form.WHILE).contains(loop.model().form())
                || loop.model().hasSideEntry()
                || loop.function().unit().compilation().isJava()) {
            return Optional.empty();
        }
        Set<Integer> exposed = new DefiniteAssignment(loop.graph(), inner -> false)
                .exposedReads()
                .keySet();
        Set<Integer> assigned = loop.graph()
                .assigned()
                .filter(variable -> !loop.graph().declares(variable)
                        && !loop.function().variable(variable).inMemory())
                .boxed()
                .collect(Collectors.toSet());
        Set<String> temporaries = assigned.stream()
                .filter(variable -> !exposed.contains(variable) && !loop.liveAfter(variable))
                .map(variable -> loop.function().variable(variable).name())
                .collect(Collectors.toSet());
        Set<Integer> carried = assigned.stream()
                .filter(exposed::contains)
                .filter(variable -> !isLinear(variable))
                .collect(Collectors.toSet());
        Set<String> reduced = notes.roles().stream()
                .filter(role -> role.role() == Role.REDUCTION)
                .map(VariableRole::name)
                .collect(Collectors.toSet());
        return LongStream.of(0, (long) (RARE * loop.observed().tally().iterations()))
                .distinct()
                .mapToObj(rare ->
                        best(Conflicts.of(loop, carried, reduced, rare, extents), rare, share, temporaries, reduced))
                .max(Comparator.comparingDouble(found -> found.gain().speedup()));
    }

    private Speculation best(
            Conflicts conflicts, long rare, double share, Set<String> temporaries, Set<String> reduced) {
        Tally tally = loop.observed().tally();
        double mean = Math.max(1, (double) tally.work() / Math.max(1, tally.iterations()));
        double extra = extraCycles(rare) / Math.max(1, tally.iterations());
        long least = (long) Math.ceil(SHORTEST / mean);
        return LongStream.iterate(least, chunk -> chunk == least || chunk * mean <= LONGEST, chunk -> chunk * 2)
                .mapToObj(chunk -> new Speculation(
                        new Gain(
                                share,
                                speedups.speculation(
                                        tally,
                                        chunk,
                                        extra,
                                        conflicts.chance((double) chunk, speedups.threads()),
                                        conflicts.stops())),
                        chunk,
                        rare,
                        temporaries,
                        reduced))
                .max(Comparator.comparingDouble(found -> found.gain().speedup()))
                .orElseThrow();
    }

    /** A chunk computes such a variable from its number. */
    private boolean isLinear(int variable) {
        return loop.assignments()
                .map(Instruction.Assign::target)
                .filter(target -> Expressions.variable(target) == variable)
                .anyMatch(target -> loop.inductions()
                        .step(loop.function().values().normal(target))
                        .isPresent());
    }

    private double extraCycles(long rare) {
        List<Access> accesses = loop.observed().accesses().keySet().stream()
                .filter(access -> Conflicts.events(loop, access.site(), extents) > rare)
                .toList();
        Set<String> written = accesses.stream()
                .filter(access -> loop.program().site(access).kind() == Site.Kind.WRITE)
                .map(this::part)
                .collect(Collectors.toSet());
        Map<Ref, Double> costs = new HashMap<>();
        for (Access access : accesses) {
            boolean whole = loop.program().site(access).shape() == Site.Shape.WHOLE;
            double recorded = whole || isLocal(access.data(), true) ? KNOWN : NEW;
            double cost = written.contains(part(access)) ? recorded : 0;
            costs.merge(access.site(), isLocal(access.data(), false) ? 0 : cost, Math::max);
        }
        return costs.entrySet().stream()
                .mapToDouble(site -> site.getValue() * extents.runsOfSite(site.getKey()))
                .sum();
    }

    /** The object, and the member of it if the access names one. */
    private String part(Access access) {
        return access.data() + loop.program().site(access).name().replaceFirst("^.*(\\.|->)|^.*", "");
    }

    private boolean isLocal(Data data, boolean addressed) {
        return loop.program()
                .variable(data)
                .filter(variable -> CallGraph.automatic(variable) && variable.addressTaken() == addressed)
                .filter(variable -> loop.function().local(data).stream().allMatch(loop.graph()::declares))
                .isPresent();
    }
}
