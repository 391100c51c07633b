package advise.advisor.suggest;

import advise.advisor.trust.ProfiledCode;
import advise.findings.CriticalDependence;
import advise.findings.Gain;
import advise.findings.LoopAnnotations;
import advise.findings.Suggestion;
import advise.model.Site;
import advise.profile.Data;
import advise.units.Edge;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Suggests annotations for the loops of one program. */
public final class Suggester {
    private static final int MOST_CRITICAL = 40;

    private final ProfiledCode code;
    private final Deadness deadness;
    private final Predicate<Data> isStreamBuffer;

    /** Takes the test for memory that was given to a stream, which keeps output there that no access shows. */
    public Suggester(ProfiledCode code, Predicate<Data> isStreamBuffer) {
        this.code = code;
        this.isStreamBuffer = isStreamBuffer;
        deadness = new Deadness(code);
    }

    public LoopAnnotations suggest(Candidate loop) {
        var handles = new Handles(loop);
        List<Edge> observed = loop.terms().remaining(loop.graph());
        List<Kill> dead =
                mayOverlap(loop, observed) ? new DeadData(loop, handles, deadness, isStreamBuffer).all() : List.of();
        List<Workspace> workspaces = Workspace.in(loop, handles, dead);
        List<Edge> remaining = observed.stream()
                .filter(edge -> !(loop.parallel() && edge.carried())
                        && workspaces.stream().noneMatch(workspace -> workspace.carries(edge)))
                .toList();
        WhatIf best = WhatIf.of(loop, remaining);
        if (!loop.parallel() && !best.overlaps()) {
            // No static edge matters to a loop that the certain ones keep sequential, and finding them is costly.
            return annotations(
                    loop,
                    List.of(),
                    new Commuters(loop, remaining).suggestions().toList());
        }
        var edges = new CriticalEdges(loop, remaining);
        var wording = new Wording(loop, best.gain(loop, loop.parallel()));

        List<Kill> critical = dead.stream()
                .filter(kill -> kill.objects().stream().anyMatch(edges::callsForKill))
                .toList();
        List<Kill> kills = pay(loop, critical, edges, remaining, best) ? critical : List.of();

        List<Suggestion> all = Stream.of(
                        kills.stream()
                                .map(wording::of)
                                .sorted(Comparator.comparing(Suggestion::place).thenComparing(Suggestion::subject)),
                        workspaces.stream().map(wording::of),
                        constructors(kills, workspaces, wording.gain()),
                        loop.parallel() ? Stream.<Suggestion>empty() : new Commuters(loop, remaining).suggestions())
                .flatMap(some -> some)
                .toList();
        return annotations(loop, critical(loop, edges, dead), all);
    }

    /** Whether it would, at least if all its heap blocks were workspaces. */
    private static boolean mayOverlap(Candidate loop, List<Edge> edges) {
        Predicate<Edge> onHeap = edge -> edge.carried()
                && Candidate.dependence(edge)
                        .filter(dependence -> dependence.data() instanceof Data.Heap)
                        .isPresent();
        return loop.parallel()
                || WhatIf.of(loop, edges.stream().filter(onHeap.negate()).toList())
                        .overlaps();
    }

    private LoopAnnotations annotations(Candidate loop, List<CriticalDependence> critical, List<Suggestion> all) {
        return new LoopAnnotations(
                List.of(), critical, all, all.isEmpty() ? List.of() : Uncovered.lines(code, loop.ref()));
    }

    /** The fourth filter: the loop does better with all of them than with none. The static edges of any data keep a loop from being parallel. */
    private static boolean pay(
            Candidate loop, List<Kill> kills, CriticalEdges edges, List<Edge> remaining, WhatIf best) {
        Stream<Edge> assumed = kills.stream()
                .flatMap(kill -> kill.objects().stream())
                .flatMap(edges::links)
                .map(CriticalEdges.Link::edge);
        return loop.parallel()
                || best.beats(WhatIf.of(
                        loop, Stream.concat(remaining.stream(), assumed).toList()));
    }

    private List<CriticalDependence> critical(Candidate loop, CriticalEdges edges, List<Kill> dead) {
        Map<Data, String> names = new HashMap<>();
        dead.forEach(kill ->
                kill.objects().forEach(data -> names.put(data, kill.handle().name(code.program()))));
        return edges.critical()
                .filter(link ->
                        loop.sites(link.data()).map(Site::kind).distinct().count() > 1)
                .sorted(Comparator.comparing(link -> !names.containsKey(link.data())))
                .map(link -> new CriticalDependence(
                        names.getOrDefault(
                                link.data(),
                                loop.sites(link.data())
                                        .findFirst()
                                        .orElseThrow()
                                        .name()),
                        loop.locate(link.from().start()),
                        loop.locate(link.to().start())))
                .distinct()
                .limit(MOST_CRITICAL)
                .toList();
    }

    /** An array within a structure is made by the constructor of that. */
    private Stream<Suggestion> constructors(List<Kill> kills, List<Workspace> workspaces, Gain gain) {
        var constructors = new Constructors(code);
        Set<String> named = new HashSet<>();
        Stream<Suggestion> ofArrays = kills.stream()
                .filter(kill -> !kill.handle().members().contains("->"))
                .flatMap(kill -> kill.objects().stream()
                        .flatMap(data -> constructors.of(data, kill.handle().name(code.program()), gain).stream()));
        Stream<Suggestion> ofWorkspaces = workspaces.stream()
                .flatMap(workspace ->
                        constructors.of(workspace.whole(), workspace.handle().name(code.program()), gain).stream());
        return Stream.concat(ofWorkspaces, ofArrays).filter(suggestion -> named.add(suggestion.subject()));
    }
}
