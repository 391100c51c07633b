package advise.parallel.tasks;

import advise.flow.CallGraph;
import advise.model.Unit;
import advise.parallel.Declined;
import advise.parallel.Reach;
import advise.profile.Program;
import advise.profile.Ref;

/** Each thread has its own {@code errno}, so a caller would not find there what the library left in a task. */
final class Errno {
    private Errno() {}

    /** Declines if some function turns to {@code errno} right after a call that leads to the tasks' code. */
    static void requireUnread(Ref code, CallGraph graph) {
        Program program = graph.program();
        Reach tasks = Reach.of(code, graph);
        if (tasks.calls().noneMatch(call -> graph.model(call).isPresent())) {
            return;
        }
        for (int number = 0; number < program.units().size(); number++) {
            Unit unit = program.units().get(number);
            for (int index = 1; index < unit.calls().size(); index++) {
                var before = new Ref(number, index - 1);
                var caller = unit.functionOf(unit.regionOfCall(index));
                if (unit.calls().get(index).callee().name().equals("__errno_location")
                        && caller.place()
                                .equals(unit.functionOf(unit.regionOfCall(index - 1))
                                        .place())
                        && leadsTo(before, code, graph)) {
                    throw new Declined(caller.name() + " looks at errno afterwards, of which each thread has its own");
                }
            }
        }
    }

    private static boolean leadsTo(Ref call, Ref code, CallGraph graph) {
        Unit unit = graph.program().unit(code);
        return graph.definitions(call).stream()
                .flatMap(callee -> Reach.of(callee, graph).regions().stream())
                .anyMatch(function -> function.unit() == code.unit() && unit.encloses(function.index(), code.index()));
    }
}
