package advise.advisor.overlap;

import advise.findings.Role;
import advise.findings.Staging;
import advise.findings.VariableRole;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.units.Edge;
import advise.units.LineBuffers;
import advise.units.Piece;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The variables in memory that the runtime of a pipeline hands from each iteration to the next, whole. */
final class Handing {
    private final Stager stager;
    private final Subject subject;
    private final Set<Staging.Owned> variables = new LinkedHashSet<>();
    private final List<String> obstacles = new ArrayList<>();

    /** {@code copied} names the data that is private to an iteration. */
    Handing(Stager stager, Set<String> copied) {
        this.stager = stager;
        subject = stager.subject();
        Predicate<Edge> isReuse = edge -> LineBuffers.isReuse(edge, subject.graph());
        Predicate<Edge> isCopied = edge -> stager.needsCopy(edge)
                && subject.name(edge).filter(copied::contains).isPresent();
        dataOf(stager.terms()
                        .handed()
                        .and(stager::needsCopy)
                        .and(isReuse.or(isCopied).negate()))
                .forEach(data -> require(scalar(data), "a later stage", data));
        dataOf(isReuse).forEach(data -> owned(data, Staging.Flow.LINE, 0).ifPresent(variables::add));
        dataOf(isCopied.and(this::feedsTail))
                .forEach(data -> require(
                        buffer(data).filter(found -> isWrittenFirst(data)), "the step to the next iteration", data));
        dataOf(isCopied.and(this::isFromInput))
                .forEach(data -> buffer(data)
                        .filter(found -> isWrittenFirst(data) || !isReadAfter(found.name()))
                        .ifPresent(variables::add));
        copied.stream().sorted().filter(name -> isReadAfter(name) && !has(name)).forEach(this::requireWholeAtEnd);
    }

    Set<Staging.Owned> variables() {
        return variables;
    }

    boolean has(String name) {
        return variables.stream().anyMatch(owned -> owned.name().equals(name));
    }

    Optional<String> obstacle() {
        return obstacles.stream().findFirst();
    }

    private void require(Optional<Staging.Owned> owned, String reader, Data data) {
        owned.ifPresentOrElse(
                variables::add,
                () -> obstacles.add(
                        reader + " reads " + subject.names(on(data)).get(0) + ", which cannot be handed to it"));
    }

    private void requireWholeAtEnd(String name) {
        if (stager.writers(edges().filter(edge -> subject.name(edge).equals(Optional.of(name))))
                .anyMatch(stager.order()::precedesExit)) {
            obstacles.add(name + " is read after the loop, and an iteration may end the loop with it half written");
        }
    }

    /** One ordered stage assigns it, and all use it by its name. */
    private Optional<Staging.Owned> scalar(Data data) {
        List<Integer> homes = homes(data);
        return homes.size() == 1 && stager.ordered().test(homes.get(0))
                ? owned(data, Staging.Flow.HANDED, homes.get(0))
                        .filter(owned -> subject.names(on(data)).equals(List.of(owned.name())))
                : Optional.empty();
    }

    /** A clause could make it private. */
    private Optional<Staging.Owned> buffer(Data data) {
        return owned(data, Staging.Flow.HANDED, 0)
                .filter(owned -> stager.terms().advice().clauses().stream()
                        .anyMatch(role -> role.name().equals(owned.name())));
    }

    /** The tail runs on the thread of the next iteration. */
    private boolean feedsTail(Edge edge) {
        List<Piece> pieces = subject.graph().pieces();
        return Subject.kind(edge).equals(Optional.of(Dependence.Kind.RAW))
                && !stager.order().isRotated(pieces.get(edge.from()))
                && stager.order().isRotated(pieces.get(edge.to()));
    }

    /** Input may fill a buffer in part or not at all, so no proof shows that its old contents are dead. */
    private boolean isFromInput(Edge edge) {
        return stager.writers(Stream.of(edge))
                .filter(piece -> stager.stage().applyAsInt(piece) == 0)
                .flatMap(piece -> subject.graph().effects(piece).stream())
                .anyMatch(effect -> effect.usesStream() && !effect.isOutput());
    }

    private boolean isWrittenFirst(Data data) {
        return homes(data).equals(List.of(0));
    }

    private boolean isReadAfter(String name) {
        return stager.terms().roles().contains(VariableRole.of(name, Role.LASTPRIVATE));
    }

    private List<Integer> homes(Data data) {
        return stager.writers(on(data))
                .map(stager.stage()::applyAsInt)
                .distinct()
                .toList();
    }

    private Optional<Staging.Owned> owned(Data data, Staging.Flow flow, int home) {
        return data instanceof Data.Named named
                ? Optional.of(stager.owned(named.variable(), flow, home))
                : Optional.empty();
    }

    private Stream<Data> dataOf(Predicate<Edge> wanted) {
        return edges().filter(wanted)
                .map(edge -> ((Edge.Memory) edge.cause()).dependence().data())
                .distinct();
    }

    private Stream<Edge> on(Data data) {
        return edges().filter(edge -> edge.cause() instanceof Edge.Memory memory
                && memory.dependence().data().equals(data));
    }

    private Stream<Edge> edges() {
        return subject.graph().edges().stream();
    }
}
