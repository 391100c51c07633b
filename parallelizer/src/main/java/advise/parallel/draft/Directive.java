package advise.parallel.draft;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells an OpenMP directive: like clauses as one, in the usual order, on lines that are not too long. */
final class Directive {
    private static final List<String> ORDER = List.of(
            "collapse",
            "ordered",
            "private",
            "firstprivate",
            "lastprivate",
            "copyin",
            "linear",
            "reduction",
            "schedule",
            "if");
    private static final Pattern LIST =
            Pattern.compile("((?:first|last)?private\\(|copyin\\(|reduction\\([^:]+:)(.*)\\)");
    private static final int WIDTH = 88;

    private Directive() {}

    static List<String> lines(String name, List<String> clauses, String step) {
        Map<String, List<String>> lists = new LinkedHashMap<>();
        clauses.stream()
                .distinct()
                .sorted(Comparator.comparingInt(clause -> ORDER.indexOf(clause.substring(0, clause.indexOf('(')))))
                .forEach(clause -> {
                    Matcher list = LIST.matcher(clause);
                    boolean joins = list.matches();
                    lists.computeIfAbsent(joins ? list.group(1) : clause, key -> new ArrayList<>())
                            .addAll(joins ? List.of(list.group(2)) : List.of());
                });
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder("#pragma omp " + name);
        for (Map.Entry<String, List<String>> list : lists.entrySet()) {
            String clause = list.getKey() + (list.getValue().isEmpty() ? "" : String.join(", ", list.getValue()) + ")");
            for (String part :
                    clause.length() < WIDTH - step.length() ? List.of(clause) : List.of(clause.split("(?<=,) "))) {
                if (line.length() + part.length() >= WIDTH) {
                    lines.add(line + " \\");
                    line = new StringBuilder(step + part);
                } else {
                    line.append(' ').append(part);
                }
            }
        }
        lines.add(line.toString());
        return lines;
    }
}
