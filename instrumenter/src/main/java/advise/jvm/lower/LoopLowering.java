package advise.jvm.lower;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import advise.jvm.bytecode.BasicBlock;
import advise.jvm.bytecode.ForEach;
import advise.jvm.bytecode.NaturalLoop;
import advise.model.Region;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Describes one loop: how and where the source writes it, and the ways out of it. */
record LoopLowering(Body body, Shaping graph, NaturalLoop loop) {
    /** What the compiler throws by itself counts only if it is thrown, as a failed assertion does in C. */
    private static final Set<String> IMPLICIT =
            Set.of("java/lang/AssertionError", "java/lang/MatchException", "java/lang/IncompatibleClassChangeError");

    Region.Loop region() {
        Node header = graph.header(loop);
        Node start = graph.testsFirst(loop)
                ? header.successors.stream()
                        .filter(next -> next.isIn(loop))
                        .findFirst()
                        .orElseThrow()
                : header;
        var lines = blocks().flatMap(block -> block.instructions.stream())
                .mapToInt(body::lineOf)
                .summaryStatistics();
        return new Region.Loop(
                form(),
                body.owner.source.start(keywordLine(lines.getMin())),
                body.owner.source.end(lines.getMax()),
                body.function,
                body.region(loop.nest().subList(1, loop.nest().size())),
                indexOf(header),
                indexOf(start),
                graph.test(loop).map(this::indexOf).stream().toList(),
                blocks().flatMap(block -> jump(block).stream()).distinct().toList());
    }

    private int indexOf(Node node) {
        return requireNonNull(graph.indices().get(node));
    }

    private Stream<BasicBlock> blocks() {
        return body.flow.blocks().stream().filter(loop::holds);
    }

    /** The step of a {@code for} comes last in the code, but has the line of the head. */
    private Region.Form form() {
        if (!graph.testsFirst(loop)) {
            return graph.test(loop).isPresent() ? Region.Form.DO : Region.Form.WHILE;
        }
        boolean steps = loop.header().predecessors.stream()
                .filter(loop::holds)
                .allMatch(latch ->
                        body.lineOf(latch.last()) <= body.lineOf(loop.header().last()) + 1
                                || ForEach.of(loop, body.locals).isPresent());
        return steps ? Region.Form.FOR : Region.Form.WHILE;
    }

    /** A {@code do} and a {@code while (true)} have no code, so without the text their line is a guess. */
    private int keywordLine(int least) {
        int first = body.lineOf(loop.header().first());
        boolean testsFirst = graph.testsFirst(loop)
                && loop.header().instructions.stream().allMatch(one -> body.lineOf(one) >= first);
        OptionalInt written = body.owner.source.keyword(Math.min(first, least), testsFirst);
        if (written.isPresent() || testsFirst || least < first) {
            return written.orElse(Math.min(first, least));
        }
        int before = loop.header().predecessors.stream()
                .filter(from -> !loop.holds(from))
                .mapToInt(from -> body.lineOf(from.last()))
                .max()
                .orElse(0);
        return before == first ? first : Math.max(1, first - 1);
    }

    private Optional<Region.Jump> jump(BasicBlock block) {
        Optional<BasicBlock> target = block.successors.stream()
                .filter(next -> !loop.holds(next) && !graph.testCode(loop).contains(block))
                .findFirst();
        Optional<Region.Jump.Kind> kind = target.isEmpty()
                ? ending(block)
                : target.filter(next -> next.predecessors.size() == 1)
                        .flatMap(this::ending)
                        .or(() -> Optional.of(Region.Jump.Kind.BREAK));
        return kind.map(found -> new Region.Jump(found, body.owner.source.start(body.lineOf(block.last()))));
    }

    /** Throwing on what was caught, as {@code finally} does, is no decision to leave. */
    private Optional<Region.Jump.Kind> ending(BasicBlock block) {
        int opcode = block.last().getOpcode();
        if (opcode >= IRETURN && opcode <= RETURN) {
            return Optional.of(Region.Jump.Kind.RETURN);
        }
        AbstractInsnNode made = block.instructions.get(Math.max(0, block.instructions.size() - 2));
        boolean leaves = opcode == ATHROW
                && made instanceof MethodInsnNode call
                && !IMPLICIT.contains(call.owner)
                && block.handlers.stream().noneMatch(handler -> goesOn(handler, new HashSet<>()));
        return leaves ? Optional.of(Region.Jump.Kind.THROW) : Optional.empty();
    }

    /** Whether the next iteration can follow. It cannot after the handler of a {@code finally}, which throws again. */
    private boolean goesOn(BasicBlock block, Set<BasicBlock> seen) {
        return block.equals(loop.header())
                || (loop.holds(block)
                        && seen.add(block)
                        && block.successors.stream().anyMatch(next -> goesOn(next, seen)));
    }
}
