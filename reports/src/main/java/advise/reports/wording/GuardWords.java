package advise.reports.wording;

import advise.findings.Guard;
import advise.findings.Term;

/** Spells a run-time test for a reader, with its terms as in C. */
public final class GuardWords {
    private GuardWords() {}

    public static String of(Guard guard) {
        if (guard instanceof Guard.AtMost most) {
            return "`" + term(most.left()) + " <= " + term(most.right()) + "`";
        } else if (guard instanceof Guard.Disjoint disjoint) {
            return range(disjoint.one()) + " and " + range(disjoint.other()) + " are apart";
        } else if (guard instanceof Guard.Distinct distinct) {
            return "`" + term(distinct.value()) + "` differs" + forEach(distinct.count());
        } else if (guard instanceof Guard.Exclusive exclusive) {
            return range(exclusive.rows()) + " is apart from every " + range(exclusive.others())
                    + forEach(exclusive.count());
        }
        var separate = (Guard.Separate) guard;
        return range(separate.range()) + " is a range of its own" + forEach(separate.count());
    }

    private static String forEach(Term count) {
        return " for each # below `" + term(count) + "`";
    }

    private static String range(Guard.Range range) {
        return range.first().equals(range.last())
                ? "`" + term(range.first()) + "`"
                : "`" + term(range.first()) + " .. " + term(range.last()) + "`";
    }

    private static String term(Term term) {
        if (term instanceof Term.Literal literal) {
            return Long.toString(literal.value());
        } else if (term instanceof Term.Name name) {
            return name.name();
        } else if (term instanceof Term.Element element) {
            return operand(element.base()) + "[" + term(element.index()) + "]";
        } else if (term instanceof Term.Member member) {
            return member.base() instanceof Term.Element element
                            && element.index().equals(new Term.Literal(0))
                    ? operand(element.base()) + "->" + member.name()
                    : operand(member.base()) + "." + member.name();
        } else if (term instanceof Term.Binary binary) {
            return switch (binary.operation()) {
                case ADD -> term(binary.left()) + " + " + term(binary.right());
                case SUBTRACT -> term(binary.left()) + " - " + operand(binary.right());
                case MULTIPLY -> operand(binary.left()) + " * " + operand(binary.right());
                case DIVIDE -> operand(binary.left()) + " / " + operand(binary.right());
            };
        }
        return "#";
    }

    private static String operand(Term term) {
        return term instanceof Term.Binary ? "(" + term(term) + ")" : term(term);
    }
}
