package advise.parallel;

import advise.analysis.StaticProgram;
import advise.findings.Findings;
import advise.model.SourceLine;
import advise.profile.Profile;
import advise.source.Project;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a strategy works from.
 *
 * @param statics the analysis that trusts no annotation
 * @param places the regions that the user names; none for the plan
 */
public record Context(
        Project project,
        Profile profile,
        Findings findings,
        Supplier<StaticProgram> statics,
        Options options,
        List<SourceLine> places) {
    public int threads() {
        return findings.overlaps().plan().threads();
    }
}
