package advise.jvm.bytecode;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.List;
import java.util.Optional;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A loop that takes the elements of an iterator which nothing else uses: a for-each over anything but an array.
 *
 * @param start the call of {@code iterator()}
 */
public record ForEach(MethodInsnNode start, VarInsnNode store, MethodInsnNode hasNext, MethodInsnNode next) {

    public static Optional<ForEach> of(NaturalLoop loop, Locals locals) {
        List<AbstractInsnNode> test = loop.header().instructions;
        if (test.size() != 3
                || test.get(0).getOpcode() != ALOAD
                || !calls(test.get(1), "hasNext")
                || !(test.get(2) instanceof JumpInsnNode)) {
            return Optional.empty();
        }
        List<AbstractInsnNode> accesses = locals.of(test.get(0)).accesses;
        List<BasicBlock> ways = loop.header().successors;
        boolean staysIfTrue = loop.holds(ways.get(test.get(2).getOpcode() == IFEQ ? 0 : ways.size() - 1));
        List<BasicBlock> inside = ways.stream().filter(loop::holds).toList();
        List<AbstractInsnNode> body = inside.size() == 1 && staysIfTrue ? inside.get(0).instructions : List.of();
        if (accesses.size() != 3
                || body.size() < 2
                || !accesses.contains(body.get(0))
                || !calls(body.get(1), "next")
                || accesses.get(0).getOpcode() != ASTORE
                || !isJustBefore(accesses.get(0), loop)
                || !calls(previous(accesses.get(0)), "iterator")) {
            return Optional.empty();
        }
        return Optional.of(new ForEach(
                (MethodInsnNode) previous(accesses.get(0)),
                (VarInsnNode) accesses.get(0),
                (MethodInsnNode) test.get(1),
                (MethodInsnNode) body.get(1)));
    }

    /** Otherwise an outer loop could go on with the same iterator. */
    private static boolean isJustBefore(AbstractInsnNode store, NaturalLoop loop) {
        return loop.header().predecessors.stream()
                .filter(from -> !loop.holds(from))
                .allMatch(from -> from.instructions.size() > 1 && from.instructions.indexOf(store) > 0);
    }

    private static AbstractInsnNode previous(AbstractInsnNode instruction) {
        AbstractInsnNode before = instruction.getPrevious();
        return before.getOpcode() < 0 ? previous(before) : before;
    }

    private static boolean calls(AbstractInsnNode instruction, String name) {
        return instruction instanceof MethodInsnNode call
                && call.getOpcode() != INVOKESTATIC
                && call.name.equals(name)
                && call.desc.startsWith("()");
    }
}
