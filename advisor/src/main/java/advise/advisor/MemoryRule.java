package advise.advisor;

import advise.findings.Caveat;
import advise.findings.Edit;
import advise.findings.Reducer;
import advise.findings.VariableRole;
import advise.flow.CallGraph;
import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Site;
import advise.model.Type;
import advise.model.Unit;
import advise.profile.Access;
import advise.profile.Data;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Every dependence that a loop carries through memory must go away: by a reduction, by computing a linear variable, or
 * by a private copy. An object is treated as a whole where that works, since a clause names a whole variable.
 */
final class MemoryRule implements Rule {
    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        Map<Access, Expr> linear = new HashMap<>();
        for (Expr variable : loop.inductions().inMemory()) {
            loop.inductions()
                    .groups(variable)
                    .forEach(group -> linear.put(group.accesses().get(0), variable));
        }
        for (List<Group> groups : loop.groups().byObject()) {
            Group whole = Group.union(groups);
            if (!whole.carried().isEmpty() || isOuterScalar(whole)) {
                judge(whole, groups, linear, notes);
            }
        }
        warnOfAssignmentsNotRun(loop, notes);
    }

    /** Overwriting a variable whose earlier value the loop reads would block it. */
    private static void warnOfAssignmentsNotRun(ObservedLoop loop, Notes notes) {
        ObservedFunction function = loop.function();
        Set<Integer> overwritten = function.steps(loop.blocksThatNeverRan())
                .filter(step -> step.assigns() != Unit.NONE && !loop.graph().declares(step.assigns()))
                .filter(step -> step.walk().noneMatch(part -> Expressions.variable(part) == step.assigns()))
                .map(Step::assigns)
                .collect(Collectors.toSet());
        loop.observed().accesses().forEach((access, usage) -> {
            Site site = loop.program().site(access);
            if (usage.exposed()
                    && site.shape() == Site.Shape.WHOLE
                    && overwritten.contains(site.root())
                    && loop.owns(access.site())
                    && loop.program()
                            .update(access.site())
                            .filter(MemoryRule::isExtreme)
                            .isEmpty()) {
                notes.caveat(Caveat.Kind.ASSIGNMENT_NOT_RUN, site.name());
            }
        });
    }

    private static boolean isExtreme(Updates.Update update) {
        return update.reducer() == Reducer.MIN || update.reducer() == Reducer.MAX;
    }

    /** A reduction is worth its clause even if this input updated the variable once, or never. */
    private static boolean isOuterScalar(Group whole) {
        ObservedLoop loop = whole.loop();
        OptionalInt local = loop.function().local(whole.data());
        return whole.sites().allMatch(site -> site.shape() == Site.Shape.WHOLE)
                && (local.isPresent()
                        ? !loop.graph().declares(local.getAsInt())
                                && whole.accesses().stream().allMatch(access -> loop.owns(access.site()))
                        : loop.program()
                                .variable(whole.data())
                                .filter(variable -> !CallGraph.automatic(variable))
                                .isPresent());
    }

    private static void judge(Group whole, List<Group> groups, Map<Access, Expr> linear, Notes notes) {
        if (reduce(whole, notes)) {
            return;
        }
        ObservedLoop loop = whole.loop();
        List<Group> rest = new ArrayList<>();
        for (Group group : groups) {
            Expr variable = linear.get(group.accesses().get(0));
            if (!group.carried().isEmpty() && reduce(group, notes)) {
                continue;
            }
            if (variable == null) {
                rest.add(group);
            } else if (!loop.isIndex(variable)) {
                Clauses.give(group, List.of(loop.inductions().role(variable)), notes);
            }
        }
        boolean asOne = rest.size() == groups.size()
                && whole.data() instanceof Data.Named
                && Privatization.conflicts(whole).isEmpty();
        for (Group group : asOne ? List.of(whole) : Groups.byName(rest)) {
            if (!group.carried().isEmpty()) {
                Privatization.apply(group, notes);
            }
        }
    }

    private static boolean reduce(Group group, Notes notes) {
        Optional<Updates.Update> reduction = group.reduction();
        reduction.ifPresent(update -> {
            String name = group.names().get(0);
            Clauses.give(group, List.of(VariableRole.reduction(name, update.reducer())), notes);
            if (update.reducer().isLogical()
                    && update.type() != Type.BOOL
                    && !(group.alwaysAssigned().orElse(false) && group.loop().neverEmpty())) {
                notes.edit(Edit.of(Edit.Kind.TRUTH_VALUE, name));
            }
            Accumulator.caveat(update.reducer(), update.type()).ifPresent(kind -> notes.caveat(kind, name));
        });
        return reduction.isPresent();
    }
}
