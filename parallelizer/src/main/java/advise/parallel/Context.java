package advise.parallel;

import advise.findings.Findings;
import advise.model.SourceLine;
import advise.profile.Profile;
import advise.source.Project;
import java.util.List;

/**
 * What a strategy works from.
 *
 * @param places the regions that the user names; none for the plan
 */
public record Context(Project project, Profile profile, Findings findings, Options options, List<SourceLine> places) {
    public int threads() {
        return findings.overlaps().plan().threads();
    }
}
