package advise.parallel.data;

import static java.util.stream.Collectors.toSet;

import advise.c.lower.Trees;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.findings.Advice;
import advise.findings.Reliance;
import advise.findings.Role;
import advise.model.Annotation;
import advise.parallel.Declined;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.profile.Access;
import advise.profile.Ref;
import advise.source.Nodes;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A structure that a CONSTRUCTOR made is not copied: each thread calls the constructor as the program did, and destroys its own. */
final class Instances {
    private Instances() {}

    /** Returns the routes that are thereby served. */
    static Predicate<Route> give(List<Reliance> reliances, Advice advice, Routes routes, Draft draft) {
        Set<Ref> roots = new HashSet<>();
        for (Reliance reliance : reliances) {
            Optional<Symbol.Variable> pointer = draft.loop()
                    .scope()
                    .lookup(reliance.subject().replaceFirst("(?s)(->|\\[).*", ""))
                    .filter(variable -> variable.type() instanceof CType.Pointer
                            && !variable.type().qualifiers().isConst());
            Optional<Declined> reason = Optional.of(new Declined(
                    "each thread needs its own " + reliance.subject() + ", and it is not known how to make one",
                    "Mark the function that makes it with ADVISE_CONSTRUCTOR."));
            if (pointer.isPresent() && reliance.construction().isPresent()) {
                Ref root = routes.canonical(pointer.get(), draft.loop());
                reason = roots.contains(root)
                        ? Optional.empty()
                        : draft.attempt(() -> construct(reliance, pointer.get(), root, advice, routes, draft));
                roots.addAll(reason.isEmpty() ? List.of(root) : List.of());
            }
            if (reliance.kind() == Annotation.Kind.SCRATCH && reason.isPresent()) {
                throw reason.get();
            }
        }
        return route -> roots.stream().anyMatch(root -> route.isUnder(root, List.of(Route.DEREFERENCE)));
    }

    private static void construct(
            Reliance reliance, Symbol.Variable pointer, Ref root, Advice advice, Routes routes, Draft draft) {
        LoopCode loop = draft.loop();
        Reliance.Construction construction = reliance.construction().orElseThrow();
        String name = pointer.name();
        Expression.Call call = loop.code().nodesAt(construction.call(), Expression.Call.class).stream()
                .filter(found -> found.arguments().stream().allMatch(argument -> isRepeatable(argument, found, loop))
                        && makes(found, pointer, loop))
                .findFirst()
                .orElseThrow(() -> new Declined("each thread needs its own " + name + ", and the call of "
                        + construction.constructor() + " cannot be repeated in the loop"));
        boolean kept = advice.copies().stream()
                .filter(copy -> copy.accesses().stream()
                        .anyMatch(access -> routes.of(access.site()).stream()
                                .anyMatch(route -> route.root().equals(root))))
                .flatMap(copy -> copy.roles().stream())
                .anyMatch(role -> role.role() == Role.REDUCTION
                        || (role.role() == Role.LASTPRIVATE && reliance.kind() != Annotation.Kind.SCRATCH));
        if (kept
                || Assigned.assigns(loop.statement(), pointer)
                || (reliance.kind() != Annotation.Kind.SCRATCH
                        && !isUntouched(pointer, construction, advice, routes, root, loop))) {
            throw new Declined("a new " + name + " would not hold what the loop needs");
        }
        List<String> make =
                List.of("#pragma omp critical(advise_commutative)", name + " = " + loop.written(call) + ";");
        List<String> destroy =
                List.of("#pragma omp critical(advise_commutative)", construction.destructor() + "(" + name + ");");
        if (loop.reach().callees().variables().map(routes::canonical).anyMatch(root::equals)
                && pointer.storage() == Symbol.Storage.STATIC) {
            ThreadPrivate.declare(root, List.of(), draft);
        } else {
            draft.add(Slot.REGION_CLAUSE, "firstprivate(" + name + ")");
        }
        draft.add(Slot.SETUP, draft.under("if (advise_thread() != 0)", make));
        draft.add(Slot.TEARDOWN, draft.under("if (advise_thread() != 0)", destroy));
    }

    private static boolean makes(Expression.Call call, Symbol.Variable pointer, LoopCode loop) {
        return loop.code().syntax().functions().stream()
                .filter(function -> function.range().contains(call.first()))
                .flatMap(function -> Nodes.around(call, function).stream())
                .anyMatch(node -> (node instanceof Statement.Declarator declarator
                                && declarator.symbol().equals(pointer))
                        || (node instanceof Expression.Assignment assignment
                                && Assigned.is(assignment.left(), pointer)));
    }

    /** Its variables must mean the same in the loop, and be assigned only before the call. */
    private static boolean isRepeatable(Expression argument, Expression.Call call, LoopCode loop) {
        return !Trees.hasEffects(argument)
                && Nodes.all(argument, Expression.Name.class)
                        .flatMap(name -> Assigned.variable(name).stream())
                        .allMatch(variable ->
                                loop.scope().lookup(variable.name()).equals(Optional.of(variable))
                                        && loop.function().range().contains(call.first())
                                        && Assigned.targets(loop.function())
                                                .noneMatch(target -> Assigned.is(target, variable)
                                                        && target.first() > call.first()));
    }

    /** Without SCRATCH, a new one serves only if the old one is as it was made, but for what each iteration overwrites. */
    private static boolean isUntouched(
            Symbol.Variable pointer,
            Reliance.Construction construction,
            Advice advice,
            Routes routes,
            Ref root,
            LoopCode loop) {
        Set<Access> copied = advice.copies().stream()
                .flatMap(copy -> copy.accesses().stream())
                .collect(toSet());
        boolean results = loop.observed().accesses().keySet().stream()
                .anyMatch(access -> routes.isWrite(access)
                        && !copied.contains(access)
                        && routes.of(access.site()).stream()
                                .allMatch(route -> route.root().equals(root)));
        return !results
                && loop.assigned().isUnaliased(pointer)
                && !pointer.isParameter()
                && Nodes.all(loop.function(), Expression.Name.class)
                        .filter(use -> use.symbol().equals(pointer)
                                && !loop.statement().range().contains(use.first()))
                        .map(use -> Nodes.around(use, loop.function()))
                        .map(around -> around.get(around.size() - 1))
                        .allMatch(parent -> parent instanceof Statement.If
                                || parent instanceof Expression.Unary
                                || (parent instanceof Expression.Binary test
                                        && test.operator().isComparison())
                                || (parent instanceof Expression.Assignment assignment
                                        && Assigned.is(assignment.left(), pointer))
                                || (parent instanceof Expression.Call call
                                        && call.function()
                                                .filter(called -> called.name().equals(construction.destructor()))
                                                .isPresent()));
    }
}
