package advise.jvm.trace;

import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V1_6;

import advise.jvm.bytecode.BasicBlock;
import advise.jvm.bytecode.ControlFlow;
import advise.jvm.bytecode.NaturalLoop;
import advise.jvm.lower.LoweredClass;
import advise.model.Region;
import advise.model.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Gives a method its frame and its counters, and keeps the runtime's stack of loops in step with it. */
public final class MethodRewriter {
    private final LoweredClass.Routine routine;
    private final Unit unit;
    private final Bases bases;
    private final boolean hasStackMap;
    private final InsnList instructions;
    private final int frameSlot;
    private final StackMaps maps;
    private final ProbeHooks probes;

    /** The code that follows the method's own, where no handler covers it. */
    private final Code tail;

    private final Set<LabelNode> detours = new HashSet<>();

    public MethodRewriter(LoweredClass.Routine routine, Unit unit, Bases bases, int classVersion) {
        this.routine = routine;
        this.unit = unit;
        this.bases = bases;
        hasStackMap = (classVersion & 0xffff) >= V1_6;
        instructions = routine.method().instructions;
        frameSlot = routine.method().maxLocals;
        maps = new StackMaps(routine.method(), routine.flow(), frameSlot);
        probes = new ProbeHooks(
                instructions, frameSlot, bases, unit, routine.rows().values());
        tail = code();
    }

    /** For a method that is not traced: whatever loop reaches it must know. */
    public static void announceUntraced(MethodVisitor method) {
        new Code(0).call("untraced").list.accept(method);
    }

    private Code code() {
        return new Code(frameSlot);
    }

    /** Each hook goes right before its instruction, so those that are inserted first run first. */
    public void rewrite() {
        routine.flow().blocks().forEach(this::open);
        routine.probes().forEach(probes::insert);
        routine.flow().blocks().forEach(this::close);
        var start = new LabelNode();
        instructions.insert(start);
        instructions.insert(prologue().list);
        if (routine.framed()) {
            catchAll(start);
        }
        instructions.add(tail.list);
        maps.finish();
    }

    private Code prologue() {
        Code code = routine.framed()
                ? code().number(bases.region() + routine.region())
                        .call(routine.settled().isPresent() ? "enterInitializer" : "enter")
                : code().call("frameless");
        count(routine.entryCounter(), code.add(new VarInsnNode(ISTORE, frameSlot)));
        routine.flow().blocks().get(0).headed().ifPresent(loop -> enter(loop, code));
        return code;
    }

    private void enter(NaturalLoop loop, Code code) {
        code.inFrame(routine.rows().containsKey(loop) ? "openRows" : "loop", number(loop.nest()));
    }

    private void iterate(NaturalLoop loop, Code code) {
        if (routine.rows().containsKey(loop)) {
            code.inFrame("nextRow");
        } else {
            code.inFrame("iterate", number(loop.nest()));
        }
    }

    private int number(List<NaturalLoop> nest) {
        return bases.region() + routine.regionOf(nest);
    }

    private void count(int counter, Code code) {
        code.inFrame(
                "count", bases.counter() + counter, unit.counters().get(counter).cost());
    }

    private void open(BasicBlock block) {
        Code code = code();
        if (block.isHandler() && routine.framed()) {
            code.inFrame("caught", number(block.loops()));
        } else if (hasOneWayIn(block)) {
            cross(block.predecessors.get(0), block, code);
        }
        block.headed().ifPresent(loop -> iterate(loop, code));
        Optional.ofNullable(routine.counters().get(block))
                .filter(counter -> routine.rows().values().stream().noneMatch(rows -> rows.counter() == counter))
                .ifPresent(counter -> count(counter, code));
        // A hook that overflowed the stack within its own handler would do so for ever.
        boolean later = block.isOwnHandler() && block.successors.size() == 1 && hasOneWayIn(block.successors.get(0));
        instructions.insertBefore((later ? block.successors.get(0) : block).first(), code.list);
    }

    private static boolean hasOneWayIn(BasicBlock block) {
        return block.predecessors.size() == 1 && block.index != 0 && !block.isHandler();
    }

