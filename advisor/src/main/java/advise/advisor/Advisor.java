package advise.advisor;

import static java.util.Objects.requireNonNull;

import advise.findings.AnnotationCheck;
import advise.findings.Blocker;
import advise.findings.Evidence;
import advise.findings.Findings;
import advise.findings.FunctionFinding;
import advise.findings.Judgement;
import advise.findings.Location;
import advise.findings.LoopAnnotations;
import advise.findings.LoopFinding;
import advise.findings.Prospect;
import advise.findings.Share;
import advise.findings.UntracedFunction;
import advise.model.Region;
import advise.model.Unit;
import advise.profile.Gap;
import advise.profile.LeftOut;
import advise.profile.Profile;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import advise.profile.Tally;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Turns a profile into findings. */
public final class Advisor {
    private static final List<Rule> RULES = List.of(
            new JumpRule(),
            new CountRule(),
            new ScalarRule(),
            new MemoryRule(),
            new ResultSlotRule(),
            new CallRule(),
            new ErrnoRule(),
            new SpecialMemoryRule(),
            new CoverageRule(),
            new SharedRule());

    private final ObservedProgram program;
    private final Profile profile;
    private final OverlapSearch overlaps;
    private final AnnotationSearch annotations;
    private final Map<Identity, FunctionFinding> functions = new LinkedHashMap<>();
    private final Map<Identity, LoopFinding> loops = new LinkedHashMap<>();
    /** That of each copy which has a verdict to prove. */
    private final Map<Identity, Map<Ref, Evidence>> evidence = new HashMap<>();

    private final Set<UntracedFunction> untraced = new HashSet<>();

    /** What the copies of a region have in common. The ordinal tells apart loops out of one use of a macro. */
    private record Identity(Location location, String function, int ordinal) {}

    private Advisor(ObservedProgram program, Request request) {
        this.program = program;
        profile = program.profile();
        overlaps = new OverlapSearch(program, request);
        annotations = new AnnotationSearch(program, request);
    }

    public static Analysed advise(Profile profile, Request request) {
        var program = new ObservedProgram(profile);
        return new Analysed(advise(program, request, name -> true), program.proofs()::plainStatics);
    }

    /** Holds the program's annotations against its runs. */
    public static List<AnnotationCheck> check(Profile profile) {
        return new ObservedProgram(profile).trust().checks();
    }

    /** Looks only at the functions whose names pass. */
    static Findings advise(ObservedProgram program, Request request, Predicate<String> wanted) {
        var advisor = new Advisor(program, request);
        for (int unit = 0; unit < program.profile().program().units().size(); unit++) {
            advisor.addUnit(unit, wanted);
        }
        return advisor.findings();
    }

    private void addUnit(int number, Predicate<String> wanted) {
        Unit unit = profile.program().units().get(number);
        Map<Integer, List<Ref>> loopsByFunction = new HashMap<>();
        for (int region = 0; region < unit.regions().size(); region++) {
            if (unit.regions().get(region) instanceof Region.Loop loop) {
                loopsByFunction
                        .computeIfAbsent(loop.function(), key -> new ArrayList<>())
                        .add(new Ref(number, region));
            }
        }
        for (int region = 0; region < unit.regions().size(); region++) {
            if (unit.regions().get(region) instanceof Region.Function function && wanted.test(function.name())) {
                addFunction(new Ref(number, region), loopsByFunction.getOrDefault(region, List.of()));
            }
        }
        for (Unit.Untraced function : unit.untraced()) {
            untraced.add(
                    new UntracedFunction(function.name(), program.locate(number, function.place()), function.reason()));
        }
    }

    private void addFunction(Ref ref, List<Ref> itsLoops) {
        var function = new ObservedFunction(program, ref);
        String name = function.model().name();
        long own = profile.of(ref).exclusiveWork()
                + itsLoops.stream()
                        .mapToLong(loop -> profile.of(loop).exclusiveWork())
                        .sum();
        Share share = share(profile.of(ref).tally().work(), own);
        if (share.inclusive() > 0) {
            if (!profile.of(ref).gaps().contains(Gap.OUT_OF_FOCUS)) {
                overlaps.inFunction(function);
            }
            Location location = function.locate(function.model().place());
            functions.merge(
                    new Identity(location, name, 0),
                    new FunctionFinding(name, location, share),
                    (one, other) ->
                            new FunctionFinding(name, location, one.share().plus(other.share())));
        }
        Map<Location, Integer> ordinals = new HashMap<>();
        for (Ref loop : itsLoops) {
            LoopFinding finding = finding(function, loop);
            int ordinal = ordinals.merge(finding.location(), 1, Integer::sum);
            var identity = new Identity(finding.location(), name, ordinal);
            loops.merge(identity, finding, Copies::combine);
            if (finding.judgement().verdict().offersThreads()) {
                evidence.computeIfAbsent(identity, key -> new TreeMap<>()).put(loop, finding.evidence());
            }
        }
    }

