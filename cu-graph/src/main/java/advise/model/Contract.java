package advise.model;

import java.util.List;
import java.util.Optional;

/**
 * The annotations on one function and on its parameters. What they leave open may happen: a pointer without any is
 * read, written and kept.
 *
 * @param external whether functions of this name in other units are the same one
 */
public record Contract(boolean external, List<Annotation> annotations) {
    public Optional<Annotation> find(Annotation.Kind kind) {
        return annotations.stream()
                .filter(annotation -> annotation.kind() == kind)
                .findFirst();
    }

    public boolean has(Annotation.Kind kind) {
        return find(kind).isPresent();
    }

    public boolean has(Annotation.Kind kind, int argument) {
        return annotations.stream()
                .anyMatch(annotation -> annotation.kind() == kind && annotation.argument() == argument);
    }

    /** Whether a call may read what the memory behind an argument held before it. */
    public boolean reads(int argument) {
        return !has(Annotation.Kind.KILLS, argument)
                && (has(Annotation.Kind.REF, argument) || !has(Annotation.Kind.MOD, argument));
    }

    public boolean writes(int argument) {
        return has(Annotation.Kind.MOD, argument)
                || has(Annotation.Kind.KILLS, argument)
                || !has(Annotation.Kind.REF, argument);
    }

    public boolean captures(int argument) {
        return !has(Annotation.Kind.NOCAPTURE, argument);
    }
}
