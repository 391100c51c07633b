package advise.advisor;

import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Edit;
import advise.findings.Location;
import advise.library.Effect;
import advise.model.Site;
import advise.model.Variable;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Gap;
import advise.profile.Ref;
import java.util.List;

/** Memory that behaves differently on another thread even though the loop carries no dependence through it. */
final class SpecialMemoryRule implements Rule {
    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        for (List<Group> groups : loop.groups().byObject()) {
            Group object = Group.union(groups);
            threadLocal(object, notes);
            stackAllocation(object, notes);
            object.accesses().stream()
                    .filter(access -> loop.program().site(access).ordered())
                    .forEach(access -> ordered(loop, access, notes));
        }
    }

    private static void threadLocal(Group object, Notes notes) {
        object.loop()
                .program()
                .variable(object.data())
                .filter(variable -> variable.storage() == Variable.Storage.THREAD_LOCAL
                        && object.carried().isEmpty()
                        && object.sites().anyMatch(site -> site.shape() != Site.Shape.INDIRECT))
                .ifPresent(variable -> notes.edit(Edit.of(Edit.Kind.THREAD_LOCAL, variable.name())));
    }

    /** What {@code alloca} gives a thread is gone when the parallel region ends. */
    private static void stackAllocation(Group object, Notes notes) {
        ObservedLoop loop = object.loop();
        if (object.data() instanceof Data.Heap heap && !heap.calls().isEmpty() && LaterReads.mayFollow(object)) {
            Ref call = heap.calls().get(0);
            if (CallRule.has(loop.program().calls().model(call), Effect.AllocateOnStack.class::isInstance)
                    && loop.calls().anyMatch(call::equals)) {
                Location place = loop.function()
                        .locate(loop.program().profile().program().call(call).place());
                notes.block(
                        Blocker.at(Blocker.Kind.STACK_ALLOCATION, object.names().get(0), place));
            }
        }
    }

    private static void ordered(ObservedLoop loop, Access access, Notes notes) {
        String name = loop.program().site(access).name();
        if (loop.observed().gaps().contains(Gap.THREADS)) {
            notes.block(
                    Blocker.at(Blocker.Kind.OTHER_THREADS, name, loop.program().locate(access)));
        } else {
            notes.caveat(Caveat.Kind.VOLATILE, name);
        }
    }
}
