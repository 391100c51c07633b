package advise.annotate;

import advise.findings.LoopFinding;
import advise.findings.Suggestion;
import advise.model.Annotation;
import java.util.List;

/** A suggestion, and the loop that it is for. */
record Proposal(LoopFinding loop, Suggestion suggestion) {
    boolean isStatement() {
        return suggestion.kind() == Annotation.Kind.KILL || suggestion.kind() == Annotation.Kind.SCRATCH;
    }

    /** What the proposals of two loops have in common if they are one annotation. */
    List<Object> identity() {
        return List.of(suggestion.place(), suggestion.text(), isAtEnd());
    }

    boolean isAtEnd() {
        return suggestion.place().equals(loop.location());
    }
}
