package advise.findings;

import java.util.List;
import java.util.Optional;

/**
 * A file as it was compiled.
 *
 * @param lines without their ends; none if the profile does not hold the text
 * @param heat of the lines on which a statement starts, in their order
 */
public record SourceText(String file, List<String> lines, List<Heat> heat) {
    /**
     * How often a line's busiest statement ran, and the line's share of the program's time: with and without the
     * traced functions that it calls.
     */
    public record Heat(int line, long runs, Share share) {}

    public Optional<String> line(int number) {
        return number >= 1 && number <= lines.size() ? Optional.of(lines.get(number - 1)) : Optional.empty();
    }
}
