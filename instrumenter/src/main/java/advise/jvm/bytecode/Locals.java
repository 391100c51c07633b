package advise.jvm.bytecode;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds the variables of a method by data flow, so that it works without debug information too. */
public final class Locals {
    private static final List<String> DESCRIPTORS = List.of("I", "J", "F", "D", "Ljava/lang/Object;");

    /** The value that a slot has at the start of a block. */
    private record Arrival(BasicBlock block, int slot) {}

    private final MethodNode method;
    private final ControlFlow flow;
    private final Map<BasicBlock, BitSet> live = new HashMap<>();

    /** A union-find forest over arrivals, instructions and entries of the table of variables. */
    private final Map<Object, Object> parents = new HashMap<>();

    private final Map<Object, Local> byRoot = new LinkedHashMap<>();
    private final List<Local> parameters = new ArrayList<>();

    public Locals(MethodNode method, ControlFlow flow) {
        this.method = method;
        this.flow = flow;
        findLiveSlots();
        flow.blocks().forEach(this::unite);
        addParameters();
        flow.blocks().forEach(this::addAccesses);
        byRoot.values().forEach(this::widenScope);
    }

    /** With {@code this} first. */
    public List<Local> parameters() {
        return parameters;
    }

    /** The variable of a load, a store or an increment. */
    public Local of(AbstractInsnNode access) {
        return requireNonNull(byRoot.get(root(access)));
    }

    private static int slot(AbstractInsnNode instruction) {
        if (instruction instanceof VarInsnNode access) {
            return access.var;
        }
        return instruction instanceof IincInsnNode increment ? increment.var : -1;
    }

    private static boolean isStore(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= ISTORE && instruction.getOpcode() <= ASTORE;
    }

    private BitSet liveAt(BasicBlock block) {
        return live.computeIfAbsent(block, key -> new BitSet());
    }

    private void findLiveSlots() {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int index = flow.blocks().size() - 1; index >= 0; index--) {
                BasicBlock block = flow.blocks().get(index);
                var slots = new BitSet();
                block.successors.forEach(next -> slots.or(liveAt(next)));
                for (int i = block.instructions.size() - 1; i >= 0; i--) {
                    AbstractInsnNode instruction = block.instructions.get(i);
                    if (slot(instruction) >= 0) {
                        slots.set(slot(instruction), !isStore(instruction));
                    }
                }
                block.handlers.forEach(handler -> slots.or(liveAt(handler)));
                changed |= !slots.equals(liveAt(block));
                live.put(block, slots);
            }
        }
    }

    private void unite(BasicBlock block) {
        Map<Integer, Object> current = new HashMap<>();
        Consumer<BasicBlock> flowTo = next -> liveAt(next).stream()
                .forEach(slot -> union(new Arrival(next, slot), current.getOrDefault(slot, new Arrival(block, slot))));
        block.handlers.forEach(flowTo);
        for (AbstractInsnNode instruction : block.instructions) {
            int slot = slot(instruction);
            if (isStore(instruction)) {
                current.put(slot, instruction);
            } else if (slot >= 0) {
                union(instruction, current.getOrDefault(slot, new Arrival(block, slot)));
            }
            entryOf(slot, instruction).ifPresent(entry -> union(instruction, entry));
        }
        block.successors.forEach(flowTo);
    }

    /** The scope of a variable starts just after its first store. */
    private Optional<LocalVariableNode> entryOf(int slot, AbstractInsnNode instruction) {
        if (slot < 0 || method.localVariables == null) {
            return Optional.empty();
        }
        InsnList code = method.instructions;
        int position = code.indexOf(instruction);
        return method.localVariables.stream()
                .filter(entry -> entry.index == slot
                        && code.indexOf(entry.start) <= position + (isStore(instruction) ? 1 : 0)
                        && position < code.indexOf(entry.end))
                .findFirst();
    }

    private void addParameters() {
        List<String> descriptors = new ArrayList<>(Descriptors.parameters(method.desc));
        if ((method.access & ACC_STATIC) == 0) {
            descriptors.add(0, "Ljava/lang/Object;");
        }
        BasicBlock entry = flow.blocks().get(0);
        int slot = 0;
        for (String descriptor : descriptors) {
            var local = new Local(slot, descriptor);
            var arrival = new Arrival(entry, slot);
            local.parameter = true;
            local.entry = entryOf(slot, entry.first()).orElse(null);
            if (local.entry != null) {
                union(arrival, local.entry);
            }
            byRoot.put(root(arrival), local);
            parameters.add(local);
            slot += Descriptors.size(descriptor);
        }
    }

    private void addAccesses(BasicBlock block) {
        for (AbstractInsnNode instruction : block.instructions) {
            int slot = slot(instruction);
            if (slot < 0) {
                continue;
            }
            int sort = instruction instanceof IincInsnNode
                    ? 0
                    : instruction.getOpcode() - (isStore(instruction) ? ISTORE : ILOAD);
            Local local = byRoot.computeIfAbsent(root(instruction), key -> new Local(slot, DESCRIPTORS.get(sort)));
            if (local.entry == null) {
                local.entry = entryOf(slot, instruction).orElse(null);
            }
            local.loops = local.accesses.isEmpty() && !local.parameter
                    ? block.loops()
                    : local.loops.stream().filter(loop -> loop.holds(block)).toList();
            local.accesses.add(instruction);
        }
    }

    /** Slots are given out in the order of declaration, so one below a slot that is live at a header is from before the loop. */
    private void widenScope(Local local) {
        List<NaturalLoop> loops = local.loops;
        for (int i = 0; i < loops.size(); i++) {
            if (liveAt(loops.get(i).header()).length() > local.slot) {
                local.loops = loops.subList(i + 1, loops.size());
            }
        }
    }

    private Object root(Object member) {
        Object root = member;
        while (parents.containsKey(root)) {
            root = requireNonNull(parents.get(root));
        }
        if (!root.equals(member)) {
            parents.put(member, root);
        }
        return root;
    }

    private void union(Object one, Object other) {
        Object root = root(one);
        Object otherRoot = root(other);
        if (!root.equals(otherRoot)) {
            parents.put(root, otherRoot);
        }
    }
}
