package advise.parallel.data;

import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The same object in the thread's copy and in the original, within some loops over elements. */
record Pair(String mine, String shared, CType type, List<String> steps, List<String> loops) {
    Pair member(Aggregate.Field field) {
        UnaryOperator<String> select =
                text -> (text.matches("\\(\\*[^()]*\\)") ? text.substring(2, text.length() - 1) + "->" : text + ".")
                        + field.name();
        return new Pair(select.apply(mine), select.apply(shared), field.type(), then(field.name()), loops);
    }

    Pair element(CType element, String index, String count) {
        String loop = "for (" + index + " = 0; " + index + " < " + count + "; " + index + "++)";
        return new Pair(
                mine + "[" + index + "]",
                shared + "[" + index + "]",
                element,
                steps,
                Stream.concat(loops.stream(), Stream.of(loop)).toList());
    }

    List<String> then(String step) {
        return Stream.concat(steps.stream(), Stream.of(step)).toList();
    }
}
