package advise.cli;

import advise.findings.Findings;
import advise.reports.JsonReport;
import advise.reports.TextReport;
import advise.toolchain.UsageError;
import java.util.Arrays;

/** The values of {@code --format}. */
enum Format {
    TEXT,
    JSON;

    static Format named(String name) {
        return Arrays.stream(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new UsageError("there is no format '" + name + "'; use text or json"));
    }

    String render(Findings findings) {
        return switch (this) {
            case TEXT -> TextReport.render(findings);
            case JSON -> JsonReport.render(findings);
        };
    }
}
