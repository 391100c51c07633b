package advise.advisor.overlap;

import advise.findings.Blocker;
import advise.findings.Location;
import advise.findings.Span;
import advise.findings.TaskLayout;
import advise.model.Place;
import advise.model.Variable;
import advise.profile.Dependence;
import advise.profile.Profile;
import advise.profile.Ref;
import advise.profile.Tally;
import advise.units.Edge;
import advise.units.Piece;
import advise.units.RegionGraph;
import advise.units.SideEffect;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A region under analysis, and the way from its pieces and edges to the names and places that findings hold. */
public record Subject(Profile profile, RegionGraph graph, Locator locator, Speedups speedups) {
    /** Shows a place of a unit as reports do. */
    public interface Locator {
        Location locate(int unit, Place place);
    }

    private static final int MOST_BLOCKERS = 12;

    String function() {
        return graph.function().function().name();
    }

    Location location() {
        return locate(graph.unit().regions().get(graph.region().index()).place());
    }

    Location locate(Place place) {
        return locator.locate(graph.region().unit(), place);
    }

    Tally tally() {
        return graph.observed().tally();
    }

    /** The fraction of the program's time; under recursion, work can seem more than that of the region. */
    double share(double work) {
        return Math.min(1, Math.min(work, (double) tally().work()) / Math.max(1, profile.work()));
    }

    double share() {
        return share((double) tally().work());
    }

    /** The function that a piece calls, or nothing. */
    String callee(Piece piece) {
        return piece.kind() == Piece.Kind.CALL
                ? graph.unit().calls().get(piece.index()).callee().name()
                : "";
    }

    boolean callAlike(Piece one, Piece other) {
        return one.kind() == Piece.Kind.CALL && callee(one).equals(callee(other));
    }

    /** The starts of the pieces' statements, each once. */
    List<Location> starts(Stream<Piece> pieces) {
        return pieces.filter(piece -> piece.kind() != Piece.Kind.HEAD)
                .map(piece -> locate(piece.start()))
                .distinct()
                .toList();
    }

    TaskLayout.Task task(Piece seed, Stream<Piece> pieces) {
        return new TaskLayout.Task(
                starts(pieces),
                Optional.of(seed)
                        .filter(piece -> piece.kind() == Piece.Kind.CALL)
                        .map(call ->
                                locate(graph.unit().calls().get(call.index()).place())));
    }

    Span span(Piece piece) {
        Location start = locate(piece.start());
        boolean oneFile = piece.end().file() == piece.start().file();
        return new Span(start, oneFile ? Math.max(start.line(), piece.end().line()) : start.line(), callee(piece));
    }

    Span span(SideEffect call) {
        Location place = locator.locate(call.unit(), call.place());
        return new Span(place, place.line(), call.name());
    }

    /** From the first line of the pieces to the last. */
    Span span(List<Piece> pieces, String call) {
        String file = span(pieces.get(0)).start().file();
        List<Span> spans = pieces.stream()
                .map(this::span)
                .filter(span -> span.start().file().equals(file))
                .toList();
        return new Span(
                Collections.min(spans.stream().map(Span::start).toList()),
                Collections.max(spans.stream().map(Span::endLine).toList()),
                call);
    }

