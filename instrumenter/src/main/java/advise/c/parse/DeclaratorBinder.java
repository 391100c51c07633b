package advise.c.parse;

import advise.c.parse.CGrammarParser.DeclaratorContext;
import advise.c.parse.CGrammarParser.LooseDeclaratorContext;
import advise.c.parse.CGrammarParser.LooseSuffixContext;
import advise.c.parse.CGrammarParser.NameContext;
import advise.c.parse.CGrammarParser.PointerContext;
import advise.c.parse.CGrammarParser.SuffixContext;
import advise.c.parse.CGrammarParser.TypeNameContext;
import advise.c.syntax.Attribute;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.TypeName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/**
 * Derives a declarator's type from the base type. A declarator reads inside out, so it is first flattened into steps in
 * the order in which they apply: at each level of parentheses the pointers, then the suffixes from right to left.
 */
final class DeclaratorBinder {
    /**
     * One bound declarator.
     *
     * @param name empty when there is none; {@code token} is then a token near it
     * @param attributes its own and those of the specifiers
     * @param parameters those of a function that it declares directly
     * @param bracketQualifiers those of {@code a[const]}, which go to the pointer that such a parameter becomes
     */
    record Declared(
            String name,
            int token,
            CType type,
            List<Expression> sizes,
            List<Attribute> attributes,
            FunctionBinder.@Nullable Parameters parameters,
            Qualifiers bracketQualifiers) {}

    private final Binder binder;

    DeclaratorBinder(Binder binder) {
        this.binder = binder;
    }

    Declared bind(Specifiers specifiers, DeclaratorContext declarator) {
        List<ParserRuleContext> steps = new ArrayList<>();
        NameContext name = null;
        for (DeclaratorContext level = declarator; level != null; level = level.declarator()) {
            addLevel(steps, level.pointer(), level.suffix());
            name = level.name();
        }
        return derive(specifiers, declarator, name, steps);
    }

    Declared bind(Specifiers specifiers, LooseDeclaratorContext declarator) {
        List<ParserRuleContext> steps = new ArrayList<>();
        NameContext name = null;
        for (LooseDeclaratorContext level = declarator; level != null; level = level.looseDeclarator()) {
            addLevel(steps, level.pointer(), level.looseSuffix());
            name = level.name();
        }
        return derive(specifiers, declarator, name, steps);
    }

    TypeName typeName(TypeNameContext context) {
        Specifiers specifiers = binder.specifiers.bind(context.specifiers());
        Declared declared = bind(specifiers, context.looseDeclarator());
        List<Expression> sizes = new ArrayList<>(specifiers.sizes());
        sizes.addAll(declared.sizes());
        TokenRange range = binder.rangeWithLeading(context);
        return new TypeName(
                new TokenRange(range.first(), binder.text.withTrailing(range.last())),
                declared.type(),
                List.copyOf(sizes));
    }

    private static void addLevel(
            List<ParserRuleContext> steps, List<PointerContext> pointers, List<? extends ParserRuleContext> suffixes) {
        steps.addAll(pointers);
        for (int index = suffixes.size() - 1; index >= 0; index--) {
            ParserRuleContext suffix = suffixes.get(index);
            steps.add(
                    suffix instanceof SuffixContext named && named.looseSuffix() != null
                            ? named.looseSuffix()
                            : suffix);
        }
    }

    private Declared derive(
            Specifiers specifiers, ParserRuleContext whole, @Nullable NameContext name, List<ParserRuleContext> steps) {
        binder.descend(steps.size(), whole);
        List<Attribute> attributes = attributes(specifiers, whole, name);
        CType type = withTypeAttributes(specifiers.type(), attributes);
        List<Expression> sizes = new ArrayList<>();
        FunctionBinder.Parameters parameters = null;
        Qualifiers bracketQualifiers = Qualifiers.NONE;
        for (ParserRuleContext step : steps) {
            parameters = null;
            if (step instanceof PointerContext pointer) {
                type = new CType.Pointer(type, qualifiers(pointer.Qualifier()));
            } else if (step instanceof LooseSuffixContext suffix && suffix.LeftBracket() != null) {
                type = array(type, suffix, sizes);
                bracketQualifiers = qualifiers(suffix.Qualifier());
            } else {
                parameters = binder.functions.parameters(step);
                type = parameters.functionReturning(type);
            }
        }
        binder.ascend(steps.size());
        if (sizes.size() > 1) {
            sizes.sort(Comparator.comparingInt(Expression::first));
        }
        return new Declared(
                name == null ? "" : name.start.getText(),
                (name == null ? whole.stop : name.start).getTokenIndex(),
                type,
                List.copyOf(sizes),
                attributes,
                parameters,
                bracketQualifiers);
    }

