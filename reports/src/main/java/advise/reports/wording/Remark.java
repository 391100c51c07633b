package advise.reports.wording;

/** One sentence or one line of code about a finding. Formats differ in where they put each kind, and how it looks. */
public record Remark(Kind kind, String text) {
    /** What the remark is about. */
    public enum Kind {
        /** A change without which the advice is wrong. */
        EDIT,
        /** A directive, which is to be copied as it is. */
        CODE,
        STAGE,
        /** How to overlap the code. */
        METHOD,
        EVIDENCE,
        ANNOTATION,
        NOTE,
        /** What the code looks like. */
        FORM,
        GAIN
    }
}
