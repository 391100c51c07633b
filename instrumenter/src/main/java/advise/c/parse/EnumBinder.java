package advise.c.parse;

import advise.c.parse.CGrammarParser.EnumBaseContext;
import advise.c.parse.CGrammarParser.EnumSpecifierContext;
import advise.c.parse.CGrammarParser.EnumeratorContext;
import advise.c.syntax.CType;
import advise.c.syntax.CType.Rank;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Symbol;
import advise.c.syntax.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Binds enumerations: declares the constants, and picks the integer type as gcc and clang do. */
final class EnumBinder {
    private final Binder binder;
    private int count;

    EnumBinder(Binder binder) {
        this.binder = binder;
    }

    CType bind(EnumSpecifierContext context) {
        String tag = context.name() == null ? "" : context.name().start.getText();
        CType known = context.enumerators() == null ? binder.scopes.findTag(tag) : binder.scopes.findTagHere(tag);
        if (known != null && context.enumerators() == null) {
            return known;
        }
        int identity = known instanceof CType.Int earlier ? earlier.enumeration() : ++count;
        List<Symbol.Enumerator> constants = context.enumerators() == null
                ? List.of()
                : constants(context.enumerators().enumerator());
        boolean fixed = context.enumBase() != null;
        CType base = fixed
                ? fixedBase(context.enumBase())
                : smallestBase(constants, StructBinder.hasPackedAttribute(context, binder.text));
        CType type = base instanceof CType.Int integer
                ? new CType.Int(integer.rank(), integer.bits(), integer.signed(), identity, Qualifiers.NONE)
                : base;
        for (Symbol.Enumerator constant : constants) {
            if (fixed || !Compatibility.same(constant.type(), Types.INT)) {
                binder.scopes.declare(new Symbol.Enumerator(
                        constant.name(), constant.token(), type, constant.value(), constant.base()));
            }
        }
        if (!tag.isEmpty()) {
            binder.scopes.declareTag(tag, type);
        }
        return type;
    }

    private List<Symbol.Enumerator> constants(List<EnumeratorContext> enumerators) {
        List<Symbol.Enumerator> constants = new ArrayList<>();
        OptionalLong next = OptionalLong.of(0);
        CType written = Types.LONG;
        Optional<Expression> base = Optional.empty();
        for (EnumeratorContext enumerator : enumerators) {
            OptionalLong value = next;
            if (enumerator.operand() != null) {
                Expression expression = binder.expressions.bind(enumerator.operand());
                value = Constants.fold(expression);
                written = expression.type();
                base = Optional.of(expression);
            }
            Token name = enumerator.start;
            Symbol.Enumerator constant = new Symbol.Enumerator(
                    name.getText(), name.getTokenIndex(), provisionalType(value.orElse(0), written), value, base);
            binder.scopes.declare(constant);
            constants.add(constant);
            next = value.isPresent() ? OptionalLong.of(value.getAsLong() + 1) : value;
        }
        return constants;
    }

    /** A constant's type until the closing brace: {@code int} when it fits. */
    private static CType provisionalType(long value, CType written) {
        boolean unsigned = written instanceof CType.Int integer && !integer.signed();
        if (value == (int) value && !(unsigned && value < 0)) {
            return Types.INT;
        }
        return unsigned ? written : Types.LONG;
    }

    private CType fixedBase(EnumBaseContext base) {
        if (base.BasicType().isEmpty()) {
            return binder.specifiers.typedef(base.stop);
        }
        return BasicTypes.of(
                base.BasicType().stream().map(TerminalNode::getText).toList(), binder.dialect);
    }

    private static CType smallestBase(List<Symbol.Enumerator> constants, boolean packed) {
        boolean signed = false;
        int magnitudeBits = 0;
        for (Symbol.Enumerator constant : constants) {
            long value = constant.value().orElse(0);
            boolean negative = value < 0 && constant.type() instanceof CType.Int type && type.signed();
            signed |= negative;
            magnitudeBits = Math.max(magnitudeBits, Long.SIZE - Long.numberOfLeadingZeros(negative ? ~value : value));
        }
        for (Rank rank : packed ? List.of(Rank.CHAR, Rank.SHORT, Rank.INT) : List.of(Rank.INT)) {
            CType.Int type = CType.Int.of(rank, signed);
            if (magnitudeBits + (signed ? 1 : 0) <= type.bits()) {
                return type;
            }
        }
        return CType.Int.of(Rank.LONG, signed);
    }
}
