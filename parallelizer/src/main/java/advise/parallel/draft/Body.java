package advise.parallel.draft;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.SourceText;
import advise.source.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The edits within a loop: a new header, and lines at the ends of its body and beside its statements. */
record Body(Draft draft, List<Draft.Beside> besides) {
    List<TextEdit> edits() {
        LoopCode loop = draft.loop();
        Statement body = loop.statement().body();
        List<TextEdit> opening = new ArrayList<>();
        List<TextEdit> closing = new ArrayList<>();
        List<String> first = new ArrayList<>(draft.get(Slot.FIRST));
        List<String> last = new ArrayList<>(draft.get(Slot.LAST));
        List<TextEdit> inner = new ArrayList<>();
        for (Draft.Beside beside : besides) {
            if (beside.statement().equals(body)) {
                first.addAll(beside.before());
                last.addAll(0, beside.after());
            } else {
                inner.addAll(around(beside));
            }
        }
        draft.get(Slot.HEADER).forEach(header -> opening.add(header().replace(header)));
        if (body instanceof Statement.Compound) {
            opening.addAll(
                    first.isEmpty()
                            ? List.of()
                            : List.of(loop.token(body.first()).linesAfter(deeper(first))));
            closing.addAll(
                    last.isEmpty() ? List.of() : List.of(loop.token(body.last()).linesBefore(deeper(last))));
        } else if (!first.isEmpty() || !last.isEmpty()) {
            brace(header().end(), loop.lines(body), first, last, opening, closing);
        }
        if (!draft.get(Slot.HEADER).isEmpty() && loop.statement() instanceof Statement.DoWhile) {
            closing.add(new Excerpt(
                            loop.text().file(),
                            loop.excerpt(body).withComment().end(),
                            loop.excerpt(loop.statement()).end())
                    .replace(""));
        }
        return Stream.of(opening, inner, closing).flatMap(List::stream).toList();
    }

    /** What stands before the body. */
    private Excerpt header() {
        LoopCode loop = draft.loop();
        Statement.Loop statement = loop.statement();
        return loop.code()
                .excerpt(new TokenRange(
                        statement.keyword(),
                        statement instanceof Statement.DoWhile ? statement.keyword() : statement.close()))
                .orElseThrow(() -> loop.inMacro(statement.keyword()));
    }

    private List<String> deeper(List<String> lines) {
        return lines.stream().map(line -> draft.step() + line).toList();
    }

    /** A directive that stands alone must be in a block. */
    private List<TextEdit> around(Draft.Beside beside) {
        LoopCode loop = draft.loop();
        Excerpt text = loop.lines(beside.statement());
        List<Node> outer = Nodes.around(beside.statement(), loop.statement());
        List<TextEdit> edits = new ArrayList<>();
        if (outer.get(outer.size() - 1) instanceof Statement.Compound) {
            edits.addAll(beside.before().isEmpty() ? List.of() : List.of(text.linesBefore(beside.before())));
            edits.addAll(beside.after().isEmpty() ? List.of() : List.of(text.linesAfter(beside.after())));
        } else {
            brace(
                    loop.token(beside.statement().first() - 1).end(),
                    text,
                    beside.before(),
                    beside.after(),
                    edits,
                    edits);
        }
        return edits;
    }

    /** Makes a block of a statement and some lines, with its brace at the end of the head that it is under. */
    private void brace(
            int headEnd,
            Excerpt statement,
            List<String> before,
            List<String> after,
            List<TextEdit> opening,
            List<TextEdit> closing) {
        SourceText file = statement.file();
        String outer = file.indent(headEnd);
        String indent = statement.startsLine() ? statement.indent() : outer + draft.step();
        opening.add(TextEdit.insert(file, headEnd, " {"));
        opening.addAll(before.isEmpty() ? List.of() : List.of(statement.linesBefore(before)));
        closing.add(statement
                .withComment()
                .after(after.stream().map(line -> "\n" + indent + line).collect(joining()) + "\n" + outer + "}"));
    }
}
