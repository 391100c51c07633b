package advise.advisor;

import static org.assertj.core.api.Assertions.assertThat;

import advise.findings.Blocker;
import advise.findings.Characteristics;
import advise.findings.Evidence;
import advise.findings.Judgement;
import advise.findings.Location;
import advise.findings.LoopAnnotations;
import advise.findings.LoopFinding;
import advise.findings.Prospect;
import advise.findings.Role;
import advise.findings.Share;
import advise.findings.VariableRole;
import advise.findings.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopiesTest {
    private static final Location PLACE = new Location("list.h", 3, 5);

    @ParameterizedTest
    @CsvSource({
        "plain, plain, DOALL",
        "plain, idle, DOALL",
        "plain, ONE_ITERATION, DOALL",
        "idle, ONE_ITERATION, UNDECIDED",
        "plain, private, UNDECIDED",
        "plain, UNKNOWN_CALL, UNDECIDED",
        "UNKNOWN_CALL, IO, SEQUENTIAL",
        "plain, IO, SEQUENTIAL"
    })
    void adviceMustFitEveryCopyThatShowedSomething(String one, String other, Verdict verdict) {
        assertThat(Copies.combine(copy(one), copy(other)).judgement().verdict()).isEqualTo(verdict);
        assertThat(Copies.combine(copy(other), copy(one)).judgement().verdict()).isEqualTo(verdict);
    }

    @Test
    void sharesAddUp() {
        assertThat(Copies.combine(copy("plain"), copy("IO")).share()).isEqualTo(new Share(0.5, 0.25));
    }

    private static LoopFinding copy(String kind) {
        var notes = new Notes();
        switch (kind) {
            case "plain", "idle" -> {}
            case "private" -> notes.clause(VariableRole.of("t", Role.PRIVATE));
            default -> notes.block(Blocker.at(Blocker.Kind.valueOf(kind), "", PLACE));
        }
        Judgement judgement = kind.equals("idle") ? Judgement.NOT_RUN : notes.judgement();
        return new LoopFinding(
                PLACE,
                4,
                "each",
                new Share(0.25, 0.125),
                1,
                9,
                List.of(),
                judgement,
                Prospect.NONE,
                LoopAnnotations.NONE,
                Evidence.OBSERVED,
                new Characteristics(1, 1, List.of(), List.of(), false, false, List.of(), List.of(), List.of()));
    }
}
