package advise.jvm.lower;

import static advise.model.Unit.NONE;

import advise.model.Expr;
import advise.model.Type;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * A value on the operand stack.
 *
 * @param name how the source might write it, without subscripts
 * @param root the variable that the name starts from, or {@link Unit#NONE}
 * @param origin the instruction that made it, where that matters: an allocation or a comparison
 */
record Operand(Expr expr, String name, int root, @Nullable AbstractInsnNode origin) {

    static Operand of(Expr expr) {
        return new Operand(expr, "(expression)", NONE, null);
    }

    Operand as(Expr other) {
        return new Operand(other, name, root, origin);
    }

    int slots() {
        return expr.type() == Type.I64 || expr.type() == Type.F64 ? 2 : 1;
    }

    boolean madeBy(int opcode) {
        return origin != null && origin.getOpcode() == opcode;
    }

    /** The name of a member, which the source writes alone where the owner is {@code this} or an outer instance. */
    String member(String member) {
        if (member.startsWith("this$")) {
            return "this";
        }
        String written = member.startsWith("val$") ? member.substring("val$".length()) : member;
        return name.equals("this") ? written : name + "." + written;
    }
}
