package advise.parallel.loops;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Statement;
import advise.findings.Doacross;
import advise.findings.Span;
import advise.parallel.Declined;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.source.Nodes;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The wait and the post of a DOACROSS loop. An iteration needs all that are at least d older. It waits for d neighbours
 * among them: each of those posts after its own wait, so the older ones have posted too.
 */
final class Waits {
    /** A shorter distance is always safe, and more waits cost more than they let overlap. */
    private static final long LONGEST_DISTANCE = 4;

    private static final String POST = "#pragma omp ordered depend(source)";

    private Waits() {}

    static void write(Doacross doacross, Header.Index index, Draft draft) {
        LoopCode loop = draft.loop();
        long distance = Math.min(LONGEST_DISTANCE, doacross.distances().get(0));
        List<String> wait = List.of(LongStream.range(distance, 2 * distance)
                .mapToObj(back -> " depend(sink: " + index.name() + " - " + back * index.step() + ")")
                .collect(joining("", "#pragma omp ordered", "")));
        List<Statement> items = loop.items();
        List<Statement> ordered = items.stream()
                .filter(item -> loop.code().locate(item.last()).line()
                                >= doacross.waitBefore().start().line()
                        && loop.code().locate(item.first()).line()
                                <= doacross.postAfter().endLine())
                .toList();
        if (ordered.isEmpty()
                || !draft.get(Slot.LAST).isEmpty()
                || Nodes.all(loop.statement(), Statement.Goto.class).findAny().isPresent()
                || Stream.of(doacross.waitBefore(), doacross.postAfter()).anyMatch(span -> !isInBody(span, loop))) {
            throw new Declined("its ordered part is not a run of statements in its body");
        }
        Statement first = ordered.get(0);
        Statement last = ordered.get(ordered.size() - 1);
        if (first.equals(last)) {
            draft.beside(first, wait, List.of(POST));
        } else {
            draft.beside(first, wait, List.of());
            draft.beside(last, List.of(), List.of(POST));
        }
        for (Statement.Continue jump : loop.continues()) {
            if (jump.first() < last.last()) {
                draft.beside(
                        jump, jump.first() < first.first() ? List.of(wait.get(0), POST) : List.of(POST), List.of());
            }
        }
        draft.add(Slot.LOOP_CLAUSE, "ordered(1)", "schedule(static, 1)");
    }

    private static boolean isInBody(Span span, LoopCode loop) {
        return loop.code().locate(loop.statement().body().first()).compareTo(span.start()) <= 0
                && span.start()
                                .compareTo(loop.code()
                                        .locate(loop.statement().body().last()))
                        <= 0;
    }
}
