package advise.parallel.tasks;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** How one task holds the function's variables. A variable that nothing changes meanwhile needs no clause. */
final class Clauses {
    /** In the order in which they are written. */
    enum Kind {
        SHARED,
        FIRSTPRIVATE,
        PRIVATE
    }

    private final Map<Kind, Set<String>> names = new TreeMap<>();

    Clauses add(Kind kind, String name) {
        names.computeIfAbsent(kind, key -> new LinkedHashSet<>()).add(name);
        return this;
    }

    /** Adds a copy for the task, with a value only if the task may read it: there may be none yet. */
    void copy(Symbol.Variable variable, List<? extends Node> task) {
        add(Exposure.isInput(variable, task) ? Kind.FIRSTPRIVATE : Kind.PRIVATE, variable.name());
    }

    String directive() {
        return names.entrySet().stream()
                .map(clause -> " " + clause.getKey().name().toLowerCase(Locale.ROOT) + "("
                        + String.join(", ", clause.getValue()) + ")")
                .collect(joining("", "#pragma omp task", ""));
    }
}
