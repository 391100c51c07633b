package advise.c.annotation;

import advise.model.Annotation;

/** Why the annotation at a token is ignored. */
public record Fault(int token, String message) {
    static Fault of(Annotation.Kind kind, int token, String problem) {
        return new Fault(token, kind.macro() + " " + problem);
    }
}
