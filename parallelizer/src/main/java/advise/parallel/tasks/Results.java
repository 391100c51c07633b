package advise.parallel.tasks;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Expression;
import advise.c.syntax.TokenRange;
import advise.source.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a task for each call that is taken out of a statement, with a variable that stands for its result there. */
final class Results {
    private final Host host;
    private final InnerCalls inner;
    private final Draft draft;
    private final String suffix;
    private final List<String> declarations = new ArrayList<>();
    private final List<String> conditions = new ArrayList<>();
    private final Map<TokenRange, String> flags = new HashMap<>();

    /** {@code suffix} keeps the names apart from those of other groups in the same scope. */
    Results(Host host, InnerCalls inner, Draft draft, String suffix) {
        this.host = host;
        this.inner = inner;
        this.draft = draft;
        this.suffix = suffix;
    }

    List<String> declarations() {
        return declarations;
    }

    /** The lines that must come before all tasks. */
    List<String> conditions() {
        return conditions;
    }

    List<String> task(Expression.Call call, Clauses clauses) {
        String result = host.project().freshName("task_result" + (inner.calls().indexOf(call) + 1) + suffix);
        declarations.add(inner.declaration(call, result));
        List<String> task = List.of(
                clauses.add(Clauses.Kind.SHARED, result).directive(),
                result + " = " + draft.text(host.text(call)) + ";");
        draft.replace(host.text(call), result);
        List<String> tests = new ArrayList<>();
        for (InnerCalls.Test test : inner.tests(call)) {
            String value = host.isSettled(test.condition())
                    ? "(" + host.text(test.condition()).oneLine() + ")"
                    : flag(test.condition(), tests);
            tests.add((test.wanted() ? "" : "!") + value);
        }
        if (tests.isEmpty()) {
            return task;
        }
        String test = String.join(" && ", tests);
        List<String> lines = new ArrayList<>();
        lines.add("if " + (tests.size() == 1 && test.startsWith("(") ? test : "(" + test + ")") + " {");
        lines.addAll(draft.indent(task));
        lines.add("}");
        return lines;
    }

    /** Keeps the condition's value in a variable, the first time that a call needs it. */
    private String flag(Expression condition, List<String> outerTests) {
        return flags.computeIfAbsent(condition.range(), range -> {
            String flag = host.project().freshName("task_test" + (flags.size() + 1) + suffix);
            Excerpt text = host.text(condition);
            declarations.add("int " + flag + ";");
            conditions.add(flag + " = "
                    + outerTests.stream().map(test -> test + " && ").collect(joining()) + "!!(" + text.oneLine()
                    + ");");
            draft.replace(text, flag);
            return flag;
        });
    }
}
