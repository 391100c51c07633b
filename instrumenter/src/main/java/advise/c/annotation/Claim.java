package advise.c.annotation;

import static advise.model.Unit.NONE;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Token;
import advise.c.syntax.Tokens;
import advise.model.Annotation;
import java.util.Map;
import java.util.Optional;

/** A KILL or a SCRATCH: a claim about the data that its operand leads to. */
public record Claim(Annotation.Kind kind, Expression.Call call, Expression operand) {
    private static final Map<String, Annotation.Kind> KINDS =
            Map.of("__advise_kill", Annotation.Kind.KILL, "__advise_scratch", Annotation.Kind.SCRATCH);

    /** The claim behind {@code __advise_kill(0 && ((void)(p), 0))}. */
    public static Optional<Claim> of(Expression.Call call) {
        Optional<Annotation.Kind> kind = call.function().map(function -> KINDS.get(function.name()));
        return kind.isPresent()
                        && call.arguments().size() == 1
                        && call.arguments().get(0) instanceof Expression.Binary never
                        && never.right().unwrapped() instanceof Expression.Comma comma
                        && comma.left() instanceof Expression.Cast cast
                        && cast.operand() instanceof Expression.Parenthesized operand
                ? Optional.of(new Claim(kind.get(), call, operand.inner()))
                : Optional.empty();
    }

    /** The kind of the claim that starts with this token. */
    public static Optional<Annotation.Kind> at(Token token) {
        return Optional.ofNullable(KINDS.get(token.text()));
    }

    public Written written(Tokens tokens) {
        String spelling = tokens.spelling(operand.range()).replaceAll("(?<=\\W) | (?=\\W)", "");
        return new Written(kind, call.first(), NONE, Tokens.readable(spelling));
    }

    public Optional<Fault> fault(boolean hasEffects) {
        if (!(operand.type().decayed() instanceof CType.Pointer pointer)
                || pointer.target() instanceof CType.Function) {
            return Optional.of(
                    Fault.of(kind, call.first(), "needs an array or a pointer to data; for a variable x, write &x"));
        }
        return hasEffects
                ? Optional.of(Fault.of(
                        kind, call.first(), "takes no call or assignment, which a plain compiler would not run"))
                : Optional.empty();
    }
}
