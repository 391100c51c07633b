package advise.cli;

import advise.advisor.Request;
import advise.toolchain.UsageError;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** The arguments of {@code advise report}. {@code leastShare}, from 0 to 1, is present for hotspots only. */
record ReportOptions(
        OptionalDouble leastShare, Format format, Request request, String output, List<String> directories) {
    private static final String DEFAULT_THRESHOLD = "5";

    private static final String DEFAULT_THREADS = "4";
    private static final int MOST_THREADS = 4096;
    private static final Options OPTIONS = new Options()
            .addOption(null, "hotspots", false, "")
            .addOption(null, "threshold", true, "")
            .addOption(null, "threads", true, "")
            .addOption(null, "region", true, "")
            .addOption(null, "format", true, "")
            .addOption("o", "output", true, "");

    static ReportOptions parse(List<String> arguments) {
        CommandLine line = commandLine(arguments);
        boolean hotspots = line.hasOption("hotspots") || line.hasOption("threshold");
        Format format = last(line, "format").map(Format::named).orElse(Format.TEXT);
        Optional<String> region = last(line, "region");
        if (region.isPresent() && format == Format.TEXT) {
            throw new UsageError("--region picks a graph, so it needs --format dot or json");
        }
        return new ReportOptions(
                hotspots
                        ? OptionalDouble.of(share(last(line, "threshold").orElse(DEFAULT_THRESHOLD)))
                        : OptionalDouble.empty(),
                format,
                new Request(threads(last(line, "threads").orElse(DEFAULT_THREADS)), format != Format.TEXT, region),
                last(line, "output").orElse("-"),
                line.getArgList());
    }

    private static CommandLine commandLine(List<String> arguments) {
        try {
            return DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(OPTIONS, arguments.toArray(String[]::new));
        } catch (UnrecognizedOptionException e) {
            throw new UsageError("report has no option " + e.getOption() + "; see 'advise help'");
        } catch (MissingArgumentException e) {
            Option option = e.getOption();
            throw new UsageError(
                    (option.getOpt() == null ? "--" + option.getLongOpt() : "-" + option.getOpt()) + " needs a value");
        } catch (ParseException e) {
            throw new UsageError(e.getMessage() + "; see 'advise help'");
        }
    }

    /** As with a compiler, a repeated option's last value counts. */
    private static Optional<String> last(CommandLine line, String option) {
        return Optional.ofNullable(line.getOptionValues(option)).map(values -> values[values.length - 1]);
    }

    private static int threads(String number) {
        int threads = number.matches("\\d{1,9}") ? Integer.parseInt(number) : 0;
        if (threads < 1 || threads > MOST_THREADS) {
            throw new UsageError("--threads takes a whole number from 1 to " + MOST_THREADS + ", not '" + number + "'");
        }
        return threads;
    }

    private static double share(String percent) {
        if (percent.matches("(\\d+\\.?\\d*|\\.\\d+)%?")) {
            double share = Double.parseDouble(percent.replace("%", "")) / 100;
            if (share <= 1) {
                return share;
            }
        }
        throw new UsageError("--threshold takes a percentage from 0 to 100, such as 2.5, not '" + percent + "'");
    }
}
