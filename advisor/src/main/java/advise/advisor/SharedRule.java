package advise.advisor;

import advise.findings.Role;
import advise.findings.VariableRole;
import advise.flow.CallGraph;
import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Access;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** In a parallel loop, whatever comes from outside and has got no other role is shared. This rule comes last. */
final class SharedRule implements Rule {
    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        if (notes.isBlocked()) {
            return;
        }
        Set<String> settled = new HashSet<>(notes.namesWithRoles());
        loop.counting().ifPresent(counting -> settled.add(loop.inductions().name(counting.index())));
        Stream<String> scalars = loop.graph()
                .steps()
                .flatMap(Step::walk)
                .filter(Expr.Scalar.class::isInstance)
                .map(Expressions::variable)
                .filter(variable -> fromOutside(loop, variable))
                .map(variable -> loop.function().variable(variable).name());
        Stream<String> memory = loop.observed().accesses().keySet().stream()
                .filter(access -> fromOutside(loop, access))
                .map(access -> loop.program().site(access).name());
        Stream.concat(scalars, memory)
                .filter(settled::add)
                .forEach(name -> notes.role(VariableRole.of(name, Role.SHARED)));
    }

    private static boolean fromOutside(ObservedLoop loop, Access access) {
        int root = loop.program().site(access).root();
        return root != Unit.NONE
                && (!CallGraph.automatic(loop.program()
                                .profile()
                                .program()
                                .variable(access.site().sibling(root)))
                        || (loop.owns(access.site()) && fromOutside(loop, root)));
    }

    private static boolean fromOutside(ObservedLoop loop, int variable) {
        return !loop.graph().declares(variable)
                && loop.function().variable(variable).storage() != Variable.Storage.TEMPORARY;
    }
}
