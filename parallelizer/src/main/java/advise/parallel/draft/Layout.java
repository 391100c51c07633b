package advise.parallel.draft;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.parallel.Declined;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.SourceText;
import advise.source.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts a draft's lines around the loop, from the inside out, as {@link Slot} shows. Only the blocks that are needed appear. */
final class Layout {
    private final Draft draft;
    private final LoopCode loop;
    private final List<TextEdit> edits;
    private final List<Draft.Beside> besides;
    private final List<String> above = new ArrayList<>();
    private final List<String> below = new ArrayList<>();
    private int depth;
    /** Whether what has been built so far is more than one statement. */
    private boolean loose;

    Layout(Draft draft, List<TextEdit> edits, List<Draft.Beside> besides) {
        this.draft = draft;
        this.edits = edits;
        this.besides = besides;
        loop = draft.loop();
    }

    TextEdit edit(Team team) {
        if (team == Team.SHARING) {
            region();
        } else if (team == Team.WORKERS) {
            workers();
        }
        surround(draft.get(Slot.BEFORE), draft.get(Slot.AFTER));
        boolean tested =
                !draft.get(Slot.NEEDS_ENTRY).isEmpty() && !draft.get(Slot.ENTRY).isEmpty();
        if (tested) {
            enclose("if (" + draft.get(Slot.ENTRY).get(0) + ") {", "}");
        }
        surround(draft.get(Slot.PRELUDE), draft.get(Slot.EPILOGUE));
        List<String> guards = draft.get(Slot.GUARD);
        List<Node> around = Nodes.around(loop.statement(), loop.function());
        boolean inBlock = around.get(around.size() - 1) instanceof Statement.Compound;
        if (!guards.isEmpty()) {
            enclose(
                    "if (" + String.join("\n" + loop.text().indent() + draft.step() + "&& ", guards) + ") {",
                    "} else {");
            below.add(draft.step() + shifted(loop.text().text(), 1).stripLeading());
            below.add("}");
        }
        boolean declares = loose
                && (!draft.get(Slot.PRELUDE).isEmpty()
                        || (!tested && !draft.get(Slot.BEFORE).isEmpty()));
        surround(draft.get(Slot.CHECK), List.of());
        if (declares || (!inBlock && (loose || tested || !guards.isEmpty()))) {
            enclose("{", "}");
        }
        return replacement();
    }

    private void region() {
        List<String> outer = regionClauses();
        List<String> teardown = Stream.concat(copyBack().stream(), draft.get(Slot.TEARDOWN).stream())
                .toList();
        List<String> inner = draft.get(Slot.LOOP_CLAUSE);
        if (draft.get(Slot.SETUP).isEmpty() && teardown.isEmpty()) {
            above.addAll(Directive.lines(
                    "parallel for",
                    Stream.concat(inner.stream(), outer.stream()).toList(),
                    draft.step()));
        } else {
            above.addAll(Directive.lines("for", inner, draft.step()));
            surround(draft.get(Slot.SETUP), teardown);
            enclose("{", "}");
            above.addAll(0, Directive.lines("parallel", outer, draft.step()));
        }
    }

    private List<String> regionClauses() {
        List<String> clauses = new ArrayList<>(draft.get(Slot.REGION_CLAUSE));
        if (!draft.get(Slot.CONDITION).isEmpty()) {
            clauses.add("if(" + String.join(" && ", draft.get(Slot.CONDITION)) + ")");
        }
        return clauses;
    }

    /** With no directive for the loop, its clauses go to the region. */
    private void workers() {
        surround(
                draft.get(Slot.SETUP),
                Stream.concat(draft.get(Slot.LEAVE).stream(), draft.get(Slot.TEARDOWN).stream())
                        .toList());
        enclose("{", "}");
        above.addAll(
                0,
                Directive.lines(
                        "parallel",
                        Stream.concat(draft.get(Slot.LOOP_CLAUSE).stream(), regionClauses().stream())
                                .toList(),
                        draft.step()));
    }

    /** No clause tells a thread that it ran the last iteration, but one can carry its number out of the loop. */
    private List<String> copyBack() {
        if (draft.get(Slot.COPY_BACK).isEmpty()) {
            return List.of();
        }
        String last = draft.fresh("last_thread");
        draft.add(Slot.BEFORE, "int " + last + " = -1;");
        draft.add(Slot.LOOP_CLAUSE, "firstprivate(" + last + ")", "lastprivate(" + last + ")");
        draft.add(Slot.FIRST, last + " = advise_thread();");
        return draft.under("if (advise_thread() == " + last + ")", draft.get(Slot.COPY_BACK));
    }

    private void surround(List<String> before, List<String> after) {
        above.addAll(0, before);
        below.addAll(after);
        loose |= !before.isEmpty() || !after.isEmpty();
    }

    private void enclose(String open, String close) {
        above.replaceAll(line -> draft.step() + line);
        below.replaceAll(line -> draft.step() + line);
        above.add(0, open);
        below.add(close);
        depth++;
        loose = false;
    }

    private TextEdit replacement() {
        Excerpt text = loop.text();
        String indent = text.indent();
        List<TextEdit> within = Stream.concat(new Body(draft, besides).edits().stream(), edits.stream())
                .toList();
        for (int next = 1; next < within.size(); next++) {
            if (within.subList(0, next).stream().anyMatch(within.get(next)::collides)) {
                throw new Declined(
                        "line " + text.file().line(within.get(next).start()) + " would have to change in two ways",
                        "Give each statement a line of its own.");
            }
        }
        String body = text.text(within);
        if (depth == 0 && below.isEmpty() && body.equals(text.text())) {
            return text.linesBefore(above);
        }
        String all = above.stream().map(line -> indent + line + "\n").collect(joining())
                + shifted(body, depth)
                + below.stream().map(line -> "\n" + indent + line).collect(joining());
        return text.replace(text.startsLine() ? all.substring(indent.length()) : "\n" + all);
    }

    /** The loop's text, from the start of its first line, some levels deeper. */
    private String shifted(String text, int levels) {
        String indent = loop.text().indent();
        var whole = new Excerpt(
                new SourceText(loop.text().file().path(), indent + text),
                indent.length(),
                indent.length() + text.length());
        return indent + whole.text(whole.indentBy(draft.step().repeat(levels)));
    }
}
