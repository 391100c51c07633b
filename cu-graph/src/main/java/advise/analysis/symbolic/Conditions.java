package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.flow.Ranges;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads conditions as facts. Each part of a condition is evaluated once, and only on the paths that reach it. */
record Conditions(Evaluator evaluator, Integers integers, Symbols symbols) {
    /**
     * What follows from either outcome.
     *
     * @param gaps the values that decide it: the difference of the sides of each comparison
     */
    record Condition(Value value, List<Fact> whenTrue, List<Fact> whenFalse, List<Poly> gaps) {
        Condition {
            whenTrue = whenTrue.stream().map(Condition::onPremise).toList();
            whenFalse = whenFalse.stream().map(Condition::onPremise).toList();
        }

        /** A macro that is tested by itself is a switch, which another build may well set to zero. */
        private static Fact onPremise(Fact fact) {
            Poly poly = fact.poly().expanded();
            return poly.mentions(symbol -> symbol.macro().isEmpty())
                    ? fact
                    : fact.given(poly.symbols().collect(Collectors.toSet()));
        }

        Condition negated(Value result) {
            return new Condition(result, /* whenTrue= */ whenFalse, /* whenFalse= */ whenTrue, gaps);
        }
    }

    private static final Set<Operator> RELATIONS = EnumSet.range(Operator.LESS, Operator.NOT_EQUAL);

    static boolean decides(Operator operator) {
        return RELATIONS.contains(operator)
                || operator == Operator.NOT
                || operator == Operator.AND
                || operator == Operator.OR;
    }

    /**
     * @param onlyExit whether the condition is all that ends a loop, and holds while the loop goes on. Such a loop would
     *     run for centuries if a 64-bit bound had wrapped, or if it missed a bound that it tests with {@code !=}.
     */
    Condition of(Expr condition, boolean onlyExit) {
        if (condition instanceof Expr.Operation operation && decides(operation.operator())) {
            List<Expr> operands = operation.operands();
            if (operation.operator() == Operator.NOT) {
                Condition inner = of(operands.get(0), false);
                return inner.negated(result(operation, inner.value()));
            }
            return RELATIONS.contains(operation.operator())
                    ? compare(operation, evaluator.value(operands.get(0)), evaluator.value(operands.get(1)), onlyExit)
                    : logical(operation);
        }
        Value value = evaluator.value(condition);
        if (!Symbols.isInteger(value.type())) {
            return new Condition(value, List.of(), List.of(), List.of(value.poly()));
        }
        Poly known = integers.exact(value, evaluator.facts());
        return new Condition(
                value, List.of(Fact.differ(known, Poly.ZERO)), Fact.equal(known, Poly.ZERO), List.of(known));
    }

    private Condition logical(Expr.Operation operation) {
        boolean and = operation.operator() == Operator.AND;
        Condition left = of(operation.operands().get(0), false);
        Condition right = evaluator.perhaps(
                and ? left.whenTrue() : left.whenFalse(),
                () -> of(operation.operands().get(1), false));
        return new Condition(
                result(operation, left.value(), right.value()),
                and ? concat(left.whenTrue(), right.whenTrue()) : List.of(),
                and ? List.of() : concat(left.whenFalse(), right.whenFalse()),
                concat(left.gaps(), right.gaps()));
    }

    private Condition compare(Expr.Operation operation, Value left, Value right, boolean onlyExit) {
        Value result = result(operation, left, right);
        Operator relation = operation.operator();
        boolean equality = relation == Operator.EQUAL || relation == Operator.NOT_EQUAL;
        // A pointer that may be null has the polynomial of its other value.
        boolean comparable = left.type() == Type.POINTER
                ? !left.poly().isConstant()
                        && !right.poly().isConstant()
                        && (!equality || (onlyExit && relation == Operator.NOT_EQUAL))
                : Symbols.isInteger(left.type());
        if (!comparable) {
            return new Condition(result, List.of(), List.of(), List.of(result.poly()));
        }
        boolean mirrored = relation == Operator.GREATER || relation == Operator.GREATER_EQUAL;
        boolean trusted = onlyExit && relation != Operator.EQUAL && Ranges.bits(left.type()) == Long.SIZE;
        Poly less = side(mirrored ? right : left, trusted, !equality);
        Poly more = side(mirrored ? left : right, trusted, false);
        Fact order = relation == Operator.LESS || relation == Operator.GREATER
                ? Fact.below(less, more)
                : Fact.atMost(less, more);
        List<Fact> holds = List.of(equality ? Fact.differ(less, more) : order);
        List<Fact> fails = trusted ? List.of() : equality ? Fact.equal(less, more) : List.of(order.negated());
        var condition = new Condition(result, holds, fails, List.of(more.minus(less)));
        return relation == Operator.EQUAL ? condition.negated(result) : condition;
    }

    /** A lesser side that had wrapped below zero would end the loop at once. */
    private Poly side(Value value, boolean trusted, boolean lesser) {
        boolean asItIs = trusted
                && (!lesser
                        || !integers.wraps(value.type())
                        || integers.proves(evaluator.facts(), Fact.atMost(Poly.ZERO, value.poly())));
        return asItIs ? value.poly() : integers.exact(value, evaluator.facts());
    }

    private Value result(Expr.Operation operation, Value... operands) {
        List<Object> what = List.of(operation.operator(), operands[0].type());
        Type type = operation.type() == Type.I32 ? Type.BOOL : operation.type();
        return Value.of(
                operation.type(),
                Poly.of(symbols.derive(
                        type, what, Stream.of(operands).map(Value::poly).toList(), 0, symbol -> {})));
    }

    private static <T> List<T> concat(List<T> one, List<T> other) {
        return Stream.concat(one.stream(), other.stream()).toList();
    }
}
