package advise.findings;

import advise.model.Annotation;
import java.util.Optional;

/**
 * An annotation that would unlock something, if the user can vouch for it.
 *
 * @param subject the data of a KILL or a SCRATCH, else the function
 * @param text the annotation as it is written, such as {@code ADVISE_KILL(block);}
 * @param place the statement that it goes before, where that of the loop itself means the end of its body; or the function's name; for a contract, a call of the function
 * @param promise what the user vouches for, as a sentence
 * @param evidence what the runs showed, as a sentence
 * @param gain that of the loop once all its suggestions are followed, where it can be told
 */
public record Suggestion(
        Annotation.Kind kind,
        String subject,
        String text,
        Location place,
        String promise,
        String evidence,
        Optional<Gain> gain) {
    public static Suggestion commutative(String function, Location place, String evidence, Optional<Gain> gain) {
        Annotation.Kind kind = Annotation.Kind.COMMUTATIVE;
        return new Suggestion(
                kind,
                function,
                kind.macro(),
                place,
                "Calls of " + function + " may run in any order, one at a time.",
                evidence,
                gain);
    }
}
