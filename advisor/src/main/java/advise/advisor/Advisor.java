package advise.advisor;

import advise.findings.Findings;
import advise.profile.Profile;

/** Turns a profile into findings. */
public final class Advisor {
    private Advisor() {}

    public static Findings advise(Profile profile) {
        return new Findings(profile.runs(), 0);
    }
}
