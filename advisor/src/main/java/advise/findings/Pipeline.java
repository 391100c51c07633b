package advise.findings;

import java.util.List;
import java.util.Optional;

/**
 * A loop as stages that overlap.
 *
 * @param privateData what each iteration in flight needs its own copy of
 * @param splitsStreams whether one stage reads input while another writes output
 * @param queuesOutput whether the last stage is output calls, taken out of the others, which must queue their text
 * @param staging present if the stages follow each other in the source
 */
public record Pipeline(
        List<Stage> stages,
        List<String> privateData,
        boolean splitsStreams,
        boolean queuesOutput,
        Gain gain,
        Optional<Staging> staging) {}
