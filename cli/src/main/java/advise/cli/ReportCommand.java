package advise.cli;

import advise.advisor.Request;
import advise.findings.Survey;
import advise.model.Refusal;
import advise.toolchain.Shell;
import advise.toolchain.Terminal;
import advise.toolchain.UsageError;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** {@code advise report}: merges the runs in profile directories and advises on them. */
final class ReportCommand implements Command {
    private static final String DEFAULT_THRESHOLD = "5";

    private static final Flag HOTSPOTS =
            Flag.of("--hotspots", "only what takes more than the threshold's share of the time");
    private static final Flag THRESHOLD =
            Flag.of("--threshold PERCENT", "that share (default " + DEFAULT_THRESHOLD + "); implies --hotspots");
    private static final Flag FORMAT = Flag.of(
            "--format " + Format.choices(),
            "text is the default; html is a page to explore; dot draws the graphs of computational units");
    private static final Flag REGION =
            Flag.of("--region NAME", "only the graph of this function, or of the loop at FILE:LINE");

    @Override
    public Manual manual() {
        return new Manual(
                "report",
                "[OPTIONS] [DIR...]",
                "Merges the recorded runs and advises.",
                "DIR is a profile directory; the default is $ADVISE_DIR, or else .advise.",
                List.of(HOTSPOTS, THRESHOLD, Recorded.THREADS, FORMAT, REGION, Output.FILE),
                List.of("advise report --hotspots", "advise report --format html -o report.html"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        Arguments arguments = Arguments.parse(manual(), words);
        Format format = arguments.value(FORMAT).map(Format::named).orElse(Format.TEXT);
        Optional<String> region = arguments.value(REGION);
        if (region.isPresent() && !format.hasGraphs()) {
            throw new UsageError("--region picks a graph, so it needs --format dot, html or json");
        }
        OptionalDouble leastShare = leastShare(arguments);
        Request request = new Request(Recorded.threads(arguments), format.hasGraphs(), region);
        Survey survey = Recorded.in(arguments.operands(), shell).survey(request);
        if (region.isPresent() && survey.findings().overlaps().graphs().isEmpty()) {
            throw new Refusal("no function or loop '" + region.get()
                    + "' ran and has a graph; name a function, or a loop as FILE:LINE");
        }
        if (leastShare.isPresent()) {
            survey = survey.above(leastShare.getAsDouble());
        }
        String file = arguments.value(Output.FILE).orElse("-");
        Output.write(format.render(survey, file.equals("-") && Terminal.wantsColour(shell)), file, shell);
        return Advise.DONE;
    }

    /** From 0 to 1; present for hotspots only. */
    private static OptionalDouble leastShare(Arguments arguments) {
        if (!arguments.has(HOTSPOTS) && !arguments.has(THRESHOLD)) {
            return OptionalDouble.empty();
        }
        String percent = arguments.value(THRESHOLD).orElse(DEFAULT_THRESHOLD);
        if (percent.matches("(\\d+\\.?\\d*|\\.\\d+)%?")) {
            double share = Double.parseDouble(percent.replace("%", "")) / 100;
            if (share <= 1) {
                return OptionalDouble.of(share);
            }
        }
        throw new UsageError("--threshold takes a percentage from 0 to 100, such as 2.5, not '" + percent + "'");
    }
}
