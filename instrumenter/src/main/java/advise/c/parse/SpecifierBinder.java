package advise.c.parse;

import advise.c.parse.CGrammarParser.AtomicSpecifierContext;
import advise.c.parse.CGrammarParser.BasicSpecifierContext;
import advise.c.parse.CGrammarParser.BitIntSpecifierContext;
import advise.c.parse.CGrammarParser.EnumSpecifierContext;
import advise.c.parse.CGrammarParser.ModifierContext;
import advise.c.parse.CGrammarParser.SpecifiersContext;
import advise.c.parse.CGrammarParser.StructSpecifierContext;
import advise.c.parse.CGrammarParser.TypeSpecifierContext;
import advise.c.parse.CGrammarParser.TypedContext;
import advise.c.parse.CGrammarParser.TypeofSpecifierContext;
import advise.c.syntax.Attribute;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Symbol;
import advise.c.syntax.TypeName;
import advise.c.syntax.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Binds the specifiers in front of declarators: the base type, the storage class and the attributes among them. */
final class SpecifierBinder {
    private final Binder binder;

    SpecifierBinder(Binder binder) {
        this.binder = binder;
    }

    static List<ModifierContext> modifiers(SpecifiersContext specifiers) {
        List<ModifierContext> modifiers = new ArrayList<>(specifiers.modifier());
        if (specifiers.typed() != null) {
            modifiers.addAll(specifiers.typed().modifier());
        }
        return modifiers;
    }

    static Qualifiers qualifier(Token keyword) {
        return switch (keyword.getText()) {
            case "const", "__const", "__const__", "constexpr" -> Qualifiers.CONST;
            case "volatile", "__volatile", "__volatile__" -> Qualifiers.VOLATILE;
            case "restrict", "__restrict", "__restrict__" -> Qualifiers.RESTRICT;
            case "_Atomic" -> Qualifiers.ATOMIC;
            default -> Qualifiers.NONE;
        };
    }

    Specifiers bind(@Nullable SpecifiersContext context) {
        if (context == null) {
            return Specifiers.IMPLICIT_INT;
        }
        int first = context.start.getTokenIndex();
        List<Attribute> attributes = new ArrayList<>(binder.text.attributesUpTo(first, first));
        Map<String, Integer> keywords = new HashMap<>();
        Qualifiers qualifiers = Qualifiers.NONE;
        for (ModifierContext modifier : modifiers(context)) {
            keywords.put(standardSpelling(modifier.start), modifier.start.getTokenIndex());
            qualifiers = qualifiers.plus(qualifier(modifier.start));
            attributes.addAll(binder.text.attributesAfter(modifier.stop.getTokenIndex()));
        }
        List<Expression> sizes = new ArrayList<>();
        TypedContext typed = context.typed();
        CType type = typed == null ? Types.INT : base(typed, attributes, sizes);
        if (keywords.containsKey("_Complex")) {
            type = new CType.Complex(typed == null ? Types.DOUBLE : type, Qualifiers.NONE);
        }
        boolean inferred = typed == null
                ? keywords.containsKey("auto") && binder.dialect.has(Dialect.Trait.C23_KEYWORDS)
                : typed.start.getText().equals("__auto_type");
        return new Specifiers(type.plus(qualifiers), keywords, inferred, attributes, List.copyOf(sizes));
    }

    private static String standardSpelling(Token keyword) {
        return switch (keyword.getText()) {
            case "__inline", "__inline__" -> "inline";
            case "__complex", "__complex__" -> "_Complex";
            case "__thread", "thread_local" -> "_Thread_local";
            default -> keyword.getText();
        };
    }

    private CType base(TypedContext typed, List<Attribute> attributes, List<Expression> sizes) {
        if (typed.typedefName != null) {
            attributes.addAll(binder.text.attributesAfter(typed.typedefName.getTokenIndex()));
            return typedef(typed.typedefName);
        }
        List<String> words = new ArrayList<>();
        TypeSpecifierContext composite = null;
        for (TypeSpecifierContext specifier : typed.typeSpecifier()) {
            attributes.addAll(binder.text.attributesAfter(specifier.stop.getTokenIndex()));
            if (specifier instanceof BasicSpecifierContext) {
                words.add(specifier.start.getText());
            } else {
                composite = specifier;
            }
        }
        return composite == null ? BasicTypes.of(words, binder.dialect) : composite(composite, words, sizes);
    }

    CType typedef(Token name) {
        if (binder.scopes.find(name.getText()) instanceof Symbol.Typedef typedef) {
            return typedef.type();
        }
        throw new NotUnderstood(name.getTokenIndex(), "unknown type '" + name.getText() + "'");
    }

    private CType composite(TypeSpecifierContext specifier, List<String> words, List<Expression> sizes) {
        if (specifier instanceof StructSpecifierContext struct) {
            return binder.structs.bind(struct, sizes);
        } else if (specifier instanceof EnumSpecifierContext enumeration) {
            return binder.enums.bind(enumeration);
        } else if (specifier instanceof AtomicSpecifierContext atomic) {
            return named(binder.declarators.typeName(atomic.typeName()), sizes).plus(Qualifiers.ATOMIC);
        } else if (specifier instanceof TypeofSpecifierContext typeof) {
            CType type = typeof(typeof, sizes);
            return typeof.TypeofUnqual() == null ? type : type.unqualified();
        }
        OptionalLong bits = binder.constant(((BitIntSpecifierContext) specifier).operand());
        return bits.isEmpty()
                ? Types.UNKNOWN
                : new CType.Int(
                        CType.Rank.BIT_PRECISE,
                        (int) bits.getAsLong(),
                        !words.contains("unsigned"),
                        0,
                        Qualifiers.NONE);
    }

    private CType typeof(TypeofSpecifierContext typeof, List<Expression> sizes) {
        if (typeof.typeName() != null) {
            return named(binder.declarators.typeName(typeof.typeName()), sizes);
        }
        Expression operand = binder.expressions.bind(typeof.expression());
        if (operand.type().isVariablyModified()) {
            sizes.add(operand);
        }
        return operand.type();
    }

    private static CType named(TypeName name, List<Expression> sizes) {
        sizes.addAll(name.sizes());
        return name.type();
    }
}
