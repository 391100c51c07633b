package advise.parallel;

import advise.findings.Findings;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Plan;
import advise.findings.TaskGroup;
import java.util.Locale;
import java.util.Optional;

/**
 * A region that could run in parallel: a loop or a group of tasks.
 *
 * @param planned its kind, place and predicted gain
 */
public record Candidate(Plan.Change planned, Optional<LoopFinding> loop, Optional<TaskGroup> tasks) {
    static Candidate of(Plan.Change planned, Findings findings) {
        return new Candidate(
                planned,
                findings.loops().stream()
                        .filter(loop -> planned.isLoop() && loop.location().equals(planned.location()))
                        .findFirst(),
                findings.overlaps().tasks().stream()
                        .filter(group -> group.kind().equals(planned.kind())
                                && group.members().get(0).start().equals(planned.location())
                                && group.gain().equals(planned.gain()))
                        .findFirst());
    }

    public Location location() {
        return planned.location();
    }

    /** As in {@code solve.c:10 in relax (doall)}. */
    public String title() {
        return location().file() + ":" + location().line() + " in " + planned.function() + " ("
                + planned.kind().name().toLowerCase(Locale.ROOT).replace('_', '-') + ")";
    }

    /** Whether a user who names this line of its file means it. */
    public boolean isAt(int line) {
        return location().line() == line
                || tasks.stream()
                        .anyMatch(group -> group.loop()
                                        .filter(start -> start.line() == line)
                                        .isPresent()
                                || group.members().stream()
                                        .anyMatch(member -> member.start().line() <= line && line <= member.endLine()));
    }
}
