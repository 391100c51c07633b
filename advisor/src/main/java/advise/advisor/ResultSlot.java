package advise.advisor;

import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Type;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A local variable in which a recursive call leaves its result, which the loop then adds to its own caller's:
 * {@code search(&part); *total += part;}. The profile takes all instances of the variable for one object, which is then
 * neither private nor a reduction. The code tells them apart: this call's instance is private, and the caller's is
 * reduced.
 *
 * @param group all accesses to the variable
 * @param updates the sites in the loop that accumulate into the caller's instance
 */
record ResultSlot(Group group, int variable, List<Ref> updates, Updates.Update update) {
    static List<ResultSlot> in(ObservedLoop loop) {
        return loop.groups().byObject().stream()
                .filter(groups -> groups.size() == 1 && !groups.get(0).carried().isEmpty())
                .flatMap(groups -> of(groups.get(0)).stream())
                .toList();
    }

    private static Optional<ResultSlot> of(Group group) {
        ObservedLoop loop = group.loop();
        OptionalInt local = loop.function().local(group.data());
        if (local.isEmpty()
                || !loop.reentered()
                || group.isOrdered()
                || loop.isMentionedOutside(
                        local.getAsInt(), loop.function().graph().blocks())) {
            return Optional.empty();
        }
        List<Ref> updates = receiver(loop, local.getAsInt()).stream()
                .flatMap(parameter -> accessesThrough(loop, parameter))
                .toList();
        Optional<Updates.Update> update = updates.stream().findFirst().flatMap(loop.program()::update);
        return update.filter(first -> !first.reducer().isLogical()
                        && updates.stream()
                                .allMatch(site -> isLike(first, loop.program().update(site))))
                .map(first -> new ResultSlot(group, local.getAsInt(), updates, first))
                .filter(slot -> group.carried().stream().allMatch(slot::goesAway));
    }

    private static boolean isLike(Updates.Update first, Optional<Updates.Update> other) {
        return other.filter(update -> update.reducer() == first.reducer() && update.type() == first.type())
                .isPresent();
    }

    /** The one parameter of the same function that gets the variable's address, if that address goes no further. */
    private static Optional<Integer> receiver(ObservedLoop loop, int variable) {
        ObservedFunction function = loop.function();
        Expr address = new Expr.AddressOf(variable);
        List<Integer> parameters = function.model().parameters();
        List<Integer> receivers = new ArrayList<>();
        expressions(function).forEach(expr -> {
            if (expr instanceof Expr.Invoke invoke
                    && invoke.operands().size() == parameters.size()
                    && loop.program()
                            .calls()
                            .definitions(function.ref().sibling(invoke.call()))
                            .equals(List.of(function.ref()))) {
                IntStream.range(0, parameters.size())
                        .filter(i -> invoke.operands().get(i).equals(address))
                        .forEach(i -> receivers.add(parameters.get(i)));
            }
        });
        return receivers.stream()
                .findFirst()
                .filter(parameter -> receivers.stream().allMatch(parameter::equals)
                        && otherUses(function, address) == receivers.size()
                        && !function.variable(parameter).inMemory()
                        && otherUses(function, new Expr.Scalar(Type.POINTER, parameter)) == 0);
    }

    /** How often a pointer occurs but as the address of an access. */
    private static long otherUses(ObservedFunction function, Expr pointer) {
        return expressions(function).filter(pointer::equals).count()
                - expressions(function)
                        .filter(expr -> expr instanceof Expr.Memory memory
                                && memory.address().equals(pointer))
                        .count();
    }

    private static Stream<Ref> accessesThrough(ObservedLoop loop, int parameter) {
        return expressions(loop.function())
                .filter(expr -> expr instanceof Expr.Memory memory
                        && memory.address().equals(new Expr.Scalar(Type.POINTER, parameter)))
                .map(memory -> loop.function().ref().sibling(((Expr.Memory) memory).site()))
                .filter(loop::owns);
    }

    /** All that the function evaluates or assigns to. */
    private static Stream<Expr> expressions(ObservedFunction function) {
        return function.model().blocks().stream()
                .flatMap(block -> Stream.concat(
                        block.instructions().stream().flatMap(ResultSlot::roots),
                        Stream.ofNullable(block.branch()).map(Block.Branch::value)))
                .flatMap(Expr::walk);
    }

    private static Stream<Expr> roots(Instruction instruction) {
        if (instruction instanceof Instruction.Assign assign) {
            return Stream.of(assign.target(), assign.value());
        }
        if (instruction instanceof Instruction.Evaluate evaluate) {
            return Stream.of(evaluate.value());
        }
        return instruction instanceof Instruction.Return result ? Stream.ofNullable(result.value()) : Stream.empty();
    }

    /** Whether the dependence is between two updates of the caller's instance. */
    boolean reduces(Dependence dependence) {
        return dependence.fromPart().kind() == Part.Kind.STATEMENT
                && dependence.toPart().kind() == Part.Kind.STATEMENT
                && updates.contains(dependence.from())
                && updates.contains(dependence.to());
    }

    private boolean goesAway(Dependence dependence) {
        return reduces(dependence) || (dependence.kind() != Dependence.Kind.RAW && !dependence.exposed());
    }
}
