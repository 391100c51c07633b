package advise.jvm.lower;

import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A local variable of a class such as {@code Integer} is the number itself in the model, and is boxed where it is read.
 * Boxing and unboxing cancel out, so the rules see {@code total += x} as it was written.
 */
final class Boxes {
    private static final Map<String, String> PRIMITIVES = Map.of(
            "Ljava/lang/Integer;", "I", "Ljava/lang/Long;", "J", "Ljava/lang/Float;", "F", "Ljava/lang/Double;", "D");

    private Boxes() {}

    static Optional<Type> contentOf(String descriptor) {
        return Optional.ofNullable(PRIMITIVES.get(descriptor)).map(Exprs::type);
    }

    /** The value of a call that only boxes or unboxes. */
    static Optional<Expr> lower(MethodInsnNode call, List<Operand> operands) {
        String box = "L" + call.owner + ";";
        String primitive = PRIMITIVES.get(box);
        if (primitive != null && call.name.equals("valueOf") && call.desc.equals("(" + primitive + ")" + box)) {
            return Optional.of(box(operands.get(0).expr()));
        }
        return primitive != null && call.name.endsWith("Value") && call.desc.equals("()" + primitive)
                ? Optional.of(unbox(Exprs.type(primitive), operands.get(0).expr()))
                : Optional.empty();
    }

    static Expr box(Expr number) {
        return Exprs.other(Type.POINTER, "box", List.of(number));
    }

    static Expr unbox(Type type, Expr object) {
        boolean boxed = object instanceof Expr.Operation operation
                && operation.operator() == Operator.OTHER
                && operation.operands().get(0).equals(Exprs.label("box"))
                && operation.operands().get(1).type() == type;
        return boxed ? object.operands().get(1) : Exprs.other(type, "unbox", List.of(object));
    }
}
