package advise.reports.sarif;

import advise.findings.Verdict;
import advise.reports.wording.Words;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/** The rules that results refer to. Their ids are a contract: rules are added, and never renamed. */
enum Rule {
    DOALL("A loop is parallel.", "Its iterations are independent once the listed variables are private."),
    REDUCTION("A loop is parallel with a reduction.", "Its iterations are independent, but for the listed reductions."),
    PIPELINE("A loop can be a pipeline.", "Its body splits into stages that can work on different iterations."),
    DOACROSS("A loop's iterations can overlap.", "Each iteration waits in one place for earlier ones."),
    SEQUENTIAL("A loop is sequential.", "Something is known to order its iterations."),
    UNDECIDED(
            "The runs cannot tell whether a loop is parallel.",
            "Nothing is known to block it, but some evidence is missing."),
    TASKS("Some code can run as tasks.", "The members of the group are all independent of each other."),
    BLOCKED_TASKS("Shared state orders what could be tasks.", "The code looks like a group of tasks, and is none."),
    SUGGESTED_ANNOTATION(
            "An annotation would unlock a loop.",
            "It is a promise for every input, which only the programmer can give."),
    FALSE_ANNOTATION(
            "An annotation is false or misplaced.",
            "A run contradicts it, or it stands where it means nothing. No advice rests on it.");

    private final String summary;
    private final String details;

    Rule(String summary, String details) {
        this.summary = summary;
        this.details = details;
    }

    /** A loop that never ran is no result. */
    static Optional<Rule> of(Verdict verdict) {
        return verdict == Verdict.NOT_RUN ? Optional.empty() : Optional.of(valueOf(verdict.name()));
    }

    String id() {
        return Words.of(this);
    }

    String level() {
        return this == FALSE_ANNOTATION ? "error" : "note";
    }

    void describe(ObjectNode node) {
        node.put("id", id());
        node.putObject("shortDescription").put("text", summary);
        node.putObject("fullDescription").put("text", summary + " " + details);
        node.putObject("help")
                .put("text", details + " 'advise explain FILE:LINE' shows the evidence and the next step.");
        node.putObject("defaultConfiguration").put("level", level());
    }
}
