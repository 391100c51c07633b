package advise.jvm.bytecode;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** The reachable blocks of a method, in the order of its code, and its loops. */
public final class ControlFlow {
    private final MethodNode method;
    private final List<BasicBlock> blocks = new ArrayList<>();
    private final List<NaturalLoop> loops;
    private final Map<LabelNode, BasicBlock> labelled = new HashMap<>();

    /** Throws {@link Untraceable} for code of a form that no Java compiler writes any more. */
    public ControlFlow(MethodNode method) {
        this.method = method;
        cut();
        blocks.forEach(this::connect);
        method.tryCatchBlocks.forEach(this::protect);
        int count = blocks.size();
        List<BasicBlock> order = reversePostorder();
        blocks.retainAll(new HashSet<>(order));
        blocks.forEach(block -> block.next().forEach(next -> next.predecessors.add(block)));
        loops = Loops.find(order, count);
    }

    public List<BasicBlock> blocks() {
        return blocks;
    }

    /** Each comes after those around it. */
    public List<NaturalLoop> loops() {
        return loops;
    }

    public BasicBlock at(LabelNode label) {
        return requireNonNull(labelled.get(label));
    }

    /** The labels that an instruction may jump to. */
    public static List<LabelNode> targets(AbstractInsnNode instruction) {
        if (instruction instanceof JumpInsnNode jump) {
            return List.of(jump.label);
        } else if (instruction instanceof TableSwitchInsnNode table) {
            return Stream.concat(table.labels.stream(), Stream.of(table.dflt)).toList();
        }
        return instruction instanceof LookupSwitchInsnNode lookup
                ? Stream.concat(lookup.labels.stream(), Stream.of(lookup.dflt)).toList()
                : List.of();
    }

    public static boolean fallsThrough(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode != GOTO && opcode != ATHROW && (opcode < TABLESWITCH || opcode > RETURN);
    }

    private void cut() {
        Set<LabelNode> leaders = new HashSet<>();
        var guarded = new BitSet();
        method.instructions.forEach(instruction -> leaders.addAll(targets(instruction)));
        for (TryCatchBlockNode entry : method.tryCatchBlocks) {
            leaders.addAll(List.of(entry.start, entry.end, entry.handler));
            int end = position(entry.handler) >= position(entry.start) && position(entry.handler) < position(entry.end)
                    ? position(entry.handler)
                    : position(entry.end);
            guarded.set(position(entry.start), end);
        }
        List<LabelNode> pending = new ArrayList<>();
        boolean ended = true;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LabelNode label) {
                pending.add(label);
                ended |= leaders.contains(label);
            } else if (instruction.getOpcode() >= 0) {
                append(instruction, ended, pending);
                ended = !fallsThrough(instruction)
                        || instruction instanceof JumpInsnNode
                        || (isStore(instruction.getOpcode()) && guarded.get(position(instruction)));
            }
        }
    }

    private void append(AbstractInsnNode instruction, boolean leads, List<LabelNode> labels) {
        if (instruction.getOpcode() == JSR || instruction.getOpcode() == RET) {
            throw new Untraceable("it has subroutines, which only Java 5 and older wrote");
        } else if (leads) {
            blocks.add(new BasicBlock(blocks.size()));
        }
        BasicBlock block = blocks.get(blocks.size() - 1);
        block.instructions.add(instruction);
        labels.forEach(label -> labelled.put(label, block));
        labels.clear();
    }

    private static boolean isStore(int opcode) {
        return (opcode >= ISTORE && opcode <= SASTORE) || opcode == IINC || opcode == PUTFIELD || opcode == PUTSTATIC;
    }

    private int position(AbstractInsnNode node) {
        return method.instructions.indexOf(node);
    }

    private void connect(BasicBlock block) {
        if (fallsThrough(block.last()) && block.index + 1 < blocks.size()) {
            block.successors.add(blocks.get(block.index + 1));
        }
        targets(block.last()).stream().map(this::at).distinct().forEach(block.successors::add);
    }

    private void protect(TryCatchBlockNode entry) {
        BasicBlock handler = at(entry.handler);
        handler.handles = true;
        boolean coversHandler = false;
        for (int index = at(entry.start).index;
                index < blocks.size() && position(blocks.get(index).first()) < position(entry.end);
                index++) {
            BasicBlock block = blocks.get(index);
            coversHandler |= block.equals(handler);
            if (!coversHandler && !block.handlers.contains(handler)) {
                block.handlers.add(handler);
            }
        }
        handler.handlesItself |= coversHandler;
    }

    private List<BasicBlock> reversePostorder() {
        Deque<BasicBlock> finished = new ArrayDeque<>();
        Deque<Map.Entry<BasicBlock, Iterator<BasicBlock>>> path = new ArrayDeque<>();
        Set<BasicBlock> seen = new HashSet<>(List.of(blocks.get(0)));
        path.push(Map.entry(blocks.get(0), blocks.get(0).next().iterator()));
        while (!path.isEmpty()) {
            Iterator<BasicBlock> rest = path.getFirst().getValue();
            BasicBlock next = rest.hasNext() ? rest.next() : null;
            if (next == null) {
                finished.push(path.pop().getKey());
            } else if (seen.add(next)) {
                path.push(Map.entry(next, next.next().iterator()));
            }
        }
        return List.copyOf(finished);
    }
}