    /** The code of the pieces, in as few spans as possible. A call stands alone if its statement is only partly there. */
    List<Span> spans(Collection<Piece> pieces) {
        Set<Integer> ids = pieces.stream().map(Piece::id).collect(Collectors.toSet());
        Set<Integer> divided = graph.pieces().stream()
                .filter(piece -> !ids.contains(piece.id()) && !isIdle(piece))
                .map(Piece::statement)
                .collect(Collectors.toSet());
        List<Span> sorted = pieces.stream()
                .filter(piece -> !isIdle(piece))
                .map(piece -> divided.contains(piece.statement()) ? span(piece) : span(List.of(piece), ""))
                .sorted(Comparator.comparing(Span::start))
                .distinct()
                .toList();
        List<Span> merged = new ArrayList<>();
        for (Span span : sorted) {
            Span last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last != null && adjoins(last, span)) {
                merged.set(merged.size() - 1, new Span(last.start(), Math.max(last.endLine(), span.endLine()), ""));
            } else {
                merged.add(span);
            }
        }
        return merged;
    }

    private static boolean adjoins(Span one, Span next) {
        return (one.call() + next.call()).isEmpty()
                && one.start().file().equals(next.start().file())
                && next.start().line() <= one.endLine() + 1;
    }

    /** Whether the piece has no code of its own to show. */
    private boolean isIdle(Piece piece) {
        return piece.kind() == Piece.Kind.HEAD || graph.endsCall(piece);
    }

    /** The data or the call behind an edge, if the source has a name for it. */
    Optional<String> name(Edge edge) {
        if (edge.cause() instanceof Edge.Memory memory) {
            Dependence dependence = memory.dependence();
            Ref site = dependence.kind() == Dependence.Kind.WAR ? dependence.from() : dependence.to();
            return Optional.of(profile.program().site(site).name());
        }
        if (edge.cause() instanceof Edge.Scalar scalar) {
            return name(scalar.variable());
        }
        if (edge.cause() instanceof Edge.Unseen unseen) {
            return Optional.of(unseen.effect().name());
        }
        return edge.cause() instanceof Edge.Result
                ? Optional.of(callee(graph.pieces().get(edge.from())))
                        .filter(name -> !name.isEmpty())
                        .map(name -> name + "()")
                : Optional.empty();
    }

    Optional<String> name(int variable) {
        return Optional.of(graph.unit().variables().get(variable))
                .filter(named -> named.storage() != Variable.Storage.TEMPORARY)
                .map(Variable::name);
    }

    List<String> names(Stream<Edge> edges) {
        return edges.flatMap(edge -> name(edge).stream()).distinct().sorted().toList();
    }

    static Optional<Dependence.Kind> kind(Edge edge) {
        if (edge.cause() instanceof Edge.Memory memory) {
            return Optional.of(memory.dependence().kind());
        }
        if (edge.cause() instanceof Edge.Scalar scalar) {
            return Optional.of(scalar.kind());
        }
        return edge.cause() instanceof Edge.Result ? Optional.of(Dependence.Kind.RAW) : Optional.empty();
    }

    /** One blocker for each name behind the edges, true dependences first. */
    List<Blocker> blockers(Stream<Edge> edges) {
        Set<String> names = new HashSet<>();
        return edges.sorted(Comparator.comparing(edge -> kind(edge).orElse(Dependence.Kind.RAW)))
                .filter(edge -> !(edge.cause() instanceof Edge.Result))
                .flatMap(edge -> name(edge).filter(names::add).map(name -> blocker(edge, name)).stream())
                .limit(MOST_BLOCKERS)
                .toList();
    }

    private Blocker blocker(Edge edge, String name) {
        if (edge.cause() instanceof Edge.Unseen unseen) {
            return blocker(unseen.effect());
        }
        Blocker.Kind kind = Blocker.Kind.valueOf(kind(edge).orElseThrow().name());
        if (edge.cause() instanceof Edge.Memory memory) {
            Dependence dependence = memory.dependence();
            return new Blocker(kind, name, locateSite(dependence.from()), locateSite(dependence.to()), edge.distance());
        }
        List<Piece> pieces = graph.pieces();
        return new Blocker(
                kind,
                name,
                locate(pieces.get(edge.from()).start()),
                locate(pieces.get(edge.to()).start()),
                edge.distance());
    }

    Blocker blocker(SideEffect effect) {
        Blocker.Kind kind = switch (effect.kind()) {
            case IO -> Blocker.Kind.IO;
            case HIDDEN_STATE, SETTING -> Blocker.Kind.HIDDEN_STATE;
            case NO_RETURN -> Blocker.Kind.NO_RETURN;
            case UNKNOWN -> Blocker.Kind.UNKNOWN_CALL;
            case THREAD_LOCAL -> Blocker.Kind.THREAD_LOCAL;
        };
        return Blocker.at(kind, effect.name(), locator.locate(effect.unit(), effect.place()));
    }

    private Location locateSite(Ref site) {
        return locator.locate(site.unit(), profile.program().site(site).place());
    }
}
