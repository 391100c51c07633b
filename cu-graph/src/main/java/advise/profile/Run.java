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
 */
public record Run(String name, List<String> command, Instant started, Optional<String> cutShort) {}
