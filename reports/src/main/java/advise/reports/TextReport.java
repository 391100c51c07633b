package advise.reports;

import advise.findings.Findings;

/** Renders findings. */
public final class TextReport {
    private TextReport() {}

    public static String render(Findings findings) {
        return "{\"runs\": " + findings.runs().size() + "}\n";
    }
}
