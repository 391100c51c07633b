package advise.c.annotation;

import advise.model.Annotation;

/**
 * An annotation at its token.
 *
 * @param argument as in {@link Annotation}, like the text
 */
public record Written(Annotation.Kind kind, int token, int argument, String text) {}
