package advise.parallel.draft;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.source.Excerpt;
import advise.source.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The edits within a loop: a new header, and lines at the ends of its body and beside its statements. */
record Body(Draft draft, List<Draft.Beside> besides) {
    List<TextEdit> edits() {
        LoopCode loop = draft.loop();
        Statement.Loop statement = loop.statement();
        List<TextEdit> opening = new ArrayList<>();
        List<TextEdit> closing = new ArrayList<>();
        List<String> header = draft.get(Slot.HEADER);
        if (!header.isEmpty() && statement instanceof Statement.DoWhile bottom) {
            opening.add(loop.token(bottom.keyword()).replace(header.get(0)));
            Excerpt body = loop.excerpt(bottom.body());
            closing.add(new Excerpt(body.file(), bodyEnd(), loop.excerpt(bottom).end()).replace(""));
        } else if (!header.isEmpty()) {
            opening.add(headerText().replace(header.get(0)));
        }
        boolean bare = !(statement.body() instanceof Statement.Compound);
        List<String> first = draft.get(Slot.FIRST);
        List<String> last = draft.get(Slot.LAST);
        if (bare && (!first.isEmpty() || !last.isEmpty() || besides.stream().anyMatch(this::bracesBody))) {
            Excerpt body = loop.lines(statement.body());
            int headerEnd = statement instanceof Statement.DoWhile
                    ? loop.token(statement.keyword()).end()
                    : headerText().end();
            opening.add(TextEdit.insert(body.file(), headerEnd, " {"));
            opening.addAll(first.isEmpty() ? List.of() : List.of(body.linesBefore(first)));
            closing.add(
                    0,
                    TextEdit.insert(
                            body.file(),
                            bodyEnd(),
                            last.stream()
                                            .map(line -> "\n" + body.indent() + line)
                                            .collect(joining()) + "\n"
                                    + loop.text().indent() + "}"));
        } else if (!bare) {
            List<String> inner = first.stream().map(line -> draft.step() + line).toList();
            opening.addAll(
                    first.isEmpty()
                            ? List.of()
                            : List.of(loop.token(statement.body().first()).linesAfter(inner)));
            closing.addAll(
                    0,
                    last.isEmpty()
                            ? List.of()
                            : List.of(loop.token(statement.body().last())
                                    .linesBefore(last.stream()
                                            .map(line -> draft.step() + line)
                                            .toList())));
        }
        besides.forEach(
                beside -> opening.addAll(beside.braces() && !bracesBody(beside) ? braced(beside) : plain(beside)));
        return Stream.concat(opening.stream(), closing.stream()).toList();
    }

    private Excerpt headerText() {
        Statement.Loop statement = draft.loop().statement();
        return draft.loop()
                .code()
                .excerpt(new TokenRange(statement.keyword(), statement.close()))
                .orElseThrow(() -> draft.loop().inMacro(statement.keyword()));
    }

    private int bodyEnd() {
        return draft.loop()
                .excerpt(draft.loop().statement().body())
                .withComment()
                .end();
    }

    private boolean bracesBody(Draft.Beside beside) {
        return beside.braces()
                && beside.statement()
                        .equals(draft.loop().excerpt(draft.loop().statement().body()));
    }

    private static List<TextEdit> plain(Draft.Beside beside) {
        return Stream.concat(
                        beside.before().isEmpty()
                                ? Stream.empty()
                                : Stream.of(beside.statement().linesBefore(beside.before())),
                        beside.after().isEmpty()
                                ? Stream.empty()
                                : Stream.of(beside.statement().linesAfter(beside.after())))
                .toList();
    }

    private List<TextEdit> braced(Draft.Beside beside) {
        Excerpt statement = beside.statement();
        String inner = "\n" + statement.indent() + draft.step();
        return List.of(
                statement.before(
                        "{" + beside.before().stream().map(line -> inner + line).collect(joining()) + inner),
                statement.after(
                        beside.after().stream().map(line -> inner + line).collect(joining()) + "\n" + statement.indent()
                                + "}"));
    }
}