    private LoopFinding finding(ObservedFunction function, Ref ref) {
        var model = (Region.Loop) profile.program().region(ref);
        RegionProfile observed = profile.of(ref);
        Tally tally = observed.tally();
        Location location = function.locate(model.place());
        boolean ran = tally.iterations() > 0 || (tally.instances() > 0 && model.hasSideEntry());
        Optional<Blocker.Kind> unseen = model.form() == Region.Form.OPENMP
                ? Optional.of(Blocker.Kind.OPENMP)
                : Optional.of(Blocker.Kind.OUT_OF_FOCUS)
                        .filter(kind -> observed.gaps().contains(Gap.OUT_OF_FOCUS));
        boolean judged = unseen.isEmpty() && (ran || observed.gaps().contains(Gap.RAN_UNTRACED));
        Judgement unjudged = unseen.map(kind -> Notes.blocked(List.of(), List.of(Blocker.at(kind, "", location))))
                .orElse(Judgement.NOT_RUN);
        Notes notes = new Notes();
        Prospect prospect = Prospect.NONE;
        LoopAnnotations annotated = LoopAnnotations.relyingOn(program.trust().reliances(ref));
        if (judged) {
            ObservedLoop loop = function.loop(ref.index());
            RULES.forEach(rule -> rule.apply(loop, notes));
            prospect = overlaps.inLoop(loop, notes);
            annotated = annotated.plus(annotations.inLoop(loop, notes, () -> overlaps.clearGraph(loop, notes)));
        }
        Judgement judgement = judged ? notes.judgement().given(prospect) : unjudged;
        Evidence found = program.proofs().ofLoop(ref, judgement.verdict(), prospect, notes.claims());
        return new LoopFinding(
                location,
                model.end().line(),
                function.model().name(),
                share(tally.work(), observed.exclusiveWork()),
                tally.instances(),
                tally.iterations(),
                judged && ran ? function.loop(ref.index()).uncoveredLines() : List.of(),
                location.isJava() ? JavaTerms.restate(judgement) : judgement,
                prospect,
                annotated,
                annotated.reliances().isEmpty() ? found : found.annotated(),
                Characterization.of(function.loop(ref.index())));
    }

    private Share share(long inclusive, long exclusive) {
        double total = Math.max(1, profile.work());
        return new Share(Math.min(1, Math.max(inclusive, exclusive) / total), Math.min(1, exclusive / total));
    }

    private Findings findings() {
        loops.replaceAll((identity, loop) -> loop.judgement().verdict().offersThreads()
                ? loop.with(program.proofs().acrossCopies(requireNonNull(evidence.get(identity))))
                : loop);
        List<LoopFinding> rankedLoops = ranked(loops.values(), LoopFinding::share, LoopFinding::location);
        return new Findings(
                profile.runs(),
                profile.leftOut().stream()
                        .map(left ->
                                new LeftOut(left.run(), program.sources().shown(left.changedFile()), left.edited()))
                        .toList(),
                untraced.stream()
                        .sorted(Comparator.comparing(UntracedFunction::location)
                                .thenComparing(UntracedFunction::name)
                                .thenComparing(UntracedFunction::reason))
                        .toList(),
                JavaTerms.withoutDebugging(profile.program()),
                ranked(functions.values(), FunctionFinding::share, FunctionFinding::location),
                rankedLoops,
                overlaps.finish(rankedLoops),
                program.trust().checks(),
                OptionalDouble.empty());
    }

    private static <T> List<T> ranked(Collection<T> items, Function<T, Share> share, Function<T, Location> location) {
        Comparator<T> hottestFirst =
                Comparator.comparingDouble(item -> -share.apply(item).inclusive());
        return items.stream().sorted(hottestFirst.thenComparing(location)).toList();
    }
}
