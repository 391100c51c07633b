package advise.advisor;

import advise.findings.Blocker;
import advise.findings.Edit;
import advise.findings.Location;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.flow.Expressions;
import advise.model.Expr;
import advise.model.Unit;
import advise.profile.Usage;
import java.util.List;
import java.util.Optional;

/** A parallel loop is counted. OpenMP makes its index private, and takes the loop only in one form. */
final class CountRule implements Rule {
    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        Optional<Counting> counting = loop.counting();
        if (counting.isEmpty()) {
            notes.block(Blocker.at(Blocker.Kind.NOT_COUNTED, "", loop.location()));
            return;
        }
        Expr index = counting.get().index();
        String name = loop.inductions().name(index);
        Optional<Expr> start = CanonicalForm.start(loop, counting.get());
        if (start.isEmpty()) {
            notes.edit(new Edit(
                    Edit.Kind.LOOP_FORM, name, List.of(loop.inductions().role(index))));
        } else if (loop.program()
                .sources()
                .textAt(loop.function().unit(), loop.model().place())
                .filter(text -> !text.matches("(?s)for\\b.*"))
                .isPresent()) {
            notes.edit(Edit.of(Edit.Kind.IN_MACRO, name));
        }
        if (TripCount.mayOverflow(loop)) {
            notes.edit(Edit.of(Edit.Kind.WIDE_RANGE, name));
        }
        start.stream()
                .flatMap(Expr::walk)
                .mapToInt(part ->
                        part instanceof Expr.AddressOf address ? address.variable() : Expressions.variable(part))
                .filter(variable -> variable != Unit.NONE)
                .forEach(variable ->
                        notes.startUses(loop.function().variable(variable).name()));
        privatize(loop, index, start.isPresent(), notes);
    }

    private static void privatize(ObservedLoop loop, Expr index, boolean canonical, Notes notes) {
        String name = loop.inductions().name(index);
        List<Group> groups = index instanceof Expr.Memory ? loop.inductions().groups(index) : List.of();
        boolean readAfter = index instanceof Expr.Scalar scalar
                ? loop.liveAfter(scalar.variable())
                : groups.stream()
                        .anyMatch(group -> group.liveOut() != Usage.LiveOut.NONE
                                || LaterReads.unseen(loop, group).isPresent());
        VariableRole role = VariableRole.of(name, readAfter ? Role.LASTPRIVATE : Role.PRIVATE);
        groups.forEach(group -> notes.claim(group, List.of(VariableRole.linear(name, Optional.empty()), role)));
        if (index instanceof Expr.Scalar scalar) {
            notes.claim(scalar.variable(), Role.LINEAR);
        }
        Optional<Edit.Kind> obstacle = groups.stream()
                .flatMap(group -> Clauses.obstacle(loop, group, role.role()).stream())
                .findFirst();
        obstacle.ifPresent(kind -> groups.forEach(group -> notes.copy(group, List.of(role))));
        if (obstacle.isPresent() && (canonical || obstacle.get() == Edit.Kind.USED_IN_CALLEE)) {
            notes.edit(new Edit(obstacle.get(), name, List.of(role)));
        } else if (readAfter && canonical && TripCount.isPositiveInEveryBuild(loop)) {
            notes.clauseAlone(role);
        } else if (readAfter) {
            notes.edit(new Edit(Edit.Kind.INDEX_READ_AFTER, name, List.of(role)));
        } else if (canonical && !declaredInFirstClause(loop, Expressions.variable(index))) {
            notes.role(role);
        }
    }

    private static boolean declaredInFirstClause(ObservedLoop loop, int variable) {
        Location declared =
                loop.function().locate(loop.function().variable(variable).place());
        return declared.file().equals(loop.location().file()) && declared.compareTo(loop.location()) >= 0;
    }
}
