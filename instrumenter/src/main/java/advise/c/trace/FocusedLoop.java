package advise.c.trace;

import static java.util.stream.Collectors.joining;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.lower.Trees;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.model.Block;
import advise.model.Unit;
import java.util.stream.Stream;

/**
 * The block around a focused loop. To the runtime it is a call of the loop's function that does nothing but declare the
 * variables which the loop names, and run the loop.
 */
record FocusedLoop(Probe.Loop probe, Lowered.Routine function, Unit unit) {
    private static final String OPENING =
            "{ const unsigned __advise_opened __attribute__((__cleanup__(__advise_unfocus)))"
                    + " = __advise_focus(__advise_frame, &__advise_self, %d),"
                    + " __advise_either = __advise_frame | __advise_opened;"
                    + " if (__advise_stack_moved(&__advise_opened, %d)) {%s }"
                    + " { const unsigned __advise_frame = __advise_either;";
    private static final String CLOSING = " } }";

    /** For a function that has only its traced text. */
    void enclose(Edits traced) {
        traced.wrap(range(), opening(), CLOSING);
    }

    /** Puts the loop's traced text in place of its plain one. */
    void transplant(Edits traced, Edits plain, String locals) {
        String loop = traced.text(range());
        plain.tokens().pragmasBefore(probe.loop()).forEach(pragma -> plain.replace(pragma.token(), ""));
        plain.overwrite(range(), opening() + locals + sharedCounters(loop) + loop + CLOSING);
    }

    private TokenRange range() {
        return probe.loop().range();
    }

    private String opening() {
        boolean steady = !Trees.any(
                function.definition().body(),
                node -> node instanceof Statement.Declarator declarator
                        && !declarator.sizes().isEmpty());
        return OPENING.formatted(function.region(), steady ? 1 : 0, births());
    }

    /** A variable that the loop reaches only through pointers counts as memory of untraced code. */
    private String births() {
        Stream<Probe.Birth> declared = function.probes().stream()
                .filter(other -> other instanceof Probe.Declared variable
                        && variable.declarator().last() < range().first())
                .map(other -> ((Probe.Declared) other).birth());
        return Stream.concat(function.parameters().stream(), declared)
                .filter(birth -> Trees.any(
                        probe.loop(),
                        node -> node instanceof Expression.Name name
                                && name.symbol().equals(birth.symbol())))
                .map(birth -> Hooks.statement(Hooks.birth(birth)))
                .collect(joining());
    }

    /** The loop's test may share its counter with the code before it, and would seem never to have run. */
    private String sharedCounters(String text) {
        return unit.functionOf(probe.region()).blocks().stream()
                .filter(block -> unit.encloses(probe.region(), block.region()))
                .map(Block::counter)
                .distinct()
                .filter(counter -> counter != Unit.NONE
                        && !unit.encloses(
                                probe.region(), unit.counters().get(counter).region()))
                .map(counter -> Hooks.count(counter, unit))
                .filter(count -> !text.contains(count))
                .map(Hooks::statement)
                .collect(joining());
    }
}
