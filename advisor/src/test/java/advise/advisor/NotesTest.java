package advise.advisor;

import static org.assertj.core.api.Assertions.assertThat;

import advise.findings.Blocker;
import advise.findings.Location;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.findings.Verdict;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NotesTest {
    private final Notes notes = new Notes();

    @Test
    void aKnownBlockerOutranksAnOpenQuestion() {
        notes.block(Blocker.at(Blocker.Kind.UNKNOWN_CALL, "solve", line(3)));
        assertThat(notes.judgement().verdict()).isEqualTo(Verdict.UNDECIDED);
        notes.block(raw("a", 4, 2));
        assertThat(notes.judgement().verdict()).isEqualTo(Verdict.SEQUENTIAL);
        assertThat(notes.judgement().advice()).isEmpty();
    }

    @Test
    void twoLinesKeepTheirShortestDistance() {
        notes.block(raw("a", 4, 7));
        notes.block(raw("a", 4, 2));
        assertThat(notes.judgement().blockers()).containsExactly(raw("a", 4, 2));
    }

    @Test
    void manyBlockersOnOneArrayDoNotCrowdOutAnother() {
        IntStream.range(1, 100).forEach(line -> notes.block(raw("a", line, 1)));
        notes.block(raw("b", 200, 9));
        assertThat(notes.judgement().blockers()).extracting(Blocker::subject).containsExactly("a", "a", "a", "a", "b");
    }

    @Test
    void aLastValueSurvivesALoopThatDoesNotIterate() {
        notes.clause(VariableRole.of("x", Role.LASTPRIVATE));
        assertThat(notes.judgement().advice().orElseThrow().clauses())
                .extracting(VariableRole::role)
                .containsExactly(Role.FIRSTPRIVATE, Role.LASTPRIVATE);
    }

    private static Blocker raw(String name, int line, long distance) {
        return new Blocker(Blocker.Kind.RAW, name, line(line), line(line), distance);
    }

    private static Location line(int line) {
        return new Location("a.c", line, 1);
    }
}
