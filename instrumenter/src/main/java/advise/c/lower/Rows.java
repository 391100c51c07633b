package advise.c.lower;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.library.Effect;
import advise.library.LibraryFunction;
import advise.library.Operand;
import java.util.List;
import java.util.Optional;

/** Questions about the rows of the library table. */
public final class Rows {
    private Rows() {}

    public static boolean isPure(LibraryFunction row) {
        return row.effects().size() == 1 || row.name().equals("__builtin_unreachable");
    }

    /** Whether a call does no more than compute, read, write and allocate. */
    public static boolean staysInside(LibraryFunction row) {
        return isPure(row)
                || row.effects().stream()
                        .noneMatch(effect -> effect instanceof Effect.Flag
                                || effect instanceof Effect.State
                                || effect instanceof Effect.Callback);
    }

    /** The address that an effect touches, allocates or frees. */
    static Optional<Operand> address(Effect effect) {
        if (effect instanceof Effect.Read read) {
            return Optional.of(read.address());
        } else if (effect instanceof Effect.Write write) {
            return Optional.of(write.address());
        } else if (effect instanceof Effect.Free free) {
            return Optional.of(free.address());
        }
        return effect instanceof Effect.Move move ? Optional.of(move.from()) : Optional.empty();
    }

    /** Whether the call has the arguments that the row speaks of, with a pointer wherever the row follows one. */
    static boolean fits(LibraryFunction row, Expression.Call call) {
        return row.accepts(call.arguments().size())
                && row.effects().stream()
                        .flatMap(effect -> address(effect).stream())
                        .flatMapToInt(address -> address.root().stream())
                        .allMatch(index -> isPointer(call, index));
    }

    /** Whether the function receives this argument as a pointer. */
    public static boolean isPointer(Expression.Call call, int index) {
        List<CType> parameters = call.function().orElseThrow().type().parameters();
        Expression argument = call.arguments().get(index);
        return argument.type().decayed() instanceof CType.Pointer
                || (index < parameters.size() && parameters.get(index) instanceof CType.Pointer);
    }
}
