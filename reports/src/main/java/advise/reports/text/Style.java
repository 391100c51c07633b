package advise.reports.text;

import advise.findings.Verdict;

/** How some text looks on a terminal. Colour only ever repeats what the words say. */
enum Style {
    PLAIN(""),
    STRONG("1"),
    FAINT("2"),
    GOOD("1;32"),
    PARTLY("1;34"),
    UNSURE("1;33"),
    BAD("1;31"),
    CODE("36"),
    WARNING("33");

    private final String attributes;

    Style(String attributes) {
        this.attributes = attributes;
    }

    /** Text in one style. */
    record Text(Style style, String text) {}

    Text on(String text) {
        return new Text(this, text);
    }

    String paint(String text) {
        return this == PLAIN || text.isBlank() ? text : "\033[" + attributes + "m" + text + "\033[0m";
    }

    static Style of(Verdict verdict) {
        return switch (verdict) {
            case DOALL, REDUCTION -> GOOD;
            case PIPELINE, DOACROSS -> PARTLY;
            case UNDECIDED -> UNSURE;
            case SEQUENTIAL -> BAD;
            case NOT_RUN -> FAINT;
        };
    }
}
