package advise.advisor.proof;

import advise.analysis.dependence.Dependences;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Moment;
import advise.analysis.symbolic.Reference;
import advise.findings.Evidence;
import advise.findings.Location;
import advise.findings.TaskGroup;
import advise.findings.TaskLayout;
import advise.model.Place;
import advise.model.Unit;
import advise.profile.Part;
import advise.units.Piece;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The proofs for groups of tasks. Their dependences through variables outside memory are from data flow already. */
final class TaskProof {
    private static final int STAYS = -1;

    private final Attempt attempt;
    private final Dependences tests;
    private final TaskGroup group;
    private final List<Piece> pieces;
    private final EffectCheck effects;
    private final Map<List<Object>, List<Piece>> located = new HashMap<>();
    private final Map<List<Object>, List<Integer>> owners = new HashMap<>();

    TaskProof(Attempt attempt, TaskGroup group, List<Piece> pieces) {
        this.attempt = attempt;
        this.group = group;
        this.pieces = pieces;
        tests = attempt.tests;
        effects = new EffectCheck(attempt);
    }

    /** A task of a loop may run beside any later code, of its own iteration too. */
    Evidence instances() {
        Predicate<Moment> inTask = moment -> !tasksOf(moment).isEmpty();
        effects.check(effect -> EffectCheck.needsOnlyOrder(effect) && !inTask.test(effect.moment()));
        effects.checkErrno(inTask, attempt.loop().continuations());
        Pairs.forEach(attempt, attempt.trace.references(), (write, other) -> {
            Reference first = write.number() <= other.number() ? write : other;
            boolean overtaken =
                    inTask.test(write.moment()) != inTask.test(other.moment()) && inTask.test(first.moment());
            if ((inTask.test(write.moment()) || inTask.test(other.moment()))
                    && (tests.mayCarry(write, other)
                            || tests.mayCarry(other, write)
                            || (overtaken && tests.mayMeetWithin(write, other)))) {
                attempt.doubt(attempt.kindOf(write, other), write, other, false);
            }
        });
        return attempt.evidence(List.of());
    }

    /** A member may run beside all other code from its start to the join. The footprint gives the members' pieces. */
    Evidence siblings(int first, int last) {
        int join = group.joinBefore()
                .flatMap(place -> pieces.stream()
                        .filter(piece ->
                                piece.id() > last && locate(piece.start()).equals(place))
                        .findFirst())
                .map(Piece::id)
                .orElse(last + 1);
        Predicate<Moment> inWindow = moment -> !tasksOf(moment).isEmpty()
                || piecesOf(moment).anyMatch(piece -> first <= piece.id() && piece.id() < join);
        long ordering = attempt.trace.effects().stream()
                .filter(effect -> EffectCheck.needsOnlyOrder(effect) && inWindow.test(effect.moment()))
                .map(effect -> owner(effect.moment()))
                .distinct()
                .count();
        effects.check(effect -> !inWindow.test(effect.moment())
                || (EffectCheck.needsOnlyOrder(effect)
                        && ordering == 1
                        && tasksOf(effect.moment()).size() < 2));
        effects.checkErrno(
                moment -> !tasksOf(moment).isEmpty(), List.of(pieces.get(last).block()));
        StoreSet visible = tests.visibleToFunction();
        List<Reference> accesses = attempt.trace.references().stream()
                .filter(access -> access.touch().objects().meets(visible)
                        && inWindow.test(access.moment())
                        && !storesJointResult(access))
                .toList();
        Pairs.across(
                attempt,
                accesses,
                moment -> tasksOf(moment).size() > 1 ? moment.part() : owner(moment),
                (write, other) -> {
                    if (mayOverlap(write, other)
                            && tests.common(write, other, false).meets(visible)
                            && tests.mayMeetWithin(write, other)) {
                        attempt.doubt(attempt.kindOf(write, other), write, other, false);
                    }
                });
        return attempt.evidence(List.of());
    }

    /** Code that stays is over before the tasks that come after it start. */
    private boolean mayOverlap(Reference one, Reference other) {
        Reference first = one.number() <= other.number() ? one : other;
        if (tasksOf(one.moment()).size() > 1 || tasksOf(other.moment()).size() > 1) {
            return !one.moment().part().equals(other.moment().part());
        }
        return owner(one.moment()) != owner(other.moment()) && owner(first.moment()) != STAYS;
    }

    /** As in {@code *sum = f(a) + f(b)}, which waits for both. */
    private boolean storesJointResult(Reference access) {
        return access.writes()
                && access.moment().part().kind() == Part.Kind.STATEMENT
                && tasksOf(access.moment()).size() > 1
                && attempt.trace.code().actions(access.spot().block()).stream()
                        .anyMatch(action -> action.calls().size() > 1
                                && action.step().statement() == access.moment().statement()
                                && !action.items().isEmpty()
                                && action.items()
                                        .get(action.items().size() - 1)
                                        .spot()
                                        .equals(access.spot())
                                && action.calls().stream()
                                        .allMatch(call -> call.uses().isEmpty()));
    }

    private int owner(Moment moment) {
        return tasksOf(moment).stream().findFirst().orElse(STAYS);
    }

    /** The tasks that a moment may be part of. */
    private List<Integer> tasksOf(Moment moment) {
        return owners.computeIfAbsent(List.of(moment.part(), moment.statement()), key -> {
            List<TaskLayout.Task> tasks = group.layout().tasks();
            Unit unit = attempt.trace.code().unit();
            Part part = moment.part();
            Optional<Location> call = Optional.of(part)
                    .filter(found -> found.kind() == Part.Kind.CALL)
                    .map(found -> locate(unit.calls().get(found.index()).place()));
            List<Location> starts =
                    piecesOf(moment).map(piece -> locate(piece.start())).toList();
            List<Integer> calling = IntStream.range(0, tasks.size())
                    .filter(task -> call.isPresent() && tasks.get(task).call().equals(call))
                    .boxed()
                    .toList();
            return calling.isEmpty()
                    ? IntStream.range(0, tasks.size())
                            .filter(task ->
                                    !Collections.disjoint(tasks.get(task).statements(), starts))
                            .boxed()
                            .toList()
                    : calling;
        });
    }

    private Stream<Piece> piecesOf(Moment moment) {
        return located
                .computeIfAbsent(
                        List.of(moment.part(), moment.statement()),
                        key -> pieces.stream()
                                .filter(piece -> moment.part().kind() == Part.Kind.LOOP
                                        ? piece.kind() == Piece.Kind.LOOP
                                                && piece.index()
                                                        == moment.part().index()
                                        : piece.statement() == moment.statement())
                                .toList())
                .stream();
    }

    private Location locate(Place place) {
        return attempt.runs.locate(attempt.region.unit(), place);
    }
}
