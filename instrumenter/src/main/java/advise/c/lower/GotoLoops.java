package advise.c.lower;

import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Finds the loops that backward {@code goto}s make among the steps of one block. Such a loop reaches from a label to
 * the last step that jumps to it, and further where another loop starts inside it.
 */
final class GotoLoops {
    private final Map<Integer, Integer> lastByHead = new HashMap<>();

    GotoLoops(List<Statement> steps) {
        Map<Symbol.Label, Integer> heads = new HashMap<>();
        for (int i = 0; i < steps.size(); i++) {
            int step = i;
            if (steps.get(i) instanceof Statement.Label label && !leavesAtOnce(steps.subList(i, steps.size()))) {
                heads.put(label.label(), i);
            } else if (!heads.isEmpty() && !(steps.get(i) instanceof Statement.Labeled)) {
                Trees.forEach(steps.get(i), node -> {
                    if (node instanceof Statement.Goto jump && heads.containsKey(jump.label())) {
                        lastByHead.put(heads.get(jump.label()), step);
                    }
                });
            }
        }
        lastByHead.keySet().stream().sorted(Comparator.reverseOrder()).toList().forEach(this::widen);
    }

    /** The items of a block, with each label as a step of its own before the statement that it labels. */
    static List<Statement> flatten(List<Statement> items) {
        List<Statement> steps = new ArrayList<>();
        for (Statement item : items) {
            Statement step = item;
            while (step instanceof Statement.Labeled labeled) {
                steps.add(labeled);
                step = labeled.body();
            }
            steps.add(step);
        }
        return steps;
    }

    /** The last step of the loop that starts at this one. */
    OptionalInt lastOf(int head) {
        Integer last = lastByHead.get(head);
        return last == null ? OptionalInt.empty() : OptionalInt.of(last);
    }

    /** Shared error handling is often reached backwards, but never comes round to its {@code goto} again. */
    private static boolean leavesAtOnce(List<Statement> steps) {
        for (Statement step : steps) {
            if (step instanceof Statement.Return
                    || step instanceof Statement.Break
                    || step instanceof Statement.Continue) {
                return true;
            }
            if (!(step instanceof Statement.Labeled)
                    && Trees.any(
                            step, node -> node instanceof Statement.Goto || node instanceof Statement.ComputedGoto)) {
                return false;
            }
        }
        return false;
    }

    private void widen(int head) {
        int last = lastOf(head).orElseThrow();
        for (int inner = head + 1; inner <= last; inner++) {
            last = Math.max(last, lastOf(inner).orElse(last));
        }
        lastByHead.put(head, last);
    }
}
