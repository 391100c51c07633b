package advise.parallel;

import advise.findings.Plan;
import java.util.Optional;

/**
 * What the user allows beyond a result that is the same, bit for bit, on every input.
 *
 * @param trustProfile whether the user vouches that what held on the recorded runs holds on all
 * @param reassociate whether floating-point reductions may round differently
 * @param only the one kind of change that the user wants, as a plan names it
 */
public record Options(boolean trustProfile, boolean reassociate, Optional<Enum<?>> only) {
    boolean allows(Plan.Change change) {
        return only.stream().allMatch(change.kind()::equals);
    }
}
