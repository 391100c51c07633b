package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.analysis.effects.Code;
import advise.flow.Expressions;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Place;
import advise.model.Type;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** The values of constants. One that comes from macros is a polynomial of them, so that proofs outlive a change of size. */
record Constants(Evaluator evaluator) {
    Value value(Expr.Constant constant) {
        OptionalLong number = Expressions.integer(constant);
        boolean usable =
                Symbols.isInteger(constant.type()) && Math.abs((double) number.orElse(0)) <= Symbols.LARGEST_CONSTANT;
        Expr formula = constant.formula();
        if (usable && formula != null) {
            Value known = evaluator.walk.constants.get(constant);
            if (known == null) {
                known = derived(constant, formula, number);
                evaluator.walk.constants.put(constant, known);
            }
            return known;
        }
        if (usable && number.isPresent()) {
            return Value.of(constant.type(), Poly.of(number.getAsLong()));
        }
        // The same words can mean another type's size in another function.
        return constant.type() == Type.POINTER && constant.text().equals("0")
                ? Value.of(Type.POINTER, Poly.ZERO)
                : evaluator.opaque(constant, List.of(constant, evaluator.frame.code.ref()), List.of());
    }

    private Value derived(Expr.Constant constant, Expr formula, OptionalLong number) {
        if (Expressions.macroName(constant).isPresent()) {
            return Value.of(constant.type(), macro(constant));
        }
        Poly poly = Expressions.is(formula, Operator.OTHER) || formula.type() != constant.type()
                ? evaluator.opaque(constant, constant, List.of()).poly()
                : new Evaluator(evaluator.walk, evaluator.frame, new State(), evaluator.block)
                        .at(evaluator.statement())
                        .value(formula)
                        .poly();
        if (number.isPresent()
                && poly.mentions(symbol -> symbol.macro().isEmpty())
                && number.getAsLong() >= Symbols.least(constant.type())) {
            Set<Symbol> macros = Expressions.macros(constant).map(this::macro).collect(Collectors.toSet());
            List<Fact> facts = Fact.equal(poly, Poly.of(number.getAsLong())).stream()
                    .map(fact -> fact.given(macros))
                    .toList();
            if (evaluator.walk.stated.addAll(facts)) {
                poly.symbol().ifPresent(symbol -> symbol.assume(() -> facts));
            }
        }
        return Value.of(constant.type(), poly);
    }

    private Symbol macro(Expr.Constant constant) {
        Code code = evaluator.frame.code;
        Place place = code.unit().statements().get(evaluator.statement()).place();
        return evaluator.walk.symbols.macro(
                constant.type(),
                new Symbol.Macro(
                        Expressions.macroName(constant).orElseThrow(),
                        Expressions.integer(constant).orElseThrow(),
                        code.ref().unit(),
                        place));
    }
}
