package advise.cli;

import advise.model.Region;
import advise.profile.Profile;
import advise.profile.Profiles;
import advise.profile.RegionProfile;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;

/** Looks up what a workspace's runs saw of the loop on a line. */
final class Observed {
    private Observed() {}

    static Profile profile(Workspace workspace) throws IOException {
        return Profiles.load(List.of(workspace.path(".advise")));
    }

    static RegionProfile loop(Profile profile, int line) {
        return profile.regions().keySet().stream()
                .filter(ref -> profile.program().region(ref) instanceof Region.Loop loop
                        && loop.place().line() == line)
                .map(profile::of)
                .findFirst()
                .orElseThrow();
    }

    static String verdict(Workspace workspace, int line) throws IOException {
        for (JsonNode loop : workspace.report().get("loops")) {
            if (loop.get("line").asInt() == line) {
                return loop.get("verdict").asText();
            }
        }
        throw new AssertionError("no loop on line " + line);
    }
}
