package advise.advisor;

import advise.findings.Blocker;
import advise.flow.CallGraph;
import advise.flow.Step;
import advise.model.Expr;
import advise.profile.Data;
import advise.profile.Ref;
import java.util.List;
import java.util.Optional;

/**
 * The library sets {@code errno} unseen, and each thread has its own. So a loop that calls the library may read it only
 * after setting it in the same iteration, and the code after the loop may not read what the loop left there.
 */
final class ErrnoRule implements Rule {
    private static final String LOCATION = "__errno_location";

    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        boolean used = loop.function().callsLibrary(LOCATION);
        List<Group> groups = loop.groups().of(new Data.Foreign()).stream()
                .filter(ErrnoRule::isErrno)
                .toList();
        if ((!used && groups.isEmpty()) || loop.calls().noneMatch(call -> maySet(loop, call))) {
            return;
        }
        for (Group group : groups) {
            if (group.isExposed() || LaterReads.mayFollow(group)) {
                notes.block(Blocker.at(
                        Blocker.Kind.ERRNO,
                        "",
                        loop.program().locate(group.accesses().get(0))));
            }
        }
        ObservedFunction function = loop.function();
        for (int block : function.graph()
                .reachable(
                        loop.graph().continuations(),
                        next -> decidingStep(loop, next).isEmpty())) {
            decidingStep(loop, block)
                    .filter(step -> reads(loop, step))
                    .ifPresent(read -> notes.block(
                            Blocker.at(Blocker.Kind.ERRNO, "", function.locateStatement(read.statement()))));
        }
    }

    static boolean isErrno(Group group) {
        return group.data() instanceof Data.Foreign
                && group.sites()
                        .allMatch(site ->
                                site.name().equals("errno") || site.name().contains(LOCATION));
    }

    private static boolean isErrno(ObservedLoop loop, Expr address) {
        return loop.function()
                .values()
                .libraryCall(address)
                .filter(LOCATION::equals)
                .isPresent();
    }

    private static boolean maySet(ObservedLoop loop, Ref call) {
        return loop.program().calls().may(call, CallGraph.Trait.USES_LIBRARY)
                && !loop.program()
                        .profile()
                        .program()
                        .call(call)
                        .callee()
                        .name()
                        .equals(LOCATION);
    }

    /** The first step of a block that reads or assigns errno, or does I/O, whose failure a later read is about. */
    private static Optional<Step> decidingStep(ObservedLoop loop, int block) {
        return loop.function()
                .steps(List.of(block))
                .filter(step -> step.walk()
                        .anyMatch(expr -> isErrno(loop, expr)
                                || (expr instanceof Expr.Invoke invoke
                                        && loop.function().values().may(invoke, CallGraph.Trait.WRITES))))
                .findFirst();
    }

    private static boolean reads(ObservedLoop loop, Step step) {
        return step.walk().anyMatch(expr -> expr instanceof Expr.Memory memory && isErrno(loop, memory.address()));
    }
}
