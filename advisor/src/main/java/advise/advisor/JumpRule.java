package advise.advisor;

import advise.findings.Blocker;
import advise.findings.Location;
import advise.model.Region;
import java.util.Locale;

/** A jump out of a loop or into it rules out running its iterations in parallel, whether a run took it or not. */
final class JumpRule implements Rule {
    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        for (Region.Jump jump : loop.model().jumps()) {
            Location place = loop.function().locate(jump.place());
            notes.block(
                    jump.kind() == Region.Jump.Kind.ENTRY
                            ? Blocker.at(Blocker.Kind.SIDE_ENTRY, "", place)
                            : Blocker.at(
                                    Blocker.Kind.EARLY_EXIT, jump.kind().name().toLowerCase(Locale.ROOT), place));
        }
    }
}
