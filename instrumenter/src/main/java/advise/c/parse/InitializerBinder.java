package advise.c.parse;

import advise.c.parse.CGrammarParser.BracedContext;
import advise.c.parse.CGrammarParser.BracedItemContext;
import advise.c.parse.CGrammarParser.DesignatorContext;
import advise.c.parse.CGrammarParser.InitializerContext;
import advise.c.parse.CGrammarParser.OperandContext;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Initializer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Binds initializers, and finds the length that one gives to an array declared with {@code []}. */
final class InitializerBinder {
    /** An initializer, and the type of its object once it is known. */
    record Bound<T extends Initializer>(T initializer, CType type) {}

    private final Binder binder;

    InitializerBinder(Binder binder) {
        this.binder = binder;
    }

    /** Whether there is an initializer other than {@code {}}. */
    static boolean hasItems(@Nullable InitializerContext context) {
        return context != null && (context.braced() == null || context.braced().bracedItem(0) != null);
    }

    Bound<Initializer> bind(InitializerContext context, CType type) {
        if (context.braced() != null) {
            Bound<Initializer.Braced> bound = bind(context.braced(), type);
            return new Bound<>(bound.initializer(), bound.type());
        }
        Expression value = binder.expressions.bind(context.operand());
        return new Bound<>(value, lacksLength(type) ? withLength(type, lengthOf(value)) : type);
    }

    Bound<Initializer.Braced> bind(BracedContext context, CType type) {
        Initializer.Braced braced = braced(context);
        if (!lacksLength(type)) {
            return new Bound<>(braced, type);
        }
        return new Bound<>(braced, withLength(type, count(context, braced, ((CType.Array) type).element())));
    }

    private Initializer.Braced braced(BracedContext context) {
        binder.descend(1, context);
        List<Initializer> items = new ArrayList<>();
        for (BracedItemContext item : context.bracedItem()) {
            items.add(item(item));
        }
        binder.ascend(1);
        return new Initializer.Braced(Binder.range(context), List.copyOf(items));
    }

    private Initializer item(BracedItemContext item) {
        if (item.number != null) {
            return Numbers.literal(Binder.range(item), item.number.getText());
        }
        InitializerContext value = item.initializer();
        return value.braced() == null ? binder.expressions.bind(value.operand()) : braced(value.braced());
    }

    private static boolean lacksLength(CType type) {
        return type instanceof CType.Array array && array.extent() == CType.Extent.UNSPECIFIED;
    }

    private static CType withLength(CType type, OptionalLong length) {
        return new CType.Array(((CType.Array) type).element(), CType.Extent.FIXED, length);
    }

    private static OptionalLong lengthOf(Expression value) {
        return value.type() instanceof CType.Array array ? array.length() : OptionalLong.empty();
    }

    /** Gives up where braces are left out, since an item is then only part of an element. */
    private OptionalLong count(BracedContext context, Initializer.Braced braced, CType element) {
        List<BracedItemContext> items = context.bracedItem();
        long next = 0;
        long length = 0;
        for (int index = 0; index < items.size(); index++) {
            Initializer item = braced.items().get(index);
            if (element.isInteger()
                    && item instanceof Expression value
                    && value.unwrapped() instanceof Expression.StringLiteral) {
                return items.size() == 1 ? lengthOf(value) : OptionalLong.empty();
            }
            List<DesignatorContext> designators = items.get(index).designator();
            OptionalLong position = designators.isEmpty() ? OptionalLong.of(next) : lastIndex(designators.get(0));
            boolean nextIsDesignated =
                    index + 1 == items.size() || items.get(index + 1).designator(0) != null;
            if (position.isEmpty() || !(nextIsDesignated || (designators.size() < 2 && fills(item, element)))) {
                return OptionalLong.empty();
            }
            next = position.getAsLong() + 1;
            length = Math.max(length, next);
        }
        return OptionalLong.of(length);
    }

    private OptionalLong lastIndex(DesignatorContext designator) {
        List<OperandContext> bounds = designator.operand();
        return bounds.isEmpty() ? OptionalLong.empty() : binder.constant(bounds.get(bounds.size() - 1));
    }

    private static boolean fills(Initializer item, CType element) {
        if (!(item instanceof Expression value) || element.isScalar()) {
            return true;
        }
        return element instanceof CType.Array array
                ? array.element().isInteger() && value.type() instanceof CType.Array
                : Compatibility.same(value.type().unqualified(), element.unqualified());
    }
}
