package advise.advisor;

import advise.advisor.overlap.DoacrossRule;
import advise.advisor.overlap.Footprint;
import advise.advisor.overlap.LoopTerms;
import advise.advisor.overlap.PipelineRule;
import advise.advisor.overlap.Planner;
import advise.advisor.overlap.Speedups;
import advise.advisor.overlap.Subject;
import advise.advisor.overlap.Tasks;
import advise.advisor.overlap.UnitGraphs;
import advise.findings.BlockedTasks;
import advise.findings.Blocker;
import advise.findings.Doacross;
import advise.findings.Evidence;
import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Overlaps;
import advise.findings.Pipeline;
import advise.findings.Plan;
import advise.findings.Prospect;
import advise.findings.Span;
import advise.findings.Speculation;
import advise.findings.TaskGroup;
import advise.findings.UnitGraph;
import advise.findings.Verdict;
import advise.model.Region;
import advise.profile.Profile;
import advise.profile.Ref;
import advise.profile.Tally;
import advise.units.Piece;
import advise.units.RegionGraph;
import advise.units.RegionGraphs;
import advise.units.SideEffect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies the rules for overlap to each region that ran, and gathers what they find. */
final class OverlapSearch {
    private record Offer(TaskGroup group, List<Footprint> footprints) {}

    private final ObservedProgram program;
    private final Request request;
    private final Speedups speedups;
    private final RegionGraphs graphs;
    private final Map<List<Object>, List<Tasks.Found>> groups = new LinkedHashMap<>();
    private final Map<List<Span>, BlockedTasks> blocked = new LinkedHashMap<>();
    private final Map<Location, UnitGraph> unitGraphs = new LinkedHashMap<>();
    /** The regions whose recursive calls may meet in a node. Stages would run them side by side as tasks do. */
    private final Set<Ref> straying = new HashSet<>();

    /** The compiled copies that ran, of each region of the source. */
    private final Map<Location, List<Ref>> copies = new HashMap<>();

    OverlapSearch(ObservedProgram program, Request request) {
        this.program = program;
        this.request = request;
        speedups = new Speedups(request.threads());
        graphs = new RegionGraphs(program.profile(), program.calls());
    }

    void inFunction(ObservedFunction function) {
        open(function, function.ref(), function.model().name())
                .ifPresent(subject -> add(subject, Tasks.among(subject)));
    }

    Prospect inLoop(ObservedLoop loop, Notes notes) {
        double share = share(loop.function().ref().sibling(loop.graph().region()));
        return byVerdict(loop, notes).with(new SpeculationRule(loop, graphs.extents(), speedups).find(notes, share));
    }

    private Prospect byVerdict(ObservedLoop loop, Notes notes) {
        Tally tally = loop.observed().tally();
        Ref ref = loop.function().ref().sibling(loop.graph().region());
        Optional<Subject> subject = open(loop.function(), ref, "");
        subject.ifPresent(found -> add(found, Tasks.among(found)));
        Optional<Subject> clear = subject.filter(found -> Settlement.isClear(loop, notes) && isClear(found.graph()));
        Optional<LoopTerms> terms = clear.filter(found -> notes.isBlocked()
                        || found.graph().pieces().stream().anyMatch(piece -> piece.kind() == Piece.Kind.CALL))
                .map(found -> Settlement.of(loop, notes));
        terms.filter(settled -> !program.trust().needsSupport(ref))
                .ifPresent(settled -> add(clear.orElseThrow(), Tasks.across(clear.orElseThrow(), settled)));
        if (!notes.isBlocked()) {
            var gain = new Gain(share(ref), speedups.parallelLoop(tally));
            return new Prospect(Optional.of(gain), Optional.empty(), Optional.empty());
        }
        if (terms.isEmpty() || notes.judgement().verdict() != Verdict.SEQUENTIAL || straying.contains(ref)) {
            return Prospect.NONE;
        }
        Optional<Pipeline> pipeline = PipelineRule.find(clear.orElseThrow(), terms.get());
        Optional<Doacross> doacross = DoacrossRule.find(clear.orElseThrow(), terms.get());
        return new Prospect(pipeline.map(Pipeline::gain).or(() -> doacross.map(Doacross::gain)), pipeline, doacross);
    }

