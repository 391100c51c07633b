package advise.advisor.suggest;

import static advise.model.Unit.NONE;

import advise.advisor.trust.ProfiledCode;
import advise.flow.LoopGraph;
import advise.model.Place;
import advise.model.Region;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Program;
import advise.profile.Ref;
import advise.units.Piece;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a statement can be put.
 *
 * @param region the loop, or a function that it calls
 * @param place of the statement that it goes before; that of the loop itself stands for the end of its body
 */
record Spot(Ref region, Place place) {
    /** Before the first piece that uses the data, if all other uses come after that one; else as early as can be. */
    static Optional<Spot> before(Candidate loop, Collection<Piece> users) {
        Region.Loop model = loop.blocks().loop();
        List<Piece> body = loop.graph().pieces().stream()
                .filter(piece ->
                        piece.kind() != Piece.Kind.HEAD && !model.tests().contains(piece.block()))
                .toList();
        Optional<Piece> opening = body.stream().findFirst();
        Piece first = Collections.min(users, Comparator.comparingInt(Piece::id));
        if (opening.isEmpty()) {
            return Optional.empty();
        } else if (first.id() >= opening.get().id()) {
            // The first clause of an inner for runs before that loop, but stands within it.
            Place start = body.stream()
                    .filter(piece -> piece.kind() == Piece.Kind.LOOP)
                    .map(Piece::start)
                    .reduce(
                            opening.get().start(),
                            (earliest, next) -> Order.isBefore(next, earliest) ? next : earliest);
            boolean leads = users.stream().allMatch(user -> dominates(loop, first, user))
                    && !Order.isBefore(first.start(), start);
            return Optional.of(new Spot(loop.ref(), leads ? first.start() : start));
        }
        // The test uses the data first, as in while (read(buffer)). The step of a for comes after the body's end.
        boolean inStep = users.stream()
                .anyMatch(user -> user.id() > opening.get().id()
                        && Order.isBefore(user.start(), opening.get().start()));
        return inStep || model.form() == Region.Form.GOTO
                ? Optional.empty()
                : Optional.of(new Spot(loop.ref(), model.place()));
    }

    /** Before a function's first statement at which the variable is declared. */
    static Optional<Spot> atStart(ProfiledCode code, Ref function, Variable variable) {
        Unit unit = code.program().unit(function);
        Place declared = variable.region() == NONE ? code.function(function).place() : variable.place();
        Stream<Place> statements = code.steps(function)
                .map(step -> unit.statements().get(step.statement()).place());
        Stream<Place> loops = unit.regions().stream()
                .filter(region -> region instanceof Region.Loop loop && loop.parent() == function.index())
                .map(Region::place);
        return Stream.concat(statements, loops)
                .filter(place -> Order.isBefore(declared, place))
                .min(Order.OF_PLACES)
                .map(place -> new Spot(function, place));
    }

    private static boolean dominates(Candidate loop, Piece first, Piece other) {
        LoopGraph blocks = loop.blocks();
        return first.block() == other.block()
                || !blocks.function()
                        .reachable(
                                List.of(blocks.loop().header()),
                                block -> block != first.block()
                                        && blocks.blocks().contains(block))
                        .contains(other.block());
    }

    /** Whether the name of a variable means that variable here. */
    boolean sees(Program program, Ref named) {
        Variable variable = program.variable(named);
        Unit unit = program.unit(region);
        int function = program.region(region) instanceof Region.Loop loop ? loop.function() : region.index();
        List<Integer> namesakes = IntStream.range(0, unit.variables().size())
                .filter(index -> unit.variables().get(index).name().equals(variable.name()))
                .filter(index -> unit.variables().get(index).region() == NONE
                        || isInScope(unit, unit.variables().get(index)))
                .boxed()
                .toList();
        if (namesakes.isEmpty() || variable.storage() == Variable.Storage.TEMPORARY) {
            return false;
        }
        int innermost = Collections.max(
                namesakes,
                Comparator.<Integer>comparingInt(
                                index -> unit.variables().get(index).region())
                        .thenComparing(index -> unit.variables().get(index).place(), Order.OF_PLACES));
        Variable seen = unit.variables().get(innermost);
        boolean same = region.sibling(innermost).equals(named)
                || (seen.storage() == Variable.Storage.EXTERNAL && variable.storage() == Variable.Storage.EXTERNAL);
        return same
                && (!Order.isBefore(place, seen.place())
                        || unit.sites().stream()
                                .anyMatch(site -> site.root() == innermost
                                        && unit.encloses(
                                                function,
                                                unit.statements()
                                                        .get(site.statement())
                                                        .region())));
    }

    private boolean isInScope(Unit unit, Variable variable) {
        return unit.encloses(variable.region(), region.index()) && Order.isBefore(variable.place(), place);
    }
}
