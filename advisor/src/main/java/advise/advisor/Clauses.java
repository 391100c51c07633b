package advise.advisor;

import advise.findings.Edit;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.flow.CallGraph;
import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Site;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Usage;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether a role can be a clause. A clause gives each thread a copy of one whole variable, on its stack, and only the
 * loop's own code sees that copy. Other data needs an edit.
 */
final class Clauses {
    /** Well below the 4 MB that a thread's stack has by default with LLVM's runtime, and 8 MB with GNU's. */
    private static final long LARGEST_COPY = 1 << 19;

    private Clauses() {}

    /** Gives a role to a variable that a clause can name. */
    static void give(VariableRole role, Notes notes) {
        if (role.role() == Role.LINEAR && role.step().isEmpty()) {
            notes.edit(new Edit(Edit.Kind.STEP_HAS_NO_NAME, role.name(), List.of(role)));
        } else {
            notes.clause(role);
        }
    }

    /** Gives roles to data in memory, under each of its names. */
    static void give(Group group, List<VariableRole> roles, Notes notes) {
        ObservedLoop loop = group.loop();
        Optional<String> variable = loop.program()
                .variable(group.data())
                .map(Variable::name)
                .filter(name -> group.isWhole() && loop.namesInMemory().contains(name));
        Stream.concat(group.names().stream(), variable.stream())
                .forEach(name -> roles.forEach(role -> notes.role(role.named(name))));
        if (ErrnoRule.isErrno(group)) {
            return;
        }
        notes.claim(group, roles);
        Optional<Edit.Kind> obstacle = obstacle(loop, group, roles.get(0).role());
        if (obstacle.isEmpty()) {
            roles.forEach(role -> give(role.named(variable.orElse(role.name())), notes));
        } else {
            String written = String.join(", ", group.names());
            notes.edit(new Edit(
                    obstacle.get(),
                    obstacle.get() == Edit.Kind.PART_OF_OBJECT ? written : variable.orElse(written),
                    roles));
            notes.copy(group, roles);
        }
    }

    static Optional<Edit.Kind> obstacle(ObservedLoop loop, Group group, Role role) {
        Optional<Variable> found =
                loop.program().variable(group.data()).filter(named -> named.storage() != Variable.Storage.TEMPORARY);
        if (found.isEmpty() || throughForeignPointer(loop, group) || leaksAddress(loop, group)) {
            return Optional.of(Edit.Kind.BEHIND_POINTER);
        }
        Variable variable = found.get();
        if (!group.isWhole() || !typeFits(group, variable, role)) {
            return Optional.of(Edit.Kind.PART_OF_OBJECT);
        }
        if (variable.storage() == Variable.Storage.THREAD_LOCAL) {
            return Optional.of(Edit.Kind.THREAD_LOCAL);
        }
        if (CallGraph.automatic(variable) ? isCaptured(loop, group) : !onlyOwnCodeNames(loop, group)) {
            return Optional.of(Edit.Kind.USED_IN_CALLEE);
        }
        return loop.program().profile().sizes().getOrDefault(group.data(), 0L) > LARGEST_COPY
                ? Optional.of(Edit.Kind.TOO_LARGE)
                : Optional.empty();
    }

    /** OpenMP reduces numbers and arrays of them, and steps integers and pointers. */
    private static boolean typeFits(Group group, Variable variable, Role role) {
        if (role != Role.REDUCTION && role != Role.LINEAR) {
            return true;
        }
        boolean members = group.sites()
                .anyMatch(site -> site.shape() == Site.Shape.MEMBER
                        || site.name().contains(".")
                        || site.name().contains("->"));
        return !members
                && !isViewedAsOtherType(group)
                && variable.type() != Type.RECORD
                && (role == Role.REDUCTION || variable.type() != Type.ARRAY);
    }

    /** A clause combines the copies in the variable's own type, whichever the loop adds in. */
    private static boolean isViewedAsOtherType(Group group) {
        OptionalInt local = group.loop().function().local(group.data());
        return local.isPresent()
                && group.loop()
                        .graph()
                        .steps()
                        .flatMap(Step::walk)
                        .filter(part -> part.type() == Type.POINTER && Expressions.is(part, Operator.CONVERT))
                        .flatMap(Expr::walk)
                        .anyMatch(new Expr.AddressOf(local.getAsInt())::equals);
    }

    /** A pointer leads to the thread's copy only if the iteration itself made it, from the variable's name. */
    private static boolean throughForeignPointer(ObservedLoop loop, Group group) {
        if (group.sites().noneMatch(site -> site.shape() == Site.Shape.INDIRECT)) {
            return false;
        }
        OptionalInt local = loop.function().local(group.data());
        return local.isEmpty()
                || !loop.graph().blocks().containsAll(loop.function().escapes().of(local.getAsInt()))
                || !loop.namesInMemory()
                        .contains(loop.function().variable(local.getAsInt()).name())
                || loop.reentered();
    }

    /** A pointer to a thread's copy must neither be followed after the loop nor meet one to the variable itself. */
    private static boolean leaksAddress(ObservedLoop loop, Group group) {
        OptionalInt local = loop.function().local(group.data());
        Set<Integer> escapes = local.isPresent() ? loop.function().escapes().of(local.getAsInt()) : Set.of();
        Set<Integer> blocks = loop.graph().blocks();
        return !Collections.disjoint(escapes, blocks)
                && (group.liveOut() != Usage.LiveOut.NONE || !blocks.containsAll(escapes) || leavesPointer(loop));
    }

    private static boolean leavesPointer(ObservedLoop loop) {
        return loop.assignments()
                .map(Instruction.Assign::target)
                .filter(target -> target.type() == Type.POINTER)
                .anyMatch(target -> !(target instanceof Expr.Scalar scalar) || loop.liveAfter(scalar.variable()));
    }

    /** Whether a nested function names the local variable. */
    private static boolean isCaptured(ObservedLoop loop, Group group) {
        Unit unit = loop.function().unit();
        return group.sites()
                .anyMatch(site -> site.shape() != Site.Shape.INDIRECT
                        && !unit.encloses(
                                loop.function().ref().index(),
                                unit.statements().get(site.statement()).region()));
    }

    private static boolean onlyOwnCodeNames(ObservedLoop loop, Group group) {
        return group.accesses().stream().allMatch(access -> {
                    int root = loop.program().site(access).root();
                    return loop.owns(access.site())
                            && root != Unit.NONE
                            && !loop.graph().declares(root);
                })
                && !loop.reentered();
    }
}
