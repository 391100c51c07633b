package advise.advisor;

import advise.findings.Caveat;
import advise.findings.Reducer;
import advise.flow.Expressions;
import advise.flow.Ranges;
import advise.flow.Values;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Recognizes a new value for a variable as its old one combined with others by an operator that lets the order change.
 *
 * <p>The old value must occur on one path from the root of the expression. Each node on that path allows some
 * operators, by what it computes and by its type, and the update is of an operator that all of them allow.
 */
final class Accumulator {
    private static final Set<Reducer> ANY = Set.of(Reducer.values());
    private static final Set<Reducer> NONE = Set.of();

    private final Values values;
    private final Expr variable;
    private final boolean flag;
    private final IdentityHashMap<Expr, Boolean> uses = new IdentityHashMap<>();

    /** For a {@code flag}, which is only ever 0 or 1, assigning a constant is {@code &&} or {@code ||}. */
    Accumulator(Values values, Expr target, boolean flag) {
        this.values = values;
        this.flag = flag;
        variable = values.normal(target);
    }

    /** The operator that all these new values use. */
    Optional<Reducer> reducer(List<Expr> newValues) {
        Set<Reducer> common = newValues.stream().map(this::allowed).reduce(ANY, Accumulator::both);
        return common.size() == 1 ? common.stream().findFirst() : Optional.empty();
    }

    /** How a reduction may differ from the sequential loop. */
    static Optional<Caveat.Kind> caveat(Reducer reducer, Type type) {
        boolean exact = type.isInteger() || type == Type.BOOL;
        return switch (reducer) {
            case AND, OR -> Optional.of(Caveat.Kind.SHORT_CIRCUIT);
            case MIN, MAX -> exact ? Optional.empty() : Optional.of(Caveat.Kind.UNORDERED_VALUES);
            default -> exact ? Optional.empty() : Optional.of(Caveat.Kind.ROUNDING);
        };
    }

    boolean isOldValue(Expr expr) {
        return expr.getClass() == variable.getClass() && values.normal(expr).equals(variable);
    }

    private boolean usesOldValue(Expr expr) {
        Boolean known = uses.get(expr);
        if (known == null) {
            known = isOldValue(expr) || expr.operands().stream().anyMatch(this::usesOldValue);
            uses.put(expr, known);
        }
        return known;
    }

    private Set<Reducer> allowed(Expr expr) {
        if (!usesOldValue(expr)) {
            OptionalLong constant = Expressions.integer(Expressions.unconverted(expr));
            return flag && constant.isPresent() ? Set.of(constant.getAsLong() == 0 ? Reducer.AND : Reducer.OR) : NONE;
        }
        return both(allowedByType(expr.type()), allowedByNode(expr));
    }

    private Set<Reducer> allowedByNode(Expr expr) {
        if (isOldValue(expr)) {
            return ANY;
        }
        if (expr instanceof Expr.Invoke call) {
            return allowedByCall(call);
        }
        if (!(expr instanceof Expr.Operation operation)) {
            return NONE;
        }
        List<Expr> operands = operation.operands();
        return switch (operation.operator()) {
            case CONVERT -> allowed(operands.get(0));
            case ADD -> either(operands, Reducer.SUM);
            case SUBTRACT -> left(operands, Reducer.SUM);
            case MULTIPLY -> either(operands, Reducer.PRODUCT);
            case DIVIDE -> variable.type().isFloating() ? left(operands, Reducer.PRODUCT) : NONE;
            case BIT_AND -> either(operands, Reducer.BIT_AND);
            case BIT_OR -> either(operands, Reducer.BIT_OR);
            case BIT_XOR ->
                variable.type() != Type.BOOL || operands.stream().allMatch(this::isTruthValue)
                        ? either(operands, Reducer.BIT_XOR)
                        : NONE;
            case AND -> shortCircuit(operands, Reducer.AND);
            case OR -> shortCircuit(operands, Reducer.OR);
            case SELECT -> selection(operands.get(0), operands.get(1), operands.get(2));
            default -> NONE;
        };
    }

