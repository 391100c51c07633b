package advise.jvm.trace;

import static org.objectweb.asm.Opcodes.DOUBLE;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.INTEGER;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.TOP;

import advise.jvm.bytecode.BasicBlock;
import advise.jvm.bytecode.ControlFlow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps the frames of a method's stack map right. Computing them anew would need to load classes, so the hooks add no
 * branches that need a new frame, but for detours that copy the frame of their target.
 */
final class StackMaps {
    private final MethodNode method;
    private final int frameSlot;
    private final Map<BasicBlock, FrameNode> ofBlocks = new HashMap<>();

    /** A frame names an unconstructed object by a label that has to stay right before its {@code NEW}. */
    private final Map<AbstractInsnNode, LabelNode> allocations = new HashMap<>();

    /** Adds the variable for the hooks to every frame. */
    StackMaps(MethodNode method, ControlFlow flow, int frameSlot) {
        this.method = method;
        this.frameSlot = frameSlot;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FrameNode frame) {
                frame.local = withHookVariable(relabel(frame.local));
                frame.stack = relabel(frame.stack);
            }
        }
        for (BasicBlock block : flow.blocks()) {
            for (AbstractInsnNode node = block.first().getPrevious();
                    node != null && node.getOpcode() < 0;
                    node = node.getPrevious()) {
                if (node instanceof FrameNode frame) {
                    ofBlocks.put(block, frame);
                }
            }
        }
    }

    private List<Object> relabel(List<Object> types) {
        return types.stream()
                .map(type -> type instanceof LabelNode label ? labelFor(label) : type)
                .toList();
    }

    private LabelNode labelFor(AbstractInsnNode node) {
        return node.getOpcode() < 0
                ? labelFor(node.getNext())
                : allocations.computeIfAbsent(node, key -> new LabelNode());
    }

    private List<Object> withHookVariable(List<Object> locals) {
        long slots = locals.size()
                + locals.stream()
                        .filter(type -> type.equals(LONG) || type.equals(DOUBLE))
                        .count();
        List<Object> more = new ArrayList<>(locals);
        more.addAll(Collections.nCopies((int) (frameSlot - slots), TOP));
        more.add(INTEGER);
        return more;
    }

    /** None in a class file that is too old to have frames. */
    Optional<FrameNode> copyOf(BasicBlock block) {
        return Optional.ofNullable(ofBlocks.get(block)).map(frame -> frame(frame.local, frame.stack));
    }

    /** For a handler that takes any exception and needs no variable of the program's. */
    FrameNode ofLastResort() {
        return frame(withHookVariable(List.of()), List.of("java/lang/Throwable"));
    }

    private static FrameNode frame(List<Object> locals, List<Object> stack) {
        return new FrameNode(F_NEW, locals.size(), locals.toArray(), stack.size(), stack.toArray());
    }

    /** Once all hooks are in. */
    void finish() {
        allocations.forEach(method.instructions::insertBefore);
    }
}
