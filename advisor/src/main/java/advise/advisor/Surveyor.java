package advise.advisor;

import advise.advisor.survey.Atlas;
import advise.advisor.survey.LineHeat;
import advise.advisor.survey.NextSteps;
import advise.advisor.survey.RawDependences;
import advise.advisor.survey.TimeTree;
import advise.advisor.survey.Trails;
import advise.findings.Diagnosis;
import advise.findings.Findings;
import advise.findings.LoopFinding;
import advise.findings.Plan;
import advise.findings.SourceText;
import advise.findings.Survey;
import advise.profile.Profile;
import advise.profile.Ref;
import advise.units.Extents;
import advise.units.ObservedCalls;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns a profile into findings and all that reports show around them. */
public final class Surveyor {
    private static final int[] THREADS = {1, 2, 4, 8, 16, 32, 64};

    private final ObservedProgram program;
    private final Extents extents;
    private final ObservedCalls calls;
    private final Atlas atlas;

    private Surveyor(Profile profile) {
        program = new ObservedProgram(profile);
        extents = new Extents(program.profile(), program.calls());
        calls = new ObservedCalls(extents);
        atlas = new Atlas(program.profile(), calls, program::locate);
    }

    public static Survey survey(Profile profile, Request request) {
        return new Surveyor(profile).survey(request);
    }

    private Survey survey(Request request) {
        Findings findings = Advisor.advise(program, request, name -> true);
        var trails = new Trails(atlas);
        var steps = new NextSteps(findings, atlas, extents, this::interchanges);
        boolean whole = request.graphs();
        return new Survey(
                findings,
                findings.loops().stream()
                        .map(loop -> new Diagnosis(loop, trails.of(loop), steps.of(loop)))
                        .toList(),
                program.sources().root(),
                sources(),
                atlas.definitions(),
                atlas.callSites(),
                whole ? TimeTree.of(atlas) : List.of(),
                whole ? new RawDependences(atlas, trails).byRegion() : List.of(),
                whole ? scaling(findings.overlaps().plan()) : List.of());
    }

    private boolean interchanges(LoopFinding outer, LoopFinding inner) {
        List<Ref> outers = atlas.loopsAt(outer.location());
        List<Ref> inners = atlas.loopsAt(inner.location());
        if (outers.size() != 1 || inners.size() != 1) {
            return false;
        }
        var function = new ObservedFunction(program, calls.functionOf(outers.get(0)));
        return calls.functionOf(inners.get(0)).equals(function.ref())
                && Interchange.fits(
                        outer,
                        function.loop(outers.get(0).index()),
                        function.loop(inners.get(0).index()));
    }

    /** Files without a statement, as most headers are, would only add weight. */
    private List<SourceText> sources() {
        var heat = new LineHeat(atlas);
        Set<String> defining = atlas.definitions().stream()
                .map(function -> function.location().file())
                .collect(Collectors.toSet());
        Map<String, SourceText> sources = new TreeMap<>();
        program.profile().program().units().stream()
                .flatMap(unit -> unit.files().stream())
                .forEach(file -> {
                    String name = program.sources().shown(file.path());
                    if (!sources.containsKey(name)
                            && (defining.contains(name) || !heat.of(name).isEmpty())) {
                        sources.put(name, new SourceText(name, program.sources().lines(file), heat.of(name)));
                    }
                });
        return List.copyOf(sources.values());
    }

    /** Plans the functions of the plan again, for each number of threads. */
    private List<Plan> scaling(Plan plan) {
        Set<String> planned = plan.changes().stream().map(Plan.Change::function).collect(Collectors.toSet());
        return IntStream.concat(IntStream.of(THREADS), IntStream.of(plan.threads()))
                .distinct()
                .sorted()
                .filter(threads -> !planned.isEmpty())
                .mapToObj(threads -> threads == plan.threads()
                        ? plan
                        : Advisor.advise(program, new Request(threads, false, Optional.empty()), planned::contains)
                                .overlaps()
                                .plan())
                .toList();
    }
}
