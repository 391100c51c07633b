package advise.annotate;

import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.findings.Location;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.TextEdit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where statements go in the syntax: before a statement, or at the end of a loop's body.
 *
 * @param parent what holds the statement, labels aside
 */
record Slot(Code code, FunctionDefinition function, Node parent, Statement statement, boolean atEnd) {
    static Slot of(Code code, Proposal proposal) throws Unwritable {
        Location place = proposal.suggestion().place();
        FunctionDefinition function = code.functionAt(place)
                .orElseThrow(() -> new Unwritable("its function comes out of a macro or follows a #line"));
        Optional<Statement.Loop> loop = code.nodesAt(proposal.loop().location(), Statement.Loop.class).stream()
                .filter(found -> function.range().contains(found.first()))
                .findFirst();
        if (proposal.isAtEnd() && loop.isPresent()) {
            return new Slot(code, function, loop.get(), loop.get().body(), true);
        }
        Statement scope = loop.map(Statement.Loop::body)
                .filter(body -> holds(code, body, place))
                .orElse(function.body());
        Statement target = Nodes.all(scope, Statement.class)
                .filter(statement -> holds(code, statement, place) && isFree(code, statement, function))
                .reduce((outer, inner) -> outer.range().contains(inner.first()) ? inner : outer)
                .orElseThrow(() -> new Unwritable("the code there comes out of a macro"));
        Node parent = Nodes.around(target, function).stream()
                .filter(node -> !(node instanceof Statement.Labeled))
                .reduce((outer, inner) -> inner)
                .orElse(function);
        return new Slot(code, function, parent, target, false);
    }

    private static boolean holds(Code code, Statement statement, Location place) {
        return statement.first() <= statement.last()
                && code.locate(statement.first()).compareTo(place) <= 0
                && place.compareTo(code.locate(statement.last())) <= 0;
    }

    /** Whether a statement can go before it: it is the user's text, no clause of a for, and under no pragma. */
    private static boolean isFree(Code code, Statement statement, FunctionDefinition function) {
        return code.statement(statement).isPresent()
                && (statement instanceof Statement.Compound
                        ? code.isWritten(statement.first())
                        : code.syntax().tokens().pragmasBefore(statement).isEmpty())
                && Nodes.all(function, Statement.For.class)
                        .noneMatch(loop -> loop.open() < statement.first() && statement.first() < loop.close());
    }

    List<TextEdit> insert(List<String> lines) throws Unwritable {
        Excerpt text =
                code.statement(statement).orElseThrow(() -> new Unwritable("the code there comes out of a macro"));
        if (statement instanceof Statement.Compound block && code.isWritten(block.first())) {
            return within(block, text, lines);
        } else if (!(parent instanceof Statement.Compound block)) {
            return braced(text, lines);
        } else if (statement instanceof Statement.Declaration && forbidsMixing()) {
            return beforeDeclarations(text, block, lines);
        }
        return List.of(text.startsLine() ? text.linesBefore(lines) : text.before(String.join(" ", lines) + " "));
    }

    private List<TextEdit> within(Statement.Compound block, Excerpt text, List<String> lines) throws Unwritable {
        Excerpt closing = word(block.last());
        List<String> indented =
                lines.stream().map(line -> text.file().indentStep() + line).toList();
        if (atEnd) {
            return List.of(
                    closing.startsLine()
                            ? closing.linesBefore(indented)
                            : closing.before(String.join(" ", lines) + " "));
        }
        Excerpt opening = word(block.opening());
        return forbidsMixing()
                ? List.of(opening.after(" " + String.join(" ", lines) + " {"), closing.before("} "))
                : List.of(opening.linesAfter(indented));
    }

    private List<TextEdit> braced(Excerpt text, List<String> lines) {
        String inline = String.join(" ", lines);
        Optional<Excerpt> head = code.word(statement.first() - 1)
                .filter(word -> code.isWritten(statement.first() - 1) && text.startsLine())
                .filter(word -> text.file()
                        .words()
                        .between(/* start= */ word.end(), /* end= */ text.start())
                        .isEmpty());
        if (head.isEmpty()) {
            return List.of(
                    text.before(atEnd ? "{ " : "{ " + inline + " "), text.after(atEnd ? " " + inline + " }" : " }"));
        }
        String outer = code.word(parent.first()).orElse(text).indent();
        TextEdit end = text.linesAfter(List.of("}"));
        String last =
                atEnd ? lines.stream().map(line -> "\n" + text.indent() + line).collect(Collectors.joining()) : "";
        return List.of(
                head.get().after(" {"),
                text.linesBefore(atEnd ? List.of() : lines),
                TextEdit.insert(
                        end.file(),
                        end.start(),
                        end.text().replace("\n" + text.indent() + "}", last + "\n" + outer + "}")));
    }

    /** In C89 a statement, even an empty one, ends the declarations. So the rest becomes a block of its own. */
    private List<TextEdit> beforeDeclarations(Excerpt text, Statement.Compound block, List<String> lines)
            throws Unwritable {
        Excerpt closing = word(block.last());
        return List.of(
                text.linesBefore(Stream.concat(lines.stream(), Stream.of("{")).toList()),
                closing.startsLine()
                        ? closing.linesBefore(List.of(text.file().indentStep() + "}"))
                        : closing.before("} "));
    }

    private boolean forbidsMixing() {
        return code.model().compilation().arguments().stream()
                .anyMatch(option -> option.matches(
                        "--?ansi|--?std=((c|gnu)(89|90)|iso9899:199[04].*)|-W(error=)?declaration-after-statement"));
    }

    private Excerpt word(int token) throws Unwritable {
        return code.word(token)
                .filter(word -> code.isWritten(token))
                .orElseThrow(() -> new Unwritable("a brace there comes out of a macro"));
    }
}
