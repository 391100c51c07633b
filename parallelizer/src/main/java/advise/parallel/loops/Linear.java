package advise.parallel.loops;

import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.parallel.Declined;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.LoopCode;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A variable that each iteration moves by the same step, both in the words of the source. */
record Linear(Expression variable, String text, Amount step) {
    /** The advisor's {@code step} has the values of macros folded in, so it serves only where there are none. */
    static Linear of(String name, Optional<String> step, LoopCode loop) {
        Expression variable = Assigned.targets(loop.statement())
                .filter(target -> isNamed(target, name, loop))
                .min(Comparator.comparing(target -> Assigned.variable(target).isEmpty()))
                .orElseThrow(() -> new Declined("it is not plain how the loop moves " + name));
        if (Assigned.variable(variable).isEmpty()
                && Assigned.targets(loop.statement())
                        .anyMatch(other -> isNamed(other, name, loop)
                                && !loop.spelling(other).equals(loop.spelling(variable)))) {
            throw new Declined(
                    "it is not plain which element of " + name + " counts the iterations",
                    "Count in a variable of its own.");
        }
        var moves = new Moves(variable, loop);
        return new Linear(
                variable,
                Assigned.variable(variable).map(Symbol::name).orElseGet(() -> loop.written(variable)),
                moves.perIteration()
                        .or(() -> step.filter(known -> !moves.dependsOnMacro()).map(Amount::of))
                        .orElseThrow(
                                () -> new Declined("the step of " + name + " cannot be computed before the loop")));
    }

    /** Findings name data without subscripts and stars. */
    static boolean isNamed(Expression data, String name, LoopCode loop) {
        UnaryOperator<String> plain = text -> text.replace("->", ".").replaceAll("\\[.*?]|[\\s*()]", "");
        return plain.apply(Tokens.readable(loop.spelling(data))).equals(plain.apply(name));
    }
}
