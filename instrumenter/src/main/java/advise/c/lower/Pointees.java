package advise.c.lower;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Tokens;
import advise.c.syntax.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the type and the form of a pointer tell the runtime about the memory behind it. Results in words are C. */
record Pointees(Tokens tokens) {
    /** The size of the array or the member that the pointer names, if it names one. */
    Optional<String> namedSize(Expression pointer) {
        return named(pointer).map(object -> "(long)sizeof " + text(object));
    }

    /** Whether the pointer names a row of an array, or a member of one of its elements. */
    boolean namesPartOfElement(Expression pointer) {
        return named(pointer).filter(Pointees::isInElement).isPresent();
    }

    private static boolean isInElement(Expression object) {
        return object.unwrapped() instanceof Expression.Member member
                ? !member.arrow() && isInElement(member.operand())
                : !(object.unwrapped() instanceof Expression.Name);
    }

    private static Optional<Expression> named(Expression wrapped) {
        Expression pointer = wrapped.unwrapped();
        if (pointer instanceof Expression.Cast cast) {
            return named(cast.operand());
        }
        Optional<Expression> named = pointer instanceof Expression.AddressOf address
                ? Optional.of(address.operand().unwrapped())
                        .filter(object -> object instanceof Expression.Member || object instanceof Expression.Name)
                : Optional.of(pointer).filter(array -> array.type() instanceof CType.Array && !isTrailingArray(array));
        return named.filter(object -> object.type().isComplete() && !Trees.hasEffects(object));
    }

    /** An array of length 0 or 1 in a struct is the old way to write a flexible one. */
    private static boolean isTrailingArray(Expression array) {
        return array instanceof Expression.Member
                && ((CType.Array) array.type()).length().orElse(2) < 2;
    }

    String targetSize(Expression pointer) {
        CType target = target(pointer.type());
        return target.isComplete() && !target.hasVariableSize() && !(target instanceof CType.VoidType)
                ? "(long)sizeof *" + text(pointer)
                : "0l";
    }

    /** The pointer, or null if one on the way to it is: the plain program does not follow them here. */
    String guarded(Expression pointer) {
        List<String> tests = new ArrayList<>();
        Trees.forEach(pointer, node -> {
            boolean follows = node instanceof Expression.Dereference
                    || (node instanceof Expression.Member member && member.arrow());
            Optional<Expression> base = node instanceof Expression.Subscript element
                    ? Optional.of(element.base())
                    : follows ? Optional.of(((Expression.OnOperand) node).operand()) : Optional.empty();
            base.filter(followed -> followed.type() instanceof CType.Pointer)
                    .ifPresent(followed -> tests.add(0, text(followed) + " && "));
        });
        return "(" + String.join("", tests) + "1 ? (const volatile void *)" + text(pointer) + " : 0)";
    }

    /** The target of the pointer before any cast, unless that says nothing. */
    static CType target(Expression argument) {
        return argument.unwrapped() instanceof Expression.Cast cast
                        && cast.operand().type().decayed() instanceof CType.Pointer
                ? target(cast.operand())
                : target(argument.type());
    }

    private static CType target(CType pointer) {
        return pointer.decayed() instanceof CType.Pointer found ? found.target() : Types.VOID;
    }

    static boolean mayHoldPointers(CType type) {
        if (type instanceof CType.Array array) {
            return mayHoldPointers(array.element());
        }
        return (type instanceof CType.Struct struct && type.isComplete())
                ? struct.definition().fields().stream().anyMatch(field -> mayHoldPointers(field.type()))
                : !type.isArithmetic() && !(type instanceof CType.Vector);
    }

    static boolean mayHavePadding(CType type) {
        return type instanceof CType.Array array ? mayHavePadding(array.element()) : !type.isScalar();
    }

    private String text(Expression expression) {
        return "(" + tokens.spelling(expression.range()) + ")";
    }
}
