package advise.reports.wording;

import advise.findings.Advice;
import advise.findings.VariableRole;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Spells an OpenMP directive, with the variables of like clauses together. */
public final class Pragma {
    private Pragma() {}

    public static String of(Advice advice) {
        return "#pragma omp parallel for" + clauses(advice.clauses());
    }

    /** Each clause has a space before it. */
    static String clauses(List<VariableRole> all) {
        Map<String, List<VariableRole>> alike = all.stream()
                .collect(Collectors.groupingBy(clause -> clause(clause, ""), LinkedHashMap::new, Collectors.toList()));
        var text = new StringBuilder();
        for (List<VariableRole> roles : alike.values()) {
            String names = roles.stream().map(VariableRole::name).collect(Collectors.joining(", "));
            text.append(' ').append(clause(roles.get(0), names));
        }
        return text.toString();
    }

    private static String clause(VariableRole role, String names) {
        return Words.of(role.role())
                + "("
                + role.operator().map(operator -> operator.symbol() + ":").orElse("")
                + names
                + role.step().map(step -> ":" + step).orElse("")
                + ")";
    }
}
