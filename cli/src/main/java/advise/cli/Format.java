package advise.cli;

import advise.findings.Findings;
import advise.reports.DotReport;
import advise.reports.JsonReport;
import advise.reports.TextReport;
import advise.toolchain.UsageError;
import java.util.Arrays;

/** The values of {@code --format}. */
enum Format {
    TEXT,
    JSON,
    DOT;

    static Format named(String name) {
        return Arrays.stream(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new UsageError("there is no format '" + name + "'; use text, json or dot"));
    }

    String render(Findings findings) {
        return switch (this) {
            case TEXT -> TextReport.render(findings);
            case JSON -> JsonReport.render(findings);
            case DOT -> DotReport.render(findings);
        };
    }
}
