package advise.jvm.lower;

import static advise.model.Unit.NONE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.SWAP;

import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** Lowers the instructions that only work on the operand stack. */
record Arithmetic(Body body) {
    private static final List<Type> NUMBERS = List.of(Type.I32, Type.I64, Type.F32, Type.F64);
    private static final List<Operator> ON_NUMBERS =
            List.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE, Operator.REMAINDER);
    private static final List<Operator> ON_BITS = List.of(
            Operator.SHIFT_LEFT,
            Operator.SHIFT_RIGHT,
            Operator.OTHER,
            Operator.BIT_AND,
            Operator.BIT_OR,
            Operator.BIT_XOR);

    /** The results of {@code I2L} and its kin. */
    private static final String CONVERSIONS = "JFDIFDIJDIJFBCS";

    private static final List<Operator> RELATIONS = List.of(
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.LESS,
            Operator.GREATER_EQUAL,
            Operator.GREATER,
            Operator.LESS_EQUAL);

    static boolean compares(int opcode) {
        return opcode >= LCMP && opcode <= DCMPG;
    }

    /** Takes the opcodes up to {@code LDC}. */
    void constant(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof LdcInsnNode load) {
            body.push(constant(load.cst));
        } else if (instruction instanceof IntInsnNode number) {
            body.push(Exprs.integer(number.operand));
        } else if (opcode >= LCONST_0) {
            int sort = opcode >= DCONST_0 ? 3 : opcode >= FCONST_0 ? 2 : 1;
            int zero = List.of(LCONST_0, FCONST_0, DCONST_0).get(sort - 1);
            body.push(new Expr.Constant(NUMBERS.get(sort), Integer.toString(opcode - zero)));
        } else if (opcode != NOP) {
            body.push(opcode == ACONST_NULL ? new Expr.Constant(Type.POINTER, "0") : Exprs.integer(opcode - ICONST_0));
        }
    }

    /** Text goes by a digest, which is short and fit for JSON. */
    private static Expr constant(Object value) {
        int sort = List.of(Integer.class, Long.class, Float.class, Double.class).indexOf(value.getClass());
        if (sort >= 0) {
            return new Expr.Constant(NUMBERS.get(sort), value.toString());
        }
        Type type = value instanceof ConstantDynamic dynamic ? Exprs.type(dynamic.getDescriptor()) : Type.POINTER;
        return new Expr.Constant(
                type, "#" + value.toString().length() + "#" + value.toString().hashCode());
    }

    /** Takes the opcodes from {@code POP} to {@code SWAP}. */
    void shuffle(int opcode) {
        if (opcode == POP || opcode == POP2) {
            popSlots(opcode - POP + 1).stream()
                    .map(Operand::expr)
                    .filter(Exprs::isTimely)
                    .forEach(body::evaluate);
            return;
        }
        // A read may stand twice, as in a[i] += x; a call may not, and nothing may move past one.
        boolean reorders = opcode != DUP && opcode != DUP2;
        if (reorders
                || body.stack.stream().skip(Math.max(0, body.stack.size() - 2)).anyMatch(Arithmetic::isCostly)) {
            body.spill(expr -> Exprs.isTimely(expr) || !expr.operands().isEmpty());
        }
        List<Operand> top = popSlots(opcode >= DUP2 && opcode != SWAP ? 2 : 1);
        List<Operand> below = popSlots(opcode == SWAP ? 1 : (opcode - DUP) % 3);
        body.stack.addAll(top);
        body.stack.addAll(below);
        body.stack.addAll(opcode == SWAP ? List.of() : top);
    }

    private static boolean isCostly(Operand value) {
        return Exprs.calls(value.expr()) || value.expr().walk().count() > 40;
    }

    private List<Operand> popSlots(int slots) {
        List<Operand> values = new ArrayList<>();
        for (int left = slots; left > 0; left -= values.get(0).slots()) {
            values.add(0, body.pop());
        }
        return values;
    }

    /** Takes the opcodes from {@code IADD} to {@code DCMPG}, but for {@code IINC}. */
    void compute(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        Expr right = body.pop().expr();
        if (opcode < INEG) {
            binary(NUMBERS.get((opcode - IADD) % 4), ON_NUMBERS.get((opcode - IADD) / 4), right);
        } else if (opcode < ISHL) {
            body.push(Exprs.operation(NUMBERS.get(opcode - INEG), Operator.NEGATE, right));
        } else if (opcode < IINC) {
            binary(NUMBERS.get((opcode - ISHL) % 2), ON_BITS.get((opcode - ISHL) / 2), right);
        } else if (opcode < LCMP) {
            body.push(Exprs.operation(Exprs.type(CONVERSIONS.substring(opcode - I2L)), Operator.CONVERT, right));
        } else {
            Expr order = Exprs.other(Type.I32, "compare", List.of(body.pop().expr(), right));
            body.push(new Operand(order, "", NONE, instruction));
        }
    }

    private void binary(Type type, Operator operator, Expr right) {
        body.push(Exprs.operation(type, operator, body.pop().expr(), right));
    }

    /** The condition under which a conditional jump is not taken, which is the one that the source has. */
    Expr fallsThrough(int opcode) {
        Operand top = body.pop();
        if (opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE) {
            Operator taken = RELATIONS.get((opcode - IF_ICMPEQ) % RELATIONS.size());
            return Exprs.operation(Type.I32, Exprs.opposite(taken), body.pop().expr(), top.expr());
        }
        Operator taken = RELATIONS.get(opcode >= IFNULL ? opcode - IFNULL : opcode - IFEQ);
        if (top.origin() != null && compares(top.origin().getOpcode())) {
            return afterComparison(top.origin().getOpcode(), top.expr().operands(), taken);
        }
        return switch (taken) {
            case EQUAL -> top.expr();
            case NOT_EQUAL -> Exprs.not(top.expr());
            default -> Exprs.operation(Type.I32, Exprs.opposite(taken), top.expr(), Exprs.integer(0));
        };
    }

    /** A comparison of floating values says which way a NaN goes, and so which relation was written. */
    private static Expr afterComparison(int opcode, List<Expr> parts, Operator taken) {
        boolean greater = taken == Operator.GREATER || taken == Operator.GREATER_EQUAL;
        boolean less = taken == Operator.LESS || taken == Operator.LESS_EQUAL;
        boolean takenIsWritten = (opcode == FCMPL || opcode == DCMPL) ? greater : (opcode != LCMP && less);
        Expr written =
                Exprs.operation(Type.I32, takenIsWritten ? taken : Exprs.opposite(taken), parts.get(1), parts.get(2));
        return takenIsWritten ? Exprs.not(written) : written;
    }
}
