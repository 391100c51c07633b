package advise.findings;

import java.util.List;

/**
 * A loop as stages that overlap.
 *
 * @param privateData what each iteration in flight needs its own copy of
 * @param splitsStreams whether one stage reads input while another writes output
 */
public record Pipeline(List<Stage> stages, List<String> privateData, boolean splitsStreams, Gain gain) {}
