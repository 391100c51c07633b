package advise.c.trace.walks;

import advise.c.lower.Trees;
import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the iterations of an innermost loop assign, and so which loads they cannot affect. */
final class Changes {
    private final Set<Symbol> inMemory = new HashSet<>();
    private final Map<Symbol, List<Node>> byVariable = new HashMap<>();
    private final List<Expression> stores = new ArrayList<>();
    private final boolean strictAliasing;

    /** @param traced the lvalues of all accesses to memory in the loop */
    Changes(Statement.Loop loop, List<Expression> traced, boolean strictAliasing) {
        this.strictAliasing = strictAliasing;
        traced.forEach(lvalue -> variableOf(lvalue).ifPresent(inMemory::add));
        int start = loop instanceof Statement.For counted ? counted.start().last() : loop.keyword();
        Trees.all(loop, Node.class).filter(node -> node.first() > start).forEach(this::note);
    }

    private void note(Node node) {
        if (node instanceof Statement.Declarator declarator) {
            byVariable
                    .computeIfAbsent(declarator.symbol(), key -> new ArrayList<>())
                    .add(node);
        } else if (node instanceof Expression.Assignment || node instanceof Expression.IncDec) {
            Expression target = ((Expression) node).operands().get(0);
            Optional<Symbol.Variable> variable = variableOf(target);
            variable.ifPresent(named ->
                    byVariable.computeIfAbsent(named, key -> new ArrayList<>()).add(node));
            if (variable.filter(this::isRegister).isEmpty()) {
                stores.add(target);
            }
        }
    }

    /** Whether only its own assignments can change it. */
    boolean isRegister(Symbol.Variable variable) {
        return !inMemory.contains(variable);
    }

    /** Its declarators, assignments and increments. */
    List<Node> of(Symbol.Variable variable) {
        return byVariable.getOrDefault(variable, List.of());
    }

    boolean mayAffect(Expression load) {
        Optional<Symbol.Variable> variable = variableOf(load);
        if (load.type().qualifiers().isVolatile()
                || load.type().qualifiers().isAtomic()
                || variable.filter(named -> !of(named).isEmpty()).isPresent()) {
            return true;
        }
        return variable.filter(this::isRegister).isEmpty()
                && stores.stream().anyMatch(store -> mayOverlap(load, store));
    }

    private boolean mayOverlap(Expression load, Expression store) {
        if (hasOneName(load) && hasOneName(store)) {
            return false;
        }
        Optional<Class<?>> read = kindOf(load);
        Optional<Class<?>> written = kindOf(store);
        return !strictAliasing || read.isEmpty() || written.isEmpty() || read.equals(written);
    }

    /** Whether it is part of a variable, which no other name stands for. */
    private static boolean hasOneName(Expression lvalue) {
        return variableOf(lvalue)
                .filter(named -> named.alias().isEmpty() && named.asmLabel().isEmpty())
                .isPresent();
    }

    /** C does not let integers, floating values and pointers overwrite each other, but for bytes and in unions. */
    private static Optional<Class<?>> kindOf(Expression lvalue) {
        CType type = lvalue.type();
        boolean plain = type instanceof CType.Floating
                || type instanceof CType.Pointer
                || (type instanceof CType.Int integer && integer.bits() > Byte.SIZE);
        boolean inUnion = Trees.any(
                lvalue,
                node -> node instanceof Expression.Cast
                        || (node instanceof Expression.Member member
                                && member.path().stream()
                                        .map(Aggregate.Field::owner)
                                        .anyMatch(Aggregate::isUnion)));
        return plain && !inUnion ? Optional.of(type.getClass()) : Optional.empty();
    }

    /** The variable that an lvalue is, or is a part of. */
    static Optional<Symbol.Variable> variableOf(Expression wrapped) {
        Expression lvalue = wrapped.unwrapped();
        if (lvalue instanceof Expression.Name name && name.symbol() instanceof Symbol.Variable variable) {
            return Optional.of(variable);
        } else if (lvalue instanceof Expression.Member member && !member.arrow()) {
            return variableOf(member.operand());
        } else if (lvalue instanceof Expression.ComplexPart part) {
            return variableOf(part.operand());
        } else if (lvalue instanceof Expression.Subscript element
                && !(element.base().type() instanceof CType.Pointer)) {
            return variableOf(element.base());
        }
        return Optional.empty();
    }
}
