package advise.cli;

import static java.util.stream.Collectors.joining;

import advise.findings.Survey;
import advise.reports.html.HtmlReport;
import advise.reports.json.JsonReport;
import advise.reports.sarif.SarifReport;
import advise.reports.text.DotReport;
import advise.reports.text.TextReport;
import advise.toolchain.UsageError;
import java.util.Arrays;
import java.util.Locale;

/** The values of {@code --format}. */
enum Format {
    TEXT,
    JSON,
    HTML,
    SARIF,
    DOT;

    static Format named(String name) {
        return Arrays.stream(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new UsageError("there is no format '" + name + "'; use " + choices()));
    }

    static String choices() {
        return Arrays.stream(values())
                .map(format -> format.name().toLowerCase(Locale.ROOT))
                .collect(joining("|"));
    }

    boolean hasGraphs() {
        return this != TEXT && this != SARIF;
    }

    String render(Survey survey, boolean colour) {
        return switch (this) {
            case TEXT -> TextReport.render(survey.findings(), colour);
            case JSON -> JsonReport.render(survey);
            case HTML -> HtmlReport.render(survey);
            case SARIF -> SarifReport.render(survey);
            case DOT -> DotReport.render(survey.findings());
        };
    }
}
