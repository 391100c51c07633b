package advise.advisor;

import advise.findings.Edit;
import advise.findings.Role;
import advise.findings.VariableRole;
import java.util.List;

/** Takes back what {@link MemoryRule} holds against a {@link ResultSlot}, and gives its two instances their roles. */
final class ResultSlotRule implements Rule {
    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        for (ResultSlot slot : ResultSlot.in(loop)) {
            var trial = new Notes();
            Privatization.apply(slot.group(), trial);
            trial.blockers().forEach(notes::withdraw);

            String total = loop.program()
                    .profile()
                    .program()
                    .site(slot.updates().get(0))
                    .name();
            Updates.Update update = slot.update();
            notes.clause(
                    VariableRole.of(loop.function().variable(slot.variable()).name(), Role.PRIVATE));
            notes.edit(new Edit(
                    Edit.Kind.BEHIND_POINTER, total, List.of(VariableRole.reduction(total, update.reducer()))));
            Accumulator.caveat(update.reducer(), update.type()).ifPresent(kind -> notes.caveat(kind, total));
        }
    }
}
