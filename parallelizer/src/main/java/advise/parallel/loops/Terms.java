package advise.parallel.loops;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import advise.c.syntax.CType;
import advise.findings.Guard;
import advise.findings.Term;
import advise.parallel.draft.Scope;
import java.util.Map;

/**
 * Spells the terms of guards in C, with their arithmetic in {@code long}.
 *
 * @param number the name of the iteration's number
 */
record Terms(Scope scope, String number) {
    private static final Map<Term.Operation, String> SIGNS = Map.of(
            Term.Operation.ADD,
            " + ",
            Term.Operation.SUBTRACT,
            " - ",
            Term.Operation.MULTIPLY,
            " * ",
            Term.Operation.DIVIDE,
            " / ");

    String range(Guard.Range range) {
        return text(range.first()) + ", " + text(range.last());
    }

    String atMost(Term left, Term right) {
        return signed(left) + " <= " + signed(right);
    }

    String text(Term term) {
        if (term instanceof Term.Literal literal) {
            return Long.toString(literal.value());
        } else if (term instanceof Term.Name name) {
            return new String(name.name().getBytes(UTF_8), ISO_8859_1);
        } else if (term instanceof Term.Element element) {
            return postfix(element.base()) + "[" + text(element.index()) + "]";
        } else if (term instanceof Term.Member member) {
            return member.base() instanceof Term.Element element
                            && element.index().equals(new Term.Literal(0))
                    ? postfix(element.base()) + "->" + member.name()
                    : postfix(member.base()) + "." + member.name();
        } else if (term instanceof Term.Binary binary) {
            boolean product = isProduct(binary);
            String left = binary.left() instanceof Term.Binary inner && product && !isProduct(inner)
                    ? "(" + text(inner) + ")"
                    : signed(binary.left());
            String right = binary.right() instanceof Term.Binary inner && (product || !isProduct(inner))
                    ? "(" + text(inner) + ")"
                    : signed(binary.right());
            boolean wide = isLong(binary.left()) || isLong(binary.right());
            return (wide ? "" : "(long)") + left + SIGNS.get(binary.operation()) + right;
        }
        return number;
    }

    private String postfix(Term base) {
        return base instanceof Term.Binary ? "(" + text(base) + ")" : text(base);
    }

    /** As an operand of a signed type. A macro may be any expression. */
    private String signed(Term term) {
        if (!needsCast(term)) {
            return text(term);
        }
        return "(long)"
                + (term instanceof Term.Name name && scope.lookup(name.name()).isEmpty()
                        ? "(" + text(term) + ")"
                        : text(term));
    }

    private boolean needsCast(Term term) {
        return term instanceof Term.Name name
                ? scope.lookup(name.name())
                        .filter(variable -> variable.type() instanceof CType.Int type && type.signed())
                        .isEmpty()
                : term instanceof Term.Element || term instanceof Term.Member;
    }

    private boolean isLong(Term term) {
        return term instanceof Term.Binary || term instanceof Term.Iteration || needsCast(term);
    }

    private static boolean isProduct(Term.Binary binary) {
        return binary.operation() == Term.Operation.MULTIPLY || binary.operation() == Term.Operation.DIVIDE;
    }
}
