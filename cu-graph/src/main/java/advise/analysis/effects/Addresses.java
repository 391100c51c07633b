package advise.analysis.effects;

import advise.flow.Expressions;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import advise.model.Unit;

/** What an address is computed from. */
public final class Addresses {
    private Addresses() {}

    /** The pointer from which the address is only some steps, members or casts away. It points into the same object. */
    public static Expr origin(Expr address) {
        boolean derived = address instanceof Expr.Element
                || address instanceof Expr.Member
                || (Expressions.is(address, Operator.CONVERT)
                        && address.type() == Type.POINTER
                        && address.operands().get(0).type() == Type.POINTER);
        return derived ? origin(address.operands().get(0)) : address;
    }

    /** The variable that the name of the data starts from, or {@link Unit#NONE}. */
    public static int rootVariable(Expr address) {
        Expr origin = origin(address);
        if (origin instanceof Expr.Memory memory) {
            return rootVariable(memory.address());
        }
        return origin instanceof Expr.AddressOf named ? named.variable() : Expressions.variable(origin);
    }
}
