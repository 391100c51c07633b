package advise.advisor.suggest;

import static advise.model.Unit.NONE;

import advise.advisor.overlap.LoopTerms;
import advise.advisor.overlap.Subject;
import advise.advisor.trust.ProfiledCode;
import advise.findings.Location;
import advise.flow.LoopGraph;
import advise.model.Place;
import advise.model.Site;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import advise.units.Edge;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A loop for which annotations are sought.
 *
 * @param parallel whether the runs show it to be a parallel loop
 * @param possible the dependences through memory that static analysis cannot rule out between its iterations
 */
public record Candidate(
        ProfiledCode code, Subject subject, LoopTerms terms, boolean parallel, Supplier<List<Possible>> possible) {
    /** A carried dependence of the static graph, on one object that the runs saw the loop use. */
    public record Possible(Dependence.Kind kind, Data data, Part from, Part to) {}

    Ref ref() {
        return graph().region();
    }

    RegionGraph graph() {
        return subject.graph();
    }

    LoopGraph blocks() {
        return graph().loop().orElseThrow();
    }

    Ref function() {
        return ref().sibling(blocks().loop().function());
    }

    RegionProfile observed() {
        return graph().observed();
    }

    Location locate(Place place) {
        return code.locate(ref().unit(), place);
    }

    Stream<Access> accesses(Data data) {
        return observed().accesses().keySet().stream()
                .filter(access -> access.data().equals(data));
    }

    Stream<Site> sites(Data data) {
        return accesses(data).map(access -> code.program().site(access.site()));
    }

    /** The edges of the profiled dependences on the data. */
    Stream<Edge> edges(Data data) {
        return graph().edges().stream()
                .filter(edge -> dependence(edge)
                        .filter(found -> found.data().equals(data))
                        .isPresent());
    }

    /** The spot in the loop before its first use of the objects. */
    Optional<Spot> before(Set<Data> objects) {
        List<Piece> users = objects.stream()
                .flatMap(this::edges)
                .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                .map(graph().pieces()::get)
                .toList();
        return users.isEmpty() ? Optional.empty() : Spot.before(this, users);
    }

    static Optional<Dependence> dependence(Edge edge) {
        return edge.cause() instanceof Edge.Memory memory ? Optional.of(memory.dependence()) : Optional.empty();
    }

    /** The pieces behind one end of a static dependence. */
    Stream<Piece> pieces(Part part) {
        Piece.Kind own = part.kind() == Part.Kind.LOOP ? Piece.Kind.LOOP : Piece.Kind.CALL;
        List<Piece> exact = graph().pieces().stream()
                .filter(piece ->
                        part.kind() != Part.Kind.STATEMENT && piece.kind() == own && piece.index() == part.index())
                .toList();
        if (!exact.isEmpty() || part.kind() == Part.Kind.LOOP || part.index() == NONE) {
            return exact.stream();
        }
        int statement = part.kind() == Part.Kind.CALL
                ? graph().unit().calls().get(part.index()).statement()
                : part.index();
        return graph().pieces().stream().filter(piece -> piece.statement() == statement);
    }
}