    /** The operators for which a partial result may pass through the type. Integers wrap alike in any order. */
    private Set<Reducer> allowedByType(Type type) {
        Type own = variable.type();
        Set<Reducer> allowed = EnumSet.noneOf(Reducer.class);
        boolean whole = (own.isInteger() || own == Type.BOOL) && (type.isInteger() || type == Type.BOOL);
        boolean wide = whole && Ranges.bits(type) >= Ranges.bits(own);
        if (whole) {
            allowed.addAll(List.of(Reducer.AND, Reducer.OR));
        }
        if (wide) {
            allowed.addAll(List.of(Reducer.BIT_AND, Reducer.BIT_OR, Reducer.BIT_XOR));
        }
        if (wide && own != Type.BOOL) {
            allowed.addAll(List.of(Reducer.SUM, Reducer.PRODUCT));
        }
        if ((own.isFloating() || own == Type.COMPLEX) && Ranges.holds(type, own)) {
            allowed.addAll(List.of(Reducer.SUM, Reducer.PRODUCT));
        }
        if ((own.isInteger() || own.isFloating()) && Ranges.holds(type, own)) {
            allowed.addAll(List.of(Reducer.MIN, Reducer.MAX));
        }
        return allowed;
    }

    private Set<Reducer> left(List<Expr> operands, Reducer reducer) {
        return usesOldValue(operands.get(1)) ? NONE : both(Set.of(reducer), allowed(operands.get(0)));
    }

    private Set<Reducer> either(List<Expr> operands, Reducer reducer) {
        return left(usesOldValue(operands.get(0)) ? operands : List.of(operands.get(1), operands.get(0)), reducer);
    }

    private Set<Reducer> shortCircuit(List<Expr> operands, Reducer reducer) {
        return usesOldValue(operands.get(0)) && values.hasEffects(operands.get(1)) ? NONE : either(operands, reducer);
    }

    private Set<Reducer> allowedByCall(Expr.Invoke call) {
        String name = values.libraryCall(call).orElse("");
        if (name.matches("fma[fl]?")) {
            List<Expr> operands = call.operands();
            return usesOldValue(operands.get(0)) ? NONE : left(List.of(operands.get(2), operands.get(1)), Reducer.SUM);
        }
        if (!name.matches("fm(ax|in)[fl]?")) {
            return values.inlined(call)
                    .filter(this::usesOldValue)
                    .map(this::allowed)
                    .orElse(NONE);
        }
        return call.operands().stream().allMatch(operand -> usesOldValue(operand) || fits(operand))
                ? either(call.operands(), name.startsWith("fmax") ? Reducer.MAX : Reducer.MIN)
                : NONE;
    }

    private Set<Reducer> selection(Expr written, Expr yes, Expr no) {
        Expr condition = values.bareCondition(written);
        if (!usesOldValue(condition)) {
            return both(allowed(yes), allowed(no));
        }
        if (Expressions.is(condition, Operator.NOT)) {
            return selection(condition.operands().get(0), no, yes);
        }
        List<Expr> conjuncts = Expressions.conjuncts(condition);
        List<Expr> tests = conjuncts.stream().filter(this::usesOldValue).toList();
        boolean guarded = conjuncts.size() > 1;
        if (tests.size() != 1 || (guarded && (usesOldValue(yes) || values.hasEffects(condition)))) {
            return NONE;
        }
        Expr test = tests.get(0);
        if (!(test instanceof Expr.Operation comparison && isOrdering(comparison.operator()))) {
            return unsettled(test, yes, no);
        }
        List<Expr> skipped = new ArrayList<>(conjuncts.subList(conjuncts.indexOf(test) + 1, conjuncts.size()));
        Expr ifSo = isOldValue(no) ? withoutGuards(yes, skipped) : yes;
        Expr ifNot = isOldValue(yes) ? withoutGuards(no, skipped) : no;
        return skipped.stream().anyMatch(guard -> reliesOn(guard, comparison))
                ? NONE
                : extreme(comparison, ifSo, ifNot);
    }

    private static boolean isOrdering(Operator operator) {
        return List.of(Operator.LESS, Operator.LESS_EQUAL, Operator.GREATER, Operator.GREATER_EQUAL)
                .contains(operator);
    }

