package advise.advisor.proof;

import advise.analysis.StaticProgram;
import advise.findings.Doubt;
import advise.findings.Evidence;
import advise.findings.Location;
import advise.findings.Prospect;
import advise.findings.TaskGroup;
import advise.findings.Verdict;
import advise.model.Annotations;
import advise.model.Region;
import advise.profile.Program;
import advise.profile.Ref;
import advise.units.RegionGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The evidence for all verdicts on one program. A proof is tried without the program's annotations first, so that
 * {@code proven} never rests on one.
 */
public final class Proofs {
    private final Program program;
    private final Predicate<Ref> ran;
    private final Runs runs;
    private final boolean annotated;
    private final Map<Boolean, StaticProgram> analyses = new HashMap<>();
    private final Map<List<Object>, Evidence> known = new HashMap<>();
    private final Map<Location, List<Ref>> regions = new HashMap<>();

    /** {@code ran} accepts the functions that a run entered. */
    public Proofs(Program program, Predicate<Ref> ran, Runs runs) {
        this.program = program;
        this.ran = ran;
        this.runs = runs;
        annotated =
                program.units().stream().anyMatch(unit -> !unit.annotations().equals(Annotations.NONE));
    }

    /** The analysis that trusts the annotations. */
    public StaticProgram statics() {
        return analysis(annotated);
    }

    /** The analysis that trusts none. */
    public StaticProgram plainStatics() {
        return analysis(false);
    }

    public Evidence ofLoop(Ref loop, Verdict verdict, Prospect prospect, Claims claims) {
        return switch (verdict) {
            case DOALL, REDUCTION -> prove(loop, verdict, attempt -> new LoopProof(attempt, claims).parallel());
            case PIPELINE ->
                prove(
                        loop,
                        prospect.pipeline().orElseThrow().stages(),
                        attempt -> new LoopProof(attempt, claims)
                                .pipeline(prospect.pipeline().orElseThrow()));
            case DOACROSS ->
                prove(
                        loop,
                        verdict,
                        attempt -> new LoopProof(attempt, claims)
                                .doacross(prospect.doacross().orElseThrow()));
            case NOT_RUN, UNDECIDED, SEQUENTIAL -> Evidence.OBSERVED;
        };
    }

    /** The group spans the pieces of its region from {@code first} to {@code last}. */
    public Evidence ofTasks(RegionGraph graph, TaskGroup group, int first, int last) {
        return prove(graph.region(), List.of(group.layout(), group.joinBefore()), attempt -> {
            var proof = new TaskProof(attempt, group, graph.pieces());
            return group.loop().isPresent() ? proof.instances() : proof.siblings(first, last);
        });
    }

    /** An edit of the source changes every compiled copy of a region, so the weakest evidence counts. */
    public Evidence acrossCopies(Map<Ref, Evidence> copies) {
        Ref any = copies.keySet().iterator().next();
        Location location = locate(any);
        List<Evidence> all = new ArrayList<>(copies.values());
        if (all.stream().anyMatch(evidence -> evidence.isCertain() || evidence.isGuarded())
                && copiesAt(location)
                        .anyMatch(copy -> copies.keySet().stream().noneMatch(other -> other.unit() == copy.unit())
                                && mayRun(copy))) {
            all.add(doubting(Doubt.Kind.OTHER_COPY, location));
        }
        List<Evidence> open =
                all.stream().filter(evidence -> !evidence.isCertain()).toList();
        boolean guarded = open.stream().map(Evidence::guards).distinct().count() == 1
                && open.get(0).isGuarded();
        return new Evidence(
                all.stream().map(Evidence::level).max(Comparator.naturalOrder()).orElseThrow(),
                open.stream()
                        .flatMap(evidence -> evidence.doubts().stream())
                        .distinct()
                        .toList(),
                guarded ? open.get(0).guards() : List.of(),
                guarded || open.isEmpty()
                        ? all.stream()
                                .flatMap(evidence -> evidence.premises().stream())
                                .distinct()
                                .toList()
                        : List.of());
    }

    private Evidence prove(Ref region, Object thesis, Function<Attempt, Evidence> proof) {
        return known.computeIfAbsent(List.of(region, thesis), key -> {
            if (program.units().stream().anyMatch(unit -> unit.compilation().isJava())) {
                return doubting(Doubt.Kind.NOT_ANALYSED, locate(region));
            }
            Evidence plain = attempt(analysis(false), region, proof);
            if (plain.isCertain() || !annotated) {
                return plain;
            }
            Evidence trusting = attempt(analysis(true), region, proof);
            return trusting.isCertain() ? trusting.annotated() : trusting;
        });
    }

    private Evidence attempt(StaticProgram analysis, Ref region, Function<Attempt, Evidence> proof) {
        Evidence beyond = doubting(Doubt.Kind.TOO_COMPLEX, locate(region));
        try {
            return analysis.dependences(region)
                    .map(tests -> proof.apply(new Attempt(analysis, tests, region, runs)))
                    .orElse(beyond);
        } catch (ArithmeticException overflow) {
            return beyond;
        }
    }

    private StaticProgram analysis(boolean trusting) {
        return analyses.computeIfAbsent(
                trusting,
                key -> new StaticProgram(
                        trusting
                                ? program
                                : new Program(program.units().stream()
                                        .map(unit -> unit.withAnnotations(Annotations.NONE))
                                        .toList()),
                        ran));
    }

    private boolean mayRun(Ref region) {
        return statics()
                .pointsTo()
                .functions()
                .contains(
                        program.region(region) instanceof Region.Loop loop ? region.sibling(loop.function()) : region);
    }

    private Stream<Ref> copiesAt(Location location) {
        for (int unit = regions.isEmpty() ? 0 : Integer.MAX_VALUE;
                unit < program.units().size();
                unit++) {
            for (int index = 0; index < program.units().get(unit).regions().size(); index++) {
                regions.computeIfAbsent(locate(new Ref(unit, index)), key -> new ArrayList<>())
                        .add(new Ref(unit, index));
            }
        }
        return regions.getOrDefault(location, List.of()).stream();
    }

    private Location locate(Ref region) {
        return runs.locate(region.unit(), program.region(region).place());
    }

    private static Evidence doubting(Doubt.Kind kind, Location location) {
        return new Evidence(
                Evidence.Level.OBSERVED, List.of(Doubt.at(kind, "", location, false)), List.of(), List.of());
    }
}
