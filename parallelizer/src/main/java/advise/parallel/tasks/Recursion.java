package advise.parallel.tasks;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.source.Excerpt;
import advise.source.Project;
import advise.source.SourceText;
import advise.source.TextEdit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes a recursion with tasks. Its function {@code f} keeps its head and only starts the threads. The old body becomes
 * {@code f_serial}, and {@code f_tasks} is a copy with tasks that goes over to it at the cut-off. The other functions
 * of the family stay as they are, beside a copy that {@code f_tasks} calls.
 */
final class Recursion {
    private final Family family;
    private final Copy root;
    private final Region tasks;
    private final Project project;
    private final String depth;

    Recursion(Family family) {
        this.family = family;
        root = family.copies().get(0);
        tasks = root.regions().get(0);
        project = root.host().project();
        depth = project.freshName("task_depth");
    }

    List<TextEdit> edits() {
        List<TextEdit> edits = new ArrayList<>();
        Set<Copy> declared = new HashSet<>();
        for (Copy copy : family.copies().stream()
                .sorted(Comparator.comparingInt(one -> one.body().start()))
                .toList()) {
            List<String> prototypes = family.copies().stream()
                    .filter(callee -> callee.equals(copy)
                            ? copy.equals(root)
                            : !copy.callsOf(callee).isEmpty())
                    .filter(declared::add)
                    .flatMap(this::prototypes)
                    .toList();
            declared.add(copy);
            if (!prototypes.isEmpty()) {
                edits.add(inFrontOf(copy, prototypes));
            }
            if (copy.equals(root)) {
                edits.add(root.body().before(entry()));
                edits.addAll(root.ownName());
            }
            if (copy.equals(root) || isOnlyCalledWithin(copy)) {
                copy.callsOf(root)
                        .forEach(call ->
                                edits.add(copy.host().text(call.callee()).replace(serialName(root))));
            }
            Excerpt body = copy.body();
            edits.add(new Excerpt(body.file(), body.end() - 1, body.end()).replace("}\n\n" + withTasks(copy)));
        }
        edits.addAll(tasks.atomics().inSerialCode());
        return edits.stream().distinct().toList();
    }

    String cutoffMacro(Copy copy) {
        return project.freshName(copy.host().name().toUpperCase(Locale.ROOT) + "_CUTOFF");
    }

    String serialName(Copy copy) {
        return copy.equals(root)
                ? project.freshName(copy.host().name() + "_serial")
                : copy.host().name();
    }

    private String tasksName(Copy copy) {
        return project.freshName(copy.host().name()
                + (copy.equals(root) ? "_tasks" : "_in_" + root.host().name()));
    }

    private String tasksHead(Copy copy) {
        return copy.signature().head(tasksName(copy), List.of("int " + depth));
    }

    private String serialHead() {
        return root.signature().head(serialName(root), List.of());
    }

    private Stream<String> prototypes(Copy copy) {
        return (copy.equals(root) ? Stream.of(serialHead(), tasksHead(copy)) : Stream.of(tasksHead(copy)))
                .map(head -> head + ";");
    }

    /** After whatever precedes the function, so that its comment stays with it. */
    private static TextEdit inFrontOf(Copy copy, List<String> lines) {
        SourceText file = copy.body().file();
        String text = String.join("\n", lines);
        return file.words().between(0, copy.host().text(copy.host().function()).start()).stream()
                .filter(word -> word.isDirective()
                        || word.text().equals(";")
                        || word.text().equals("}"))
                .reduce((earlier, later) -> later)
                .map(word -> new Excerpt(file, word.start(), word.end()).linesAfter(List.of("", text)))
                .orElseGet(() -> TextEdit.insert(file, file.lineStart(0), text + "\n\n"));
    }

    /** Such a function runs only below the cut-off, and need not ask for threads. */
    private boolean isOnlyCalledWithin(Copy copy) {
        Symbol.Function symbol = copy.host().function().symbol();
        return symbol.linkage() == Symbol.Linkage.INTERNAL
                && root.host().code().syntax().functions().stream()
                        .filter(function -> !family.reaches(root.host().function(), function))
                        .noneMatch(function ->
                                Names.uses(function, symbol).findAny().isPresent());
    }

    /** The new body of the root, and the head that its old body gets. */
    private String entry() {
        Signature signature = root.signature();
        String step = root.host().indentStep();
        String result = project.freshName("task_result");
        List<String> lines = new ArrayList<>();
        if (signature.returnsValue()) {
            lines.add(Signature.declare(signature.result(), result) + ";");
        }
        lines.addAll(leaveIf("!advise_has_threads()", root));
        lines.addAll(List.of("#pragma omp parallel", "#pragma omp master", "#pragma omp taskgroup"));
        String call = signature.call(tasksName(root), List.of("0")) + ";";
        lines.addAll(
                signature.returnsValue() ? List.of(result + " = " + call, "return " + result + ";") : List.of(call));
        return lines.stream().map(line -> step + line + "\n").collect(joining("", "{\n", "}\n\n"))
                + serialHead()
                + gap(root);
    }

    private List<String> leaveIf(String condition, Copy copy) {
        String step = copy.host().indentStep();
        String call = copy.signature().call(serialName(copy), List.of()) + ";";
        return copy.signature().returnsValue()
                ? List.of("if (" + condition + ")", step + "return " + call)
                : List.of("if (" + condition + ") {", step + call, step + "return;", "}");
    }

    private static String gap(Copy copy) {
        return copy.body().startsLine() ? "\n" : " ";
    }

    private String withTasks(Copy copy) {
        List<TextEdit> earlier = new ArrayList<>(copy.ownName());
        earlier.addAll(tasks.atomics().outside(tasks.range()));
        family.copies()
                .forEach(callee -> copy.callsOf(callee).forEach(call -> earlier.addAll(redirect(call, copy, callee))));
        var draft = new Draft(copy.host(), earlier.stream().distinct().toList());
        copy.regions().forEach(region -> region.write(new Team(Optional.of(depth)), draft));
        String body = copy.body().text(draft.edits());
        if (copy.cutoff().isEmpty()) {
            return tasksHead(copy) + gap(copy) + body;
        }
        String macro = cutoffMacro(copy);
        String step = copy.host().indentStep();
        String opening = leaveIf(depth + " >= " + macro, copy).stream()
                .map(line -> "\n" + step + line)
                .collect(joining("", "{", ""));
        return String.join(
                "\n",
                "/* From this depth on, " + copy.host().name() + " starts no more tasks. */",
                "#ifndef " + macro,
                "#define " + macro + " " + copy.cutoff().getAsInt(),
                "#endif",
                "",
                tasksHead(copy)
                        + gap(copy)
                        + opening
                        + (copy.host().wantsDeclarationsFirst() ? "\n" + step + body + "\n}" : body.substring(1)));
    }

    /** Only a call that passes no task and no turn of a recursion keeps the depth. */
    private List<TextEdit> redirect(Expression.Call call, Copy caller, Copy callee) {
        Host host = caller.host();
        boolean deeper = caller.regions().stream().anyMatch(region -> region.isInTask(call.first()))
                || (!caller.regions().isEmpty() && family.reaches(callee.host().function(), host.function()));
        Excerpt close = host.code().word(call.last()).orElseThrow();
        return List.of(
                host.text(call.callee()).replace(tasksName(callee)),
                close.replace((call.arguments().isEmpty() ? "" : ", ") + depth + (deeper ? " + 1)" : ")")));
    }
}
