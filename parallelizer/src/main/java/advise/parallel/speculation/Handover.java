package advise.parallel.speculation;

import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.source.Excerpt;
import advise.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The few lines by which the serial loop has chunks run for it, and goes on after them. */
record Handover(Ahead ahead, Steps steps, String speculation) {
    void write(long chunk, Original host, Draft draft) {
        LoopCode loop = draft.loop();
        draft.add(Slot.CHECK, "advise_begin(&" + speculation + ");");
        draft.add(Slot.FIRST, draft.under("if (ADVISE_DUE(" + speculation + "))", lines(loop)));
        declareBefore(
                host.whole(),
                List.of("ADVISE_SPECULATION(" + speculation + ", " + chunk + ");", ahead.head() + ";"),
                draft);
    }

    private List<String> lines(LoopCode loop) {
        String state = loop.context().project().freshName("state");
        String done = loop.context().project().freshName("done");
        List<Symbol.Variable> passed = ahead.passed();
        List<String> lines = new ArrayList<>();
        lines.add(passed.stream()
                .map(variable -> ahead.captures().modes().get(variable) == Captures.Mode.ADDRESS
                        ? "(void *)&" + variable.name()
                        : "ADVISE_COPY(" + variable.name() + ")")
                .collect(Collectors.joining(", ", "__extension__ void *" + state + "[] = {", "};")));
        lines.add("long " + done + " = advise_speculate(&" + speculation + ", " + ahead.name() + ", " + state + ");");
        ahead.captures()
                .in(Captures.Mode.COPY)
                .forEach(variable -> lines.add(variable.name() + " = ADVISE_VALUE(" + variable.name() + ", " + state
                        + "[" + passed.indexOf(variable) + "]);"));
        steps.skip(done, loop::written).forEach(skip -> lines.add(skip + ";"));
        for (Expression test : steps.test().stream().toList()) {
            lines.addAll(List.of(
                    "if (!(" + loop.written(test) + "))", loop.text().file().indentStep() + "break;"));
        }
        return lines;
    }

    /** Above the function's comment, if something plain precedes that. */
    private static void declareBefore(Excerpt function, List<String> lines, Draft draft) {
        List<Words.Word> earlier = function.file().words().between(0, function.start());
        List<String> spaced = new ArrayList<>(lines);
        if (!earlier.isEmpty() && earlier.get(earlier.size() - 1).text().matches("[;}]")) {
            Words.Word last = earlier.get(earlier.size() - 1);
            spaced.add(0, "");
            draft.edit(new Excerpt(function.file(), last.start(), last.end()).linesAfter(spaced));
        } else {
            spaced.add("");
            draft.edit(function.linesBefore(spaced));
        }
    }
}