    /** Leaves out those inside suffixes, which belong to parameters. */
    private List<Attribute> attributes(Specifiers specifiers, ParserRuleContext whole, @Nullable NameContext name) {
        List<Attribute> attributes = new ArrayList<>(specifiers.attributes());
        int last = whole.stop.getTokenIndex();
        if (name != null) {
            int token = name.start.getTokenIndex();
            attributes.addAll(binder.text.attributesUpTo(whole.start.getTokenIndex(), token));
            if (token != last) {
                attributes.addAll(binder.text.attributesAfter(token));
            }
        }
        attributes.addAll(binder.text.attributesAfter(last));
        return attributes;
    }

    private CType withTypeAttributes(CType base, List<Attribute> attributes) {
        CType type = base;
        for (Attribute attribute : attributes) {
            if (type.isArithmetic()) {
                type = switch (attribute.name()) {
                    case "mode" ->
                        BasicTypes.withMode(
                                type,
                                Asides.plainName(
                                        binder.argument(attribute).get(0).getText()));
                    case "vector_size" -> vector(type, elementsIn(binder.constant(attribute), type));
                    case "ext_vector_type", "neon_vector_type" -> vector(type, binder.constant(attribute));
                    default -> type;
                };
            }
        }
        return type;
    }

    private static OptionalLong elementsIn(OptionalLong bytes, CType element) {
        OptionalLong each = Constants.sizeOf(element);
        return bytes.isPresent() && each.isPresent()
                ? OptionalLong.of(bytes.getAsLong() / each.getAsLong())
                : OptionalLong.empty();
    }

    private static CType vector(CType element, OptionalLong length) {
        return new CType.Vector(element.unqualified(), length, element.qualifiers());
    }

    private static Qualifiers qualifiers(List<TerminalNode> keywords) {
        Qualifiers qualifiers = Qualifiers.NONE;
        for (TerminalNode keyword : keywords) {
            qualifiers = qualifiers.plus(SpecifierBinder.qualifier(keyword.getSymbol()));
        }
        return qualifiers;
    }

    private CType array(CType element, LooseSuffixContext suffix, List<Expression> sizes) {
        if (suffix.operand() == null) {
            CType.Extent extent = suffix.star == null ? CType.Extent.UNSPECIFIED : CType.Extent.VARIABLE;
            return new CType.Array(element, extent, OptionalLong.empty());
        }
        Expression length = binder.expressions.bind(suffix.operand());
        if (binder.scopes.atFileScope() || isConstant(length)) {
            return new CType.Array(element, CType.Extent.FIXED, Constants.fold(length), Optional.of(length));
        }
        sizes.add(length);
        return new CType.Array(element, CType.Extent.VARIABLE, OptionalLong.empty(), Optional.of(length));
    }

    /** Judges by form, since a constant such as the size of a structure need not fold. */
    private static boolean isConstant(Expression expression) {
        if (expression instanceof Expression.Name name) {
            return name.symbol() instanceof Symbol.Enumerator;
        } else if (expression instanceof Expression.SizeOf size) {
            return size.alignment() || !size.measured().hasVariableSize();
        } else if (expression instanceof Expression.Call call) {
            return call.function()
                            .filter(callee -> Builtins.isBuiltin(callee.name()))
                            .isPresent()
                    && allConstant(call.arguments());
        }
        return !(expression instanceof Expression.StatementExpression
                        || expression instanceof Expression.Comma
                        || expression instanceof Expression.CompoundLiteral)
                && allConstant(expression.operands());
    }

    private static boolean allConstant(List<Expression> expressions) {
        for (Expression expression : expressions) {
            if (!isConstant(expression)) {
                return false;
            }
        }
        return true;
    }
}
