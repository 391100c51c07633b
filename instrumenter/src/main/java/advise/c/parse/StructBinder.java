package advise.c.parse;

import advise.c.parse.CGrammarParser.MemberContext;
import advise.c.parse.CGrammarParser.MemberDeclaratorContext;
import advise.c.parse.CGrammarParser.StructSpecifierContext;
import advise.c.syntax.Aggregate;
import advise.c.syntax.Attribute;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Pragma;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.TokenRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import org.antlr.v4.runtime.ParserRuleContext;

/** Binds structures and unions: finds or declares the tag, and lists the members. */
final class StructBinder {
    private final Binder binder;

    StructBinder(Binder binder) {
        this.binder = binder;
    }

    /** Whether a structure, union or enumeration has the attribute after its keyword or after its closing brace. */
    static boolean hasPackedAttribute(ParserRuleContext specifier, ScannedText text) {
        return isPacked(text.attributesAfter(specifier.start.getTokenIndex()))
                || isPacked(text.attributesAfter(specifier.stop.getTokenIndex()));
    }

    private static boolean isPacked(List<Attribute> attributes) {
        for (Attribute attribute : attributes) {
            if (attribute.name().equals("packed")) {
                return true;
            }
        }
        return false;
    }

    CType bind(StructSpecifierContext context, List<Expression> sizes) {
        CType.Struct type = tagged(context);
        if (context.members() != null) {
            DeclaredAggregate owner = (DeclaredAggregate) type.definition();
            boolean packed = hasPackedAttribute(context, binder.text) || underPackPragma(context.stop.getTokenIndex());
            List<Aggregate.Field> fields = new ArrayList<>();
            for (MemberContext member : context.members().member()) {
                new Members(owner, packed, fields, sizes).add(member, binder);
            }
            owner.complete(fields);
        }
        return type;
    }

    private CType.Struct tagged(StructSpecifierContext context) {
        CType.Struct fresh =
                new CType.Struct(new DeclaredAggregate(context.start.getText().equals("union")), Qualifiers.NONE);
        if (context.name() == null) {
            return fresh;
        }
        String tag = context.name().start.getText();
        boolean declares = context.members() != null || standsAlone(context);
        CType known = declares ? binder.scopes.findTagHere(tag) : binder.scopes.findTag(tag);
        if (known instanceof CType.Struct struct) {
            return struct;
        }
        binder.scopes.declareTag(tag, fresh);
        return fresh;
    }

    /** {@code struct s;} hides an outer {@code struct s}. */
    private boolean standsAlone(StructSpecifierContext context) {
        int next = context.stop.getTokenIndex() + 1;
        return binder.token(next).text().equals(";");
    }

    private boolean underPackPragma(int token) {
        Deque<Boolean> saved = new ArrayDeque<>();
        boolean packing = false;
        for (Pragma pragma : binder.text.tokens().pragmasIn(new TokenRange(0, token))) {
            String text = pragma.text();
            if (!text.startsWith("pack")) {
                continue;
            }
            boolean pushes = text.contains("push");
            if (pushes) {
                saved.push(packing);
            }
            boolean inherited = text.contains("pop") ? !saved.isEmpty() && saved.pop() : pushes && packing;
            packing = inherited || text.matches(".*[(,] ?\\w*[1-9A-Z].*");
        }
        return packing;
    }

    /** The members of one definition so far. */
    private record Members(Aggregate owner, boolean packed, List<Aggregate.Field> fields, List<Expression> sizes) {
        void add(MemberContext member, Binder binder) {
            Specifiers specifiers = binder.specifiers.bind(member.specifiers());
            sizes.addAll(specifiers.sizes());
            if (member.memberDeclarator().isEmpty() && isAnonymous(member)) {
                add("", specifiers.type(), false, OptionalLong.empty(), specifiers.attributes());
            }
            for (MemberDeclaratorContext each : member.memberDeclarator()) {
                boolean bitField = each.operand() != null;
                OptionalLong width = bitField ? binder.constant(each.operand()) : OptionalLong.empty();
                if (each.declarator() == null) {
                    add("", specifiers.type(), true, width, specifiers.attributes());
                    continue;
                }
                DeclaratorBinder.Declared declared = binder.declarators.bind(specifiers, each.declarator());
                sizes.addAll(declared.sizes());
                List<Attribute> attributes = new ArrayList<>(declared.attributes());
                attributes.addAll(binder.text.attributesAfter(each.stop.getTokenIndex()));
                add(declared.name(), declared.type(), bitField, width, attributes);
            }
        }

        private void add(String name, CType type, boolean bitField, OptionalLong width, List<Attribute> attributes) {
            fields.add(new Aggregate.Field(
                    owner, fields.size(), name, type, bitField, width, packed || isPacked(attributes)));
        }

        private static boolean isAnonymous(MemberContext member) {
            return member.specifiers().typed() != null
                    && member.specifiers().typed().typeSpecifier(0) instanceof StructSpecifierContext struct
                    && struct.name() == null;
        }
    }
}
