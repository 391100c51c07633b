package advise.reports.wording;

import advise.findings.Advice;
import advise.findings.Caveat;
import advise.findings.Reducer;
import advise.findings.Role;
import advise.findings.VariableRole;

/** Outlines the stream that runs a Java loop in parallel. {@code k} numbers the iterations, whatever the loop's own index is. */
public final class ParallelStream {
    private static final String START = "IntStream.range(0, count).parallel()";

    private ParallelStream() {}

    public static String of(Advice advice) {
        if (!advice.clauses().isEmpty()) {
            return reduction(advice.clauses().get(0), advice);
        }
        boolean collects = advice.edits().stream()
                .flatMap(edit -> edit.roles().stream())
                .anyMatch(role -> role.role() == Role.REDUCTION);
        return START
                + (collects ? ".collect(Part::new, (part, k) -> { ... }, Part::combine);" : ".forEach(k -> { ... });");
    }

    /** Only a reduction of floating values has a caveat on its result. */
    private static String reduction(VariableRole role, Advice advice) {
        String name = role.name();
        boolean floating = advice.caveats().contains(new Caveat(Caveat.Kind.ROUNDING, name))
                || advice.caveats().contains(new Caveat(Caveat.Kind.UNORDERED_VALUES, name));
        String terms = START + (floating ? ".mapToDouble" : ".mapToLong") + "(k -> ...)";
        String truths = START + ".mapToObj(k -> ...)";
        Reducer reducer = role.operator().orElseThrow();
        return switch (reducer) {
            case SUM -> name + " += " + terms + ".sum();";
            case PRODUCT -> name + " *= " + terms + ".reduce(1, (a, b) -> a * b);";
            case MIN, MAX -> "%s = %s.reduce(%s, Math::%s);".formatted(name, terms, name, reducer.symbol());
            case BIT_AND, BIT_OR, BIT_XOR ->
                "%s %s= %s.reduce(%d, (a, b) -> a %s b);"
                        .formatted(
                                name, reducer.symbol(), terms, reducer == Reducer.BIT_AND ? -1 : 0, reducer.symbol());
            case AND -> name + " &= " + truths + ".reduce(true, Boolean::logicalAnd);";
            case OR -> name + " |= " + truths + ".reduce(false, Boolean::logicalOr);";
        };
    }
}
