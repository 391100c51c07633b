package advise.parallel.pipeline;

import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** No jump may leave a parallel region. A {@code return} or a {@code goto} notes its number, and is made after the region. */
final class Exits {
    private Exits() {}

    /** Returns the edits of the jumps. */
    static List<TextEdit> defer(Draft draft) {
        LoopCode loop = draft.loop();
        List<Statement> jumps = Nodes.all(loop.statement().body(), Statement.class)
                .filter(jump -> leaves(jump, loop))
                .toList();
        if (jumps.isEmpty()) {
            return List.of();
        }
        String way = draft.fresh("way_out");
        String label = draft.fresh("leave_pipeline"
                + loop.code().locate(loop.statement().keyword()).line());
        String result = draft.fresh("result");
        draft.add(Slot.PRELUDE, "int " + way + " = 0;");
        draft.add(Slot.LEAVE, label + ":");
        if (jumps.stream().anyMatch(jump -> value(jump, loop).isPresent())) {
            draft.add(Slot.PRELUDE, resultType(loop) + " " + result + " = {0};");
        }
        List<TextEdit> edits = new ArrayList<>();
        for (int number = 1; number <= jumps.size(); number++) {
            Statement jump = jumps.get(number - 1);
            Excerpt text = loop.lines(jump);
            String rest = " " + way + " = " + number + "; goto " + label + "; }";
            if (jump instanceof Statement.Return leave && leave.value().isPresent()) {
                edits.add(loop.token(leave.keyword())
                        .replace(value(jump, loop).isPresent() ? "{ " + result + " =" : "{"));
                edits.add(text.after(rest));
            } else {
                edits.add(text.replace("{" + rest));
            }
            String made = jump instanceof Statement.Goto
                    ? text.oneLine()
                    : value(jump, loop).map(found -> "return " + result + ";").orElse("return;");
            draft.add(
                    Slot.EPILOGUE,
                    number == jumps.size() && isEndless(loop)
                            ? List.of(made)
                            : draft.under("if (" + way + " == " + number + ")", List.of(made)));
        }
        if (jumps.size() == 1 && isEndless(loop)) {
            draft.add(Slot.AFTER, "(void)" + way + ";");
        }
        return edits;
    }

    /** The compiler must still see that nothing follows such a loop. */
    private static boolean isEndless(LoopCode loop) {
        Statement body = loop.statement().body();
        return ((loop.statement() instanceof Statement.For header
                                && header.condition().isEmpty())
                        || Constants.fold(loop.test()).orElse(0) != 0)
                && Nodes.all(body, Statement.Break.class)
                        .allMatch(jump -> Nodes.around(jump, body).stream()
                                .anyMatch(
                                        outer -> outer instanceof Statement.Loop || outer instanceof Statement.Switch));
    }

    private static boolean leaves(Statement jump, LoopCode loop) {
        if (jump instanceof Statement.ComputedGoto
                || (jump instanceof Statement.Return leave
                        && leave.value()
                                .filter(Expression.Comma.class::isInstance)
                                .isPresent())) {
            throw loop.inMacro(jump.first());
        }
        return jump instanceof Statement.Return
                || (jump instanceof Statement.Goto go
                        && Nodes.all(loop.statement(), Statement.Label.class)
                                .noneMatch(label -> label.label().equals(go.label())));
    }

    private static Optional<Expression> value(Statement jump, LoopCode loop) {
        return jump instanceof Statement.Return leave
                        && !(loop.function().symbol().type().result() instanceof CType.VoidType)
                ? leave.value()
                : Optional.empty();
    }

    /** That of a call, which is not made. */
    private static String resultType(LoopCode loop) {
        return loop.function().parameters().stream()
                .map(parameter -> parameter.name())
                .collect(Collectors.joining(
                        ", ", "__typeof__(" + loop.function().symbol().name() + "(", "))"));
    }
}
