package advise.c.lower;

import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TranslationUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Finds the variables that a loop assigns, whole or in part, though they are declared outside it. */
final class LoopStores {
    private final Set<Symbol> stored = new HashSet<>();
    /** A number for the code directly in one loop. What follows a label may be a loop too, and gets its own. */
    private final Map<Symbol, Integer> declaredIn = new HashMap<>();

    private int loop;
    private int loops;

    private LoopStores() {}

    static Set<Symbol> of(TranslationUnit syntax) {
        var stores = new LoopStores();
        syntax.functions().forEach(function -> {
            stores.loop = 0;
            stores.scan(function);
        });
        return stores.stored;
    }

    private void scan(Node node) {
        if (node instanceof Statement.Loop) {
            scanLoop(node);
            return;
        }
        if (node instanceof Statement.Label) {
            loop = ++loops;
        } else if (node instanceof Statement.Declarator declarator) {
            declaredIn.put(declarator.symbol(), loop);
        } else if (node instanceof Expression.Assignment || node instanceof Expression.IncDec) {
            store(((Expression) node).operands().get(0).unwrapped());
        }
        Trees.children(node).forEach(this::scan);
    }

    private void scanLoop(Node node) {
        Node start = node instanceof Statement.For counted ? counted.start() : null;
        if (start != null) {
            scan(start);
        }
        int outer = loop;
        loop = ++loops;
        Trees.children(node).stream().filter(child -> child != start).forEach(this::scan);
        loop = outer;
    }

    private void store(Expression target) {
        if (target instanceof Expression.Member member && !member.arrow()) {
            store(member.operand().unwrapped());
        } else if (target instanceof Expression.Name name && declaredIn.getOrDefault(name.symbol(), 0) != loop) {
            stored.add(name.symbol());
        }
    }
}