    /** The loop's graph, if that shows all that orders its iterations. */
    Optional<Subject> clearGraph(ObservedLoop loop, Notes notes) {
        ObservedFunction function = loop.function();
        return graphs.of(function.ref().sibling(loop.graph().region()), function.graph(), function::liveness)
                .filter(graph -> Settlement.isClear(loop, notes) && isClear(graph))
                .map(graph -> new Subject(program.profile(), graph, program::locate, speedups));
    }

    private static boolean isClear(RegionGraph graph) {
        return graph.pieces().stream()
                        .flatMap(piece -> graph.effects(piece).stream())
                        .noneMatch(effect -> effect.kind() == SideEffect.Kind.THREAD_LOCAL
                                || effect.kind() == SideEffect.Kind.SETTING)
                && graph.isComplete();
    }

    /** The region's graph, unless it is too light for any rule and nobody asked for it. */
    private Optional<Subject> open(ObservedFunction function, Ref region, String name) {
        Profile profile = program.profile();
        Tally tally = profile.of(region).tally();
        Location location = function.locate(profile.program().region(region).place());
        copies.computeIfAbsent(location, key -> new ArrayList<>()).add(region);
        boolean drawn = request.wantsGraph(name, location, share(region));
        boolean heavy = PipelineRule.isHeavyEnough(tally) || graphs.extents().recurs(region);
        if (!drawn && !heavy) {
            return Optional.empty();
        }
        Optional<Subject> subject = graphs.of(region, function.graph(), function::liveness)
                .map(graph -> new Subject(profile, graph, program::locate, speedups));
        subject.filter(found -> drawn)
                .map(UnitGraphs::of)
                .ifPresent(graph ->
                        unitGraphs.merge(location, graph, (one, other) -> one.share() < other.share() ? other : one));
        return subject.filter(found -> heavy);
    }

    private double share(Ref region) {
        Profile profile = program.profile();
        return Math.min(1, (double) profile.of(region).tally().work() / Math.max(1, profile.work()));
    }

    private void add(Subject subject, Tasks tasks) {
        for (Tasks.Found found : tasks.groups()) {
            TaskGroup group = found.group().with(evidence(subject, found));
            List<Blocker> strays = strayWrites(subject, group);
            if (!strays.isEmpty()) {
                straying.add(subject.graph().region());
                blocked.putIfAbsent(
                        group.members(),
                        new BlockedTasks(
                                group.kind(),
                                group.function(),
                                group.members(),
                                group.gain().share(),
                                strays));
                continue;
            }
            List<Object> terms = List.of(
                    group.kind(),
                    group.members(),
                    group.loop(),
                    group.joinBefore(),
                    group.followers(),
                    group.privateData(),
                    group.guarded());
            groups.computeIfAbsent(terms, key -> new ArrayList<>()).add(new Tasks.Found(group, found.footprint()));
        }
        tasks.blocked().forEach(group -> blocked.putIfAbsent(group.members(), group));
    }

    /** The runs may just have been too short for two calls to meet there. */
    private List<Blocker> strayWrites(Subject subject, TaskGroup group) {
        Ref region = subject.graph().region();
        if (group.kind() != TaskGroup.Kind.SPMD
                || group.cutoffDepth().isEmpty()
                || group.evidence().isCertain()
                || subject.graph().unit().compilation().isJava()) {
            return List.of();
        }
        Ref function = program.profile().program().region(region) instanceof Region.Loop loop
                ? region.sibling(loop.function())
                : region;
        return program.proofs().statics().strayWrites(function).stream()
                .filter(stray -> !group.guarded().contains(stray.write().name()))
                .map(stray -> Blocker.at(
                        Blocker.Kind.SHARED_NODE,
                        stray.path(),
                        program.locate(stray.function().unit(), stray.place())))
                .distinct()
                .toList();
    }

