package advise.profile;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One process's contribution to a profile.
 *
 * @param name its file in the profile directory
 * @param command the program and its arguments
 * @param cutShort why the run is partial, such as {@code ended by signal 2}
 * @param focused whether only a part of the run was traced, by the user's choice
 * @param units those that it loaded, as indices into {@link Program#units()}
 */
public record Run(
        String name,
        List<String> command,
        Instant started,
        Optional<String> cutShort,
        boolean focused,
        Launch launch,
        List<Integer> units) {
    Run withUnits(List<Integer> loaded) {
        return new Run(name, command, started, cutShort, focused, launch, loaded);
    }
}