    /** The hooks for an edge that leaves loops or enters one. */
    private void cross(BasicBlock from, BasicBlock to, Code code) {
        List<NaturalLoop> left =
                from.loops().stream().filter(loop -> !loop.holds(to)).toList();
        boolean testFailed = !left.isEmpty() && routine.tests().contains(from);
        if (testFailed) {
            code.inFrame("done", number(left));
        }
        if (left.size() > (testFailed ? 1 : 0)) {
            code.inFrame(
                    "land",
                    number(from.loops().subList(left.size(), from.loops().size())));
        }
        to.headed().filter(loop -> !loop.holds(from)).ifPresent(loop -> enter(loop, code));
    }

    private void close(BasicBlock block) {
        AbstractInsnNode last = block.last();
        if (last.getOpcode() >= IRETURN && last.getOpcode() <= RETURN && routine.framed()) {
            instructions.insertBefore(last, epilogue().list);
        }
        if (last.getOpcode() == ARETURN) {
            resultHook()
                    .ifPresent(hook ->
                            instructions.insertBefore(last, code().op(DUP).inFrame(hook).list));
        }
        for (int i = 0; i < block.successors.size(); i++) {
            BasicBlock next = block.successors.get(i);
            Code code = code();
            if (!hasOneWayIn(next)) {
                cross(block, next, code);
            }
            if (code.list.size() == 0) {
                continue;
            }
            if (i == 0 && ControlFlow.fallsThrough(last)) {
                instructions.insertBefore(firstLabelAfter(last, next), code.list);
            } else if (last.getOpcode() == GOTO) {
                instructions.insertBefore(last, code.list);
            } else {
                detour(last, next, code);
            }
        }
    }

    /** A block with several ways in has a label, and only the hooks of the last instruction stand before that. */
    private static AbstractInsnNode firstLabelAfter(AbstractInsnNode last, BasicBlock next) {
        AbstractInsnNode node = last.getNext();
        return node instanceof LabelNode || node.equals(next.first()) ? node : firstLabelAfter(node, next);
    }

    private void detour(AbstractInsnNode jump, BasicBlock target, Code code) {
        var start = new LabelNode();
        LabelNode original = ControlFlow.targets(jump).stream()
                .filter(label ->
                        !detours.contains(label) && routine.flow().at(label).equals(target))
                .findFirst()
                .orElseThrow();
        UnaryOperator<LabelNode> redirect = label -> label.equals(original) ? start : label;
        if (jump instanceof JumpInsnNode conditional) {
            conditional.label = start;
        } else if (jump instanceof TableSwitchInsnNode table) {
            table.labels.replaceAll(redirect);
            table.dflt = redirect.apply(table.dflt);
        } else if (jump instanceof LookupSwitchInsnNode lookup) {
            lookup.labels.replaceAll(redirect);
            lookup.dflt = redirect.apply(lookup.dflt);
        }
        detours.add(start);
        tail.add(start);
        maps.copyOf(target).ifPresent(tail::add);
        tail.list.add(code.add(new JumpInsnNode(GOTO, original)).list);
    }

    /** The JDK works on what a function or a supplier returns to it. The hook runs once the frame is left. */
    private Optional<String> resultHook() {
        MethodNode method = routine.method();
        boolean lambda = method.name.contains("lambda$");
        return switch (((Region.Function) unit.regions().get(routine.region())).name()) {
            case "apply" -> Optional.of("mapped");
            case "get" -> lambda || method.desc.startsWith("()") ? Optional.of("supplied") : Optional.empty();
            default -> Optional.empty();
        };
    }

    private Code epilogue() {
        Code code = code();
        routine.settled().ifPresent(settled -> {
            settled.fields().forEach(field -> probes.onStatic(field, "settleStatic", code));
            code.inFrame("endInitializer", bases.site() + settled.site());
        });
        return code.inFrame("leave");
    }

    /** The verifier allows no handler over the call that constructs {@code this}. */
    private void catchAll(LabelNode methodStart) {
        boolean constructor = routine.method().name.equals("<init>");
        if (constructor && routine.superCall().isEmpty()) {
            return;
        }
        LabelNode start = constructor ? new LabelNode() : methodStart;
        routine.superCall().ifPresent(call -> instructions.insert(call, start));
        var end = new LabelNode();
        var handler = new LabelNode();
        instructions.add(end);
        tail.add(handler);
        if (hasStackMap) {
            tail.add(maps.ofLastResort());
        }
        routine.settled().ifPresent(settled -> tail.inFrame("abandonInitializer"));
        tail.inFrame("thrown").op(ATHROW);
        routine.method().tryCatchBlocks.add(new TryCatchBlockNode(start, end, handler, null));
    }
}
