package advise.parallel.tasks;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Layout;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.findings.TaskLayout;
import advise.parallel.Declined;
import advise.source.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The variables in memory that a loop reuses or declares anew in each iteration. A task takes a copy along, which is
 * right only if it reaches the variable by its name alone: a pointer made outside the task would lead to the original.
 */
final class LoopCopies {
    /** A copy lies on a thread's stack. */
    private static final long MOST_BYTES = 64 * 1024;

    private final Host host;
    private final Statement loop;
    private final TokenRange task;
    private final List<Symbol.Variable> copies;

    LoopCopies(Host host, Statement loop, List<Statement> task, TaskLayout layout) {
        this.host = host;
        this.loop = loop;
        this.task = Names.range(task);
        List<Symbol.Variable> named = Names.variables(List.of(loop));
        copies = named.stream()
                .filter(variable -> host.isInMemory(variable) && !this.task.contains(variable.token()))
                .filter(variable -> loop.range().contains(variable.token())
                        || layout.copies().contains(variable.name()))
                .toList();
        Stream<String> unnamed = layout.copies().stream()
                .filter(name ->
                        named.stream().noneMatch(variable -> variable.name().equals(name)));
        Stream.concat(layout.storage().stream(), unnamed).findFirst().ifPresent(name -> {
            throw new Declined(
                    "each task needs its own copy of " + name + ", which is no variable of the loop",
                    "Declare that data in the loop's body, or in the function that is called.");
        });
        copies.forEach(this::requireCopyable);
    }

    boolean has(Symbol.Variable variable) {
        return copies.contains(variable);
    }

    /** Memory that only the task uses has no value to take along. */
    Clauses.Kind kind(Symbol.Variable variable) {
        boolean prepared = variable.isParameter()
                || Nodes.all(host.function(), Statement.Declarator.class)
                        .anyMatch(declarator -> declarator.symbol().equals(variable)
                                && declarator.initializer().isPresent())
                || Names.uses(loop, variable).anyMatch(use -> !task.contains(use.first()));
        return prepared ? Clauses.Kind.FIRSTPRIVATE : Clauses.Kind.PRIVATE;
    }

    /** Two tasks would have two copies. */
    void requireOneOwner(Expression.Call call, List<Statement> followers) {
        Names.variables(List.of(call)).stream()
                .filter(this::has)
                .filter(variable -> followers.stream()
                        .flatMap(follower -> Names.uses(follower, variable))
                        .anyMatch(use -> !call.range().contains(use.first())))
                .findFirst()
                .ifPresent(variable -> {
                    throw new Declined(
                            variable.name() + " would have to pass from each task to code that keeps its order");
                });
    }

    private void requireCopyable(Symbol.Variable variable) {
        List<Expression.Name> outside = Names.uses(host.function(), variable)
                .filter(use -> !task.contains(use.first()))
                .toList();
        boolean inTask = Names.uses(loop, variable).anyMatch(use -> task.contains(use.first()));
        if (!outside.stream().allMatch(use -> loop.range().contains(use.first()) && leavesNoPointer(use))) {
            throw new Declined("each task needs its own copy of " + variable.name()
                    + ", but other code uses the variable or may keep a pointer to it");
        }
        if (inTask && (variable.type().isVariablyModified() || Layout.sizeOf(variable.type()) > MOST_BYTES)) {
            throw new Declined(
                    "each task needs its own copy of " + variable.name() + ", which may be too large for a stack");
        }
    }

    private boolean leavesNoPointer(Expression.Name use) {
        Expression part = use;
        while (Names.whole(host.parent(part)).equals(Optional.of(part))) {
            part = (Expression) host.parent(part);
        }
        Node user = host.parent(part);
        if (!(part.type() instanceof CType.Array) && !(user instanceof Expression.AddressOf)) {
            return true;
        }
        Node taker = user instanceof Expression.AddressOf ? host.parent(user) : user;
        return taker instanceof Expression.Call call && !holdsPointer(use.type()) && cannotKeep(call);
    }

    /** The callee has nowhere to put the pointer: no result that is used, and no other memory that holds pointers. */
    private boolean cannotKeep(Expression.Call call) {
        boolean dropsResult = host.parent(call) instanceof Statement.ExpressionStatement || !holdsPointer(call.type());
        return dropsResult
                && call.arguments().stream()
                        .noneMatch(argument -> argument.type().decayed() instanceof CType.Pointer pointer
                                && !pointer.target().qualifiers().isConst()
                                && (holdsPointer(pointer.target()) || pointer.target() instanceof CType.VoidType)
                                && !isStream(call, pointer));
    }

    private static boolean isStream(Expression.Call call, CType.Pointer argument) {
        return argument.target() instanceof CType.Struct
                && call.function().filter(Symbol.Function::isSystem).isPresent();
    }

    private static boolean holdsPointer(CType type) {
        if (type instanceof CType.Struct struct) {
            return !struct.isComplete()
                    || struct.definition().fields().stream().anyMatch(field -> holdsPointer(field.type()));
        }
        return type instanceof CType.Array array ? holdsPointer(array.element()) : type instanceof CType.Pointer;
    }
}
