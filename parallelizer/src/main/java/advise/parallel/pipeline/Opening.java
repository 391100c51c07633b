package advise.parallel.pipeline;

import advise.c.lower.Trees;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.findings.Staging;
import advise.parallel.Declined;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.source.Excerpt;
import advise.source.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The lines with which an iteration starts, in place of the loop's header: what leads to it from the iteration before,
 * and then the test.
 *
 * @param tail the last statements of the body, which move there
 */
record Opening(Placements placements, List<Statement> tail, Draft draft) {
    static Opening of(Placements placements, Draft draft) {
        LoopCode loop = draft.loop();
        List<Statement> tail = loop.items().stream()
                .dropWhile(item -> placements.in(item).stream().noneMatch(Staging.Placement::rotated))
                .toList();
        boolean skipped = !loop.continues().isEmpty()
                || Nodes.all(loop.statement(), Statement.Label.class).findAny().isPresent();
        if (!tail.isEmpty()
                && (skipped
                        || tail.stream()
                                .flatMap(item -> placements.in(item).stream())
                                .anyMatch(piece -> !piece.rotated()))) {
            throw new Declined(
                    "the code from line "
                            + loop.code().locate(tail.get(0).first()).line()
                            + " on feeds the next iteration's first stage, and cannot be moved there",
                    "Move it before the heavy work, and run the program again.");
        }
        return new Opening(placements, tail, draft);
    }

    /** The statements that stay. */
    List<Statement> body() {
        List<Statement> items = draft.loop().items();
        return items.subList(0, items.size() - tail.size());
    }

    /** {@code visible} were declared in the body, and no longer are. */
    void write(String worker, Set<Symbol> visible) {
        LoopCode loop = draft.loop();
        Statement.Loop statement = loop.statement();
        List<String> between = new ArrayList<>();
        tail.stream()
                .map(loop::lines)
                .reduce(Excerpt::through)
                .map(Excerpt::withComment)
                .ifPresent(text -> between.addAll(move(text, visible)));
        Optional<Expression> test = Optional.empty();
        if (statement instanceof Statement.For header) {
            requireFirstStage(Stream.concat(header.condition().stream(), header.step().stream()));
            if (!(header.start() instanceof Statement.Empty)) {
                draft.add(Slot.PRELUDE, loop.written(header.start()));
            }
            header.step().ifPresent(step -> between.add(draft.take(loop.excerpt(step)) + ";"));
            test = header.condition();
        } else if (statement instanceof Statement.DoWhile bottom) {
            requireFirstStage(Stream.of(bottom.condition()));
            between.addAll(unless(bottom.condition()));
        } else if (statement instanceof Statement.While top) {
            requireFirstStage(Stream.of(top.condition()));
            test = Optional.of(top.condition());
        }
        draft.add(Slot.HEADER, "while (advise_next(&" + worker + "))");
        if (!between.isEmpty()) {
            // One line may hold several statements.
            draft.add(Slot.FIRST, "if (advise_follows(&" + worker + ")) {");
            between.forEach(line -> draft.add(Slot.FIRST, draft.step() + line));
            draft.add(Slot.FIRST, "}");
        }
        test.ifPresent(condition -> draft.add(Slot.FIRST, unless(condition)));
        // The copies of the data may follow pointers that only an iteration would.
        test.filter(condition -> !Trees.hasEffects(condition)
                        && Constants.fold(condition).isEmpty())
                .ifPresent(condition -> draft.add(Slot.ENTRY, loop.written(condition)));
    }

    private List<String> unless(Expression condition) {
        String text = draft.take(draft.loop().excerpt(condition));
        return text.matches("[1-9]\\d*|true") ? List.of() : draft.under("if (!(" + text + "))", List.of("break;"));
    }

    private List<String> move(Excerpt text, Set<Symbol> visible) {
        tail.stream()
                .flatMap(item -> Nodes.all(item, Expression.Name.class))
                .filter(name -> !visible.contains(name.symbol())
                        && body().stream()
                                .anyMatch(item ->
                                        item.range().contains(name.symbol().token())))
                .findFirst()
                .ifPresent(name -> {
                    throw new Declined(
                            "the next iteration needs " + name.symbol().name() + ", which is declared in the loop",
                            "Declare it before the loop.");
                });
        int start = text.startsLine()
                ? text.file().text().substring(0, text.start()).stripTrailing().length()
                : text.start();
        String moved = draft.take(new Excerpt(text.file(), start, text.end())).stripLeading();
        draft.edit(new Excerpt(text.file(), start, text.end()).replace(""));
        return moved.lines()
                .map(line -> line.startsWith(text.indent())
                        ? line.substring(text.indent().length())
                        : line)
                .toList();
    }

    private void requireFirstStage(Stream<Expression> clauses) {
        if (clauses.flatMap(clause -> placements.in(clause).stream()).anyMatch(piece -> piece.stage() != 0)) {
            throw new Declined(
                    "the loop's header is in more than one stage",
                    "Move its work into the body, and run the program again.");
        }
    }
}
