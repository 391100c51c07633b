package advise.c.lower;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.model.Site;
import java.util.Optional;

/**
 * The data that an access touches, as the source names it.
 *
 * @param root the variable that the name starts from
 * @param inert whether no write to the data can be traced: a string literal, a constant, a part of a function's result
 */
public record Naming(String name, Optional<Symbol.Variable> root, Site.Shape shape, boolean inert) {

    static Naming of(Symbol.Variable variable) {
        Qualifiers qualifiers = variable.type().qualifiers();
        // Another file may well define as writable what this one declares const.
        boolean constant = variable.storage() != Symbol.Storage.AUTOMATIC
                && (variable.isDefined() || variable.isSystem())
                && qualifiers.isConst()
                && !qualifiers.isVolatile();
        return new Naming(variable.name(), Optional.of(variable), Site.Shape.WHOLE, constant);
    }

    /** What the sites of an lvalue are called. */
    public static String nameOf(Expression lvalue) {
        return Tokens.readable(ofObject(lvalue).name);
    }

    /** The object that an expression designates. */
    static Naming ofObject(Expression wrapped) {
        Expression expression = wrapped.unwrapped();
        if (expression instanceof Expression.Name name && name.symbol() instanceof Symbol.Variable variable) {
            return of(variable);
        } else if (expression instanceof Expression.Subscript element) {
            return element.base().type() instanceof CType.Vector
                    ? ofObject(element.base()).element()
                    : ofPointee(element.base());
        } else if (expression instanceof Expression.Dereference target) {
            return ofPointee(target.operand());
        } else if (expression instanceof Expression.Member member) {
            return ofMember(member);
        } else if (expression instanceof Expression.ComplexPart part) {
            return ofObject(part.operand()).member("");
        } else if (expression instanceof Expression.CompoundLiteral) {
            return unrooted("(compound literal)", Site.Shape.WHOLE, false);
        }
        return unrooted(valueName(expression), Site.Shape.WHOLE, true);
    }

    /** The memory that a pointer, or an array in its place, leads to. */
    static Naming ofPointee(Expression wrapped) {
        Expression pointer = wrapped.unwrapped();
        if (pointer.type() instanceof CType.Array) {
            return ofObject(pointer).element();
        } else if (pointer instanceof Expression.AddressOf address) {
            return ofObject(address.operand());
        } else if (pointer instanceof Expression.Cast || pointer instanceof Expression.IncDec) {
            return ofPointee(pointer.operands().get(pointer.operands().size() - 1));
        } else if (pointer instanceof Expression.Infix infix) {
            boolean right = infix instanceof Expression.Comma
                    || (infix instanceof Expression.Binary && !isPointer(infix.left()) && isPointer(infix.right()));
            return ofPointee(right ? infix.right() : infix.left());
        } else if (pointer instanceof Expression.Conditional choice) {
            return ofPointee(choice.then().orElse(choice.condition())).or(ofPointee(choice.otherwise()));
        }
        Naming holder = ofObject(pointer);
        return new Naming(holder.name, holder.root, Site.Shape.INDIRECT, false);
    }

    /** Memory that has no name in the source. */
    static Naming behind(String name) {
        return unrooted(name, Site.Shape.INDIRECT, false);
    }

    /** The memory that a pointer stored in this data leads to. */
    Naming followed() {
        return new Naming(name, root, Site.Shape.INDIRECT, false);
    }

    private static Naming ofMember(Expression.Member member) {
        Naming owner = member.arrow() ? ofPointee(member.operand()) : ofObject(member.operand());
        boolean arrow = member.arrow()
                ? owner.shape == Site.Shape.INDIRECT
                : member.operand().unwrapped() instanceof Expression.Dereference && owner.shape == Site.Shape.INDIRECT;
        return owner.member((arrow ? "->" : ".") + member.field().name());
    }

    private static String valueName(Expression value) {
        if (value instanceof Expression.Call call) {
            String function = call.function().map(Symbol::name).orElseGet(() -> ofPointee(call.callee()).name);
            return function.equals("__errno_location") ? "errno" : function + "()";
        }
        return value instanceof Expression.Name name ? name.symbol().name() : "(expression)";
    }

    private static boolean isPointer(Expression expression) {
        return expression.type().decayed() instanceof CType.Pointer;
    }

    private static Naming unrooted(String name, Site.Shape shape, boolean inert) {
        return new Naming(name, Optional.empty(), shape, inert);
    }

    private Naming element() {
        return new Naming(name, root, shape == Site.Shape.WHOLE ? Site.Shape.ELEMENT : shape, inert);
    }

    private Naming member(String suffix) {
        return new Naming(name + suffix, root, shape == Site.Shape.INDIRECT ? shape : Site.Shape.MEMBER, inert);
    }

    private Naming or(Naming other) {
        return equals(other)
                ? this
                : unrooted(root.isPresent() ? name : other.name, Site.Shape.INDIRECT, inert && other.inert);
    }
}
