package advise.reports;

import advise.findings.Findings;

/** Renders findings. */
public final class JsonReport {
    private JsonReport() {}

    public static String render(Findings findings) {
        return "{\"runs\": " + findings.runs().size() + "}\n";
    }
}