    private Evidence evidence(Subject subject, Tasks.Found found) {
        Evidence evidence = program.proofs()
                .ofTasks(
                        subject.graph(),
                        found.group(),
                        found.footprint().first(),
                        found.footprint().last());
        return program.trust().reliances(subject.graph().region()).isEmpty() ? evidence : evidence.annotated();
    }

    Overlaps finish(List<LoopFinding> loops) {
        List<Offer> offers = groups.values().stream()
                .filter(this::holdsInEveryCopy)
                .map(this::offer)
                .sorted(Comparator.comparingDouble((Offer offer) ->
                                -Math.max(0, offer.group().gain().saving()))
                        .thenComparingDouble(offer -> -offer.group().gain().share()))
                .toList();
        List<Planner.Candidate> candidates = Stream.concat(
                        loops.stream().flatMap(this::candidates),
                        offers.stream().map(OverlapSearch::candidate))
                .toList();
        return new Overlaps(
                Planner.plan(candidates, graphs.extents(), request.threads()),
                offers.stream().map(Offer::group).toList(),
                blocked.values().stream()
                        .sorted(Comparator.comparingDouble(group -> -group.share()))
                        .toList(),
                unitGraphs.values().stream()
                        .sorted(Comparator.comparingDouble(graph -> -graph.share()))
                        .toList());
    }

    private boolean holdsInEveryCopy(List<Tasks.Found> alike) {
        Ref home = alike.get(0).footprint().home();
        Location location = program.locate(
                home.unit(), program.profile().program().region(home).place());
        Set<Ref> homes = alike.stream().map(found -> found.footprint().home()).collect(Collectors.toSet());
        return homes.containsAll(copies.getOrDefault(location, List.of()));
    }

    private Offer offer(List<Tasks.Found> alike) {
        Gain gain = alike.stream()
                .map(found -> found.group().gain())
                .reduce(Gain::plus)
                .orElseThrow();
        return new Offer(
                alike.get(0)
                        .group()
                        .with(gain)
                        .with(program.proofs()
                                .acrossCopies(alike.stream()
                                        .collect(Collectors.toMap(
                                                found -> found.footprint().home(),
                                                found -> found.group().evidence(),
                                                (first, second) -> first.isCertain() ? second : first,
                                                TreeMap::new)))),
                alike.stream().map(Tasks.Found::footprint).toList());
    }

    private static Planner.Candidate candidate(Offer offer) {
        TaskGroup group = offer.group();
        return new Planner.Candidate(
                new Plan.Change(group.kind(), group.members().get(0).start(), group.function(), group.gain()),
                offer.footprints());
    }

    /** A pipeline may do better as a DOACROSS loop, and speculation may serve where a verdict does not. */
    private Stream<Planner.Candidate> candidates(LoopFinding loop) {
        List<Footprint> footprints = copies.getOrDefault(loop.location(), List.of()).stream()
                .map(Footprint::ofLoop)
                .toList();
        Prospect prospect = loop.prospect();
        BiFunction<Enum<?>, Gain, Planner.Candidate> candidate = (verdict, gain) ->
                new Planner.Candidate(new Plan.Change(verdict, loop.location(), loop.function(), gain), footprints);
        return Stream.of(
                        prospect.gain().stream()
                                .map(gain -> candidate.apply(loop.judgement().verdict(), gain)),
                        prospect.doacross().stream()
                                .filter(doacross -> prospect.pipeline().isPresent())
                                .map(doacross -> candidate.apply(Verdict.DOACROSS, doacross.gain())),
                        prospect.speculation().stream()
                                .map(speculation -> candidate.apply(Speculation.Kind.SPECULATIVE, speculation.gain())))
                .flatMap(kind -> kind);
    }
}
