package advise.parallel;

import advise.findings.Findings;
import advise.profile.Profile;
import advise.source.Project;

/** What a strategy works from. */
public record Context(Project project, Profile profile, Findings findings, Options options) {
    public int threads() {
        return findings.overlaps().plan().threads();
    }
}