    /** {@code if (!found) found = e} is {@code ||} for a flag, and {@code if (ok) ok = e} is {@code &&}. */
    private Set<Reducer> unsettled(Expr test, Expr yes, Expr no) {
        boolean negated = Expressions.is(test, Operator.NOT);
        boolean keepsIfSo = isOldValue(yes);
        Expr assigned = keepsIfSo ? no : yes;
        return flag
                        && isOldValue(Expressions.unconverted(
                                negated ? test.operands().get(0) : test))
                        && (keepsIfSo || isOldValue(no))
                        && !usesOldValue(assigned)
                        && !values.hasEffects(assigned)
                ? Set.of(negated != keepsIfSo ? Reducer.OR : Reducer.AND)
                : NONE;
    }

    /** The value that an arm gives unless it keeps the old one; the conditions for that are added to the guards. */
    private Expr withoutGuards(Expr arm, List<Expr> guards) {
        List<Expr> parts = arm.operands();
        if (!Expressions.is(arm, Operator.SELECT)
                || usesOldValue(parts.get(0))
                || !(isOldValue(parts.get(1)) || isOldValue(parts.get(2)))) {
            return arm;
        }
        guards.add(parts.get(0));
        return withoutGuards(parts.get(isOldValue(parts.get(1)) ? 2 : 1), guards);
    }

    /**
     * Whether a guard has effects, or divides by or subscripts with a value that the comparison has just tested. A
     * thread starts with the weakest extreme, and so lets through values that the sequential loop never would.
     */
    private boolean reliesOn(Expr guard, Expr.Operation comparison) {
        return values.hasEffects(guard)
                || guard.walk()
                        .filter(part -> part instanceof Expr.Element
                                || Expressions.is(part, Operator.DIVIDE)
                                || Expressions.is(part, Operator.REMAINDER))
                        .flatMap(part -> part.operands().get(1).walk())
                        .anyMatch(part -> comparison.operands().stream().anyMatch(side -> same(side, part)));
    }

    private boolean isTruthValue(Expr expr) {
        return usesOldValue(expr)
                || Expressions.isTruthValue(expr)
                || Expressions.unconverted(expr).type() == Type.BOOL;
    }

    /** {@code a > b ? a : b} and its mirror images, where one side holds the old value and the other is a rival. */
    private Set<Reducer> extreme(Expr.Operation comparison, Expr yes, Expr no) {
        Operator relation = comparison.operator();
        boolean greater = relation == Operator.GREATER || relation == Operator.GREATER_EQUAL;
        Expr left = comparison.operands().get(0);
        Expr right = comparison.operands().get(1);
        boolean picksLeft = same(yes, left) && same(no, right);
        Expr rival = usesOldValue(left) ? right : left;
        if (!(picksLeft || (same(yes, right) && same(no, left))) || !fits(rival)) {
            return NONE;
        }
        Reducer reducer = greater == picksLeft ? Reducer.MAX : Reducer.MIN;
        return both(either(comparison.operands(), reducer), allowed(usesOldValue(yes) ? yes : no));
    }

    /** Whether storing a rival in the variable keeps its order among other values. */
    private boolean fits(Expr rival) {
        Type type = bare(rival).type();
        return Ranges.holds(variable.type(), type) || (variable.type().isFloating() && type.isFloating());
    }

    private boolean same(Expr one, Expr other) {
        return values.normal(bare(one)).equals(values.normal(bare(other)));
    }

    /** The expression without the conversions that keep or only round its value. */
    private static Expr bare(Expr expr) {
        if (Expressions.is(expr, Operator.CONVERT)) {
            Expr operand = bare(expr.operands().get(0));
            if (Ranges.holds(expr.type(), operand.type())
                    || (expr.type().isFloating() && operand.type().isFloating())) {
                return operand;
            }
        }
        return expr;
    }

    private static Set<Reducer> both(Set<Reducer> one, Set<Reducer> other) {
        return one.stream().filter(other::contains).collect(Collectors.toSet());
    }
}
