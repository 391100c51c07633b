package advise.parallel.speculation;

import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.parallel.draft.LoopCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The function that runs one chunk: the loop's variables, declared again, and then the loop.
 *
 * @param passed the variables of which the serial loop passes an address, in order
 */
record Ahead(String name, LoopCode loop, Captures captures, List<Symbol.Variable> passed) {
    static Ahead of(String name, LoopCode loop, Captures captures) {
        return new Ahead(
                name,
                loop,
                captures,
                captures.in(Captures.Mode.VALUE, Captures.Mode.STEADY, Captures.Mode.COPY, Captures.Mode.ADDRESS));
    }

    String head() {
        return "static void " + name + "(void **" + fresh("state") + ", long " + fresh("skipped") + ")";
    }

    void write(Original host, Steps steps, Callees callees) {
        Statement.Loop statement = loop.statement();
        Callees.Copy copy = callees.open(host);
        List<String> lines = new ArrayList<>(declarations(new Redeclaration(host, copy.expansions())));
        List<Symbol.Variable> behindPointers = captures.in(Captures.Mode.COPY, Captures.Mode.ADDRESS);
        captures.uses().forEach((token, variable) -> {
            if (behindPointers.contains(variable)) {
                copy.out().replace(token, "(*" + variable.name() + ")");
            }
        });
        Set<Symbol.Variable> addressed = Roots.addressed(host.function());
        Sandbox sandbox = callees.sandbox(
                copy,
                statement.body(),
                variable -> variable.storage() == Symbol.Storage.AUTOMATIC
                        && !addressed.contains(variable)
                        && !behindPointers.contains(variable)
                        && captures.modes().get(variable) != Captures.Mode.STEADY);
        steps.test().ifPresent(sandbox::value);
        sandbox.statement(statement.body());
        int rest = statement instanceof Statement.For header ? header.secondSemicolon() : statement.close();
        lines.add("for (" + String.join(", ", steps.skip(fresh("skipped"), copy.out()::text)) + "; advise_more()"
                + steps.test()
                        .map(test -> " && (" + copy.out().text(test) + ")")
                        .orElse("")
                + (statement instanceof Statement.For ? "" : ";")
                + unindented(copy.out().text(() -> new TokenRange(rest, statement.last()))));
        String step = step();
        callees.close(
                copy,
                name,
                "A chunk of the speculative loop in " + host.name() + ".",
                head() + "\n{\n" + step + String.join("\n" + step, lines) + "\n}");
    }

    private List<String> declarations(Redeclaration again) {
        List<String> lines = new ArrayList<>();
        captures.modes().forEach((variable, mode) -> {
            String address = fresh("state") + "[" + passed.indexOf(variable) + "]";
            String declared = again.of(variable, mode == Captures.Mode.COPY || mode == Captures.Mode.ADDRESS);
            lines.add(declared
                    + switch (mode) {
                        case TEMPORARY -> " ADVISE_UNUSED";
                        case VALUE, STEADY -> " = ADVISE_VALUE(" + variable.name() + ", " + address + ")";
                        case COPY, ADDRESS -> " = " + address;
                    }
                    + ";");
        });
        return lines;
    }

    /** A line that continues a string must keep its blanks. */
    private String unindented(String text) {
        return text.replaceAll("(?<![\\\\\r])(\r?\n)" + loop.text().indent() + "(?![\r\n#])", "$1" + step());
    }

    private String step() {
        return loop.text().file().indentStep();
    }

    private String fresh(String wanted) {
        return loop.context().project().freshName(wanted);
    }
}
