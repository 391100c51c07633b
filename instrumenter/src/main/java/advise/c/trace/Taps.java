package advise.c.trace;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.TokenRange;
import java.util.NavigableSet;

/**
 * The ways to run events beside an expression of one function without changing its type or its value.
 *
 * <p>The usual way is a statement expression, which needs no type to be written. It would end the life of a compound
 * literal within it, so around one a comma expression serves, with a further literal to hold the value.
 */
final class Taps {
    /** Text that is made from the name of the tapped value. */
    interface WithValue {
        String from(String value);
    }

    private static final String VALUE = "__advise_value";

    final Edits edits;

    private final NavigableSet<Integer> temporaries;
    private final StringBuilder declarations = new StringBuilder();
    private int count;

    Taps(Edits edits, NavigableSet<Integer> temporaries) {
        this.edits = edits;
        this.temporaries = temporaries;
    }

    /** A new variable at the top of the function. Without optimization, {@code register} spares gcc's stack. */
    String local(String type) {
        String name = "__advise_" + count++;
        declarations
                .append(type.contains("va_list") ? " " : " register ")
                .append(type)
                .append(' ')
                .append(name)
                .append(';');
        return name;
    }

    String declarations() {
        return declarations.toString();
    }

    /** Runs events before an expression. gcc would lift a comma's left side out of an operator around it. */
    void before(Expression expression, String events, boolean operand) {
        if (operand && !holdsTemporary(expression)) {
            edits.wrap(expression.range(), "({ " + events + "; ", "; })");
        } else {
            edits.wrap(expression.range(), "(" + events + ", ", ")");
        }
    }

    /** Runs events after an expression whose type and value do not matter. */
    void afterDiscarded(Expression expression, String events) {
        edits.wrap(expression.range(), "(", ", " + events + ")");
    }

    /** Runs events after an expression, which may be void. */
    void after(Expression expression, WithValue events) {
        if (expression.type() instanceof CType.VoidType) {
            afterDiscarded(expression, events.from("0"));
        } else {
            after(expression, events, value -> value);
        }
    }

    void after(Expression expression, WithValue events, WithValue result) {
        // The comma turns a bit-field or an atomic object into a plain value.
        tap(expression, "(void)0, (", events, result);
    }

    /** Runs events on the address of an lvalue, which stays one. */
    void atAddress(Expression lvalue, WithValue events) {
        tap(lvalue, "&(", events, address -> address);
        edits.wrap(lvalue.range(), "(*", ")");
    }

    /** The same for an lvalue that may be misaligned, which the compiler would forget behind a plain pointer. */
    void atPackedAddress(Expression lvalue, WithValue events) {
        tap(
                lvalue,
                "&(",
                events,
                address -> "(struct __attribute__((__packed__, __may_alias__)) { __typeof__(*" + address
                        + ") __advise_member; } *)" + address);
        edits.wrap(lvalue.range(), "(", "->__advise_member)");
    }

    /** Makes an assignment find its target before it evaluates its right side. */
    void targetFirst(Expression assignment) {
        if (!holdsTemporary(assignment)) {
            edits.wrap(assignment.operands().get(0).range(), "__auto_type __advise_lvalue = &(", "); *__advise_lvalue");
            edits.wrap(assignment.range(), "({ ", "; })");
        }
    }

    private void tap(Expression expression, String opening, WithValue events, WithValue result) {
        TokenRange range = expression.range();
        if (!holdsTemporary(expression)) {
            String rest = ")); " + events.from(VALUE) + "; " + result.from(VALUE) + "; })";
            edits.wrap(range, "({ register __auto_type " + VALUE + " = (" + opening, rest);
            return;
        }
        String type = "__typeof__(" + opening + edits.original(range) + "))";
        String holder = local("const void *");
        String value = "(*(" + type + " *)" + holder + ")";
        edits.wrap(
                range,
                "(" + holder + " = (" + type + "[1]){(" + opening,
                "))}, " + events.from(value) + ", " + result.from(value) + ")");
    }

    private boolean holdsTemporary(Expression expression) {
        return !temporaries.subSet(expression.first(), expression.last() + 1).isEmpty();
    }
}
