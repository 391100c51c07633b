package advise.jvm.lower;

import static advise.model.Unit.NONE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import advise.jvm.bytecode.BasicBlock;
import advise.jvm.bytecode.Untraceable;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Runs the blocks of a method symbolically, in the order of the code, and gives each a {@link Node}. */
final class Interpreter {
    /** The stack and the statement with which a block ended. */
    private record Exit(Node node, List<Operand> stack, int statement) {}

    private final Body body;
    private final Arithmetic arithmetic;
    private final Memory memory;
    private final Variables variables;
    private final Calls calls;
    private final Map<BasicBlock, Node> nodes = new LinkedHashMap<>();
    private final Map<BasicBlock, List<Exit>> arrivals = new HashMap<>();
    private final Map<BasicBlock, List<Operand>> entryStacks = new HashMap<>();

    Interpreter(Body body, Variables variables, Calls calls) {
        this.body = body;
        this.variables = variables;
        this.calls = calls;
        arithmetic = new Arithmetic(body);
        memory = new Memory(body);
        body.flow.blocks().forEach(block -> nodes.put(block, new Node(block.loops())));
    }

    Map<BasicBlock, Node> run() {
        nodes.forEach((block, node) -> {
            node.origins.add(block);
            node.arrivals = block.predecessors.size() + (block.index == 0 || block.isHandler() ? 1 : 0);
            block.successors.forEach(next -> node.successors.add(nodes.get(next)));
            block.handlers.forEach(handler -> node.handlers.add(nodes.get(handler)));
            enter(block, node);
            for (AbstractInsnNode instruction : block.instructions) {
                body.advanceTo(instruction);
                lower(instruction);
            }
            leave(block, node);
        });
        return nodes;
    }

    /** Where the ways into a block bring different values, each assigns its own to one temporary. */
    private void enter(BasicBlock block, Node node) {
        List<Exit> exits = arrivals.getOrDefault(block, List.of());
        body.node = node;
        body.stack.clear();
        body.advanceTo(block.first());
        if (block.isHandler()) {
            body.push(new Operand(new Expr.Constant(Type.POINTER, "exception"), "(exception)", NONE, null));
        } else if (!exits.isEmpty()) {
            for (int depth = 0; depth < exits.get(0).stack().size(); depth++) {
                body.push(join(exits, depth, block));
            }
            Exit last = exits.get(exits.size() - 1);
            node.continues = !body.stack.isEmpty();
            body.statement = node.continues && last.node().loops.equals(node.loops) ? last.statement() : NONE;
        }
        entryStacks.put(block, List.copyOf(body.stack));
    }

    private Operand join(List<Exit> exits, int depth, BasicBlock block) {
        Operand first = exits.get(0).stack().get(depth);
        if (exits.stream().allMatch(exit -> exit.stack().get(depth).equals(first))) {
            return first;
        }
        Type type = first.expr().type();
        boolean widened = type == Type.BOOL || type == Type.I8 || type == Type.U16 || type == Type.I16;
        Expr joined = body.temporary(widened ? Type.I32 : type, block.loops());
        exits.forEach(exit -> exit.node()
                .instructions
                .add(new Instruction.Assign(
                        exit.statement(), joined, exit.stack().get(depth).expr())));
        return new Operand(joined, first.name(), NONE, null);
    }

    private void leave(BasicBlock block, Node node) {
        if (block.successors.stream()
                .anyMatch(next -> next.headed().isPresent() || !next.loops().equals(block.loops()))) {
            body.spill(Exprs::isTimely);
        }
        var exit = new Exit(node, List.copyOf(body.stack), body.stack.isEmpty() ? NONE : body.statement());
        for (BasicBlock next : block.successors) {
            List<Operand> expected = entryStacks.get(next);
            if (expected != null && !expected.equals(exit.stack())) {
                throw new Untraceable("it jumps back in the middle of an expression");
            }
            arrivals.computeIfAbsent(next, key -> new ArrayList<>()).add(exit);
        }
    }

    /** The opcodes come in families, in this order. */
    private void lower(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode <= LDC) {
            arithmetic.constant(instruction);
        } else if (opcode <= ALOAD) {
            variables.load(instruction);
        } else if (opcode <= SALOAD) {
            memory.loadElement(instruction);
        } else if (opcode <= ASTORE) {
            variables.store(instruction);
        } else if (opcode <= SASTORE) {
            memory.storeElement(instruction);
        } else if (opcode <= SWAP) {
            arithmetic.shuffle(opcode);
        } else if (instruction instanceof IincInsnNode increment) {
            variables.increment(increment);
        } else if (opcode <= DCMPG) {
            arithmetic.compute(instruction);
        } else if (opcode <= RETURN || opcode >= IFNULL) {
            transfer(opcode);
        } else {
            useObject(instruction);
        }
    }

    private void transfer(int opcode) {
        if (opcode >= IRETURN && opcode <= RETURN) {
            Expr value = opcode == RETURN ? null : body.pop().expr();
            body.spill(Exprs::isTimely);
            body.node.instructions.add(new Instruction.Return(body.statement(), value));
        } else if (opcode != GOTO) {
            boolean twoWay = opcode != TABLESWITCH && opcode != LOOKUPSWITCH;
            Expr value = twoWay ? arithmetic.fallsThrough(opcode) : body.pop().expr();
            body.spill(Exprs::isTimely);
            body.node.branch = new Block.Branch(body.statement(), value, twoWay);
        }
    }

    private void useObject(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode access) {
            memory.field(access);
        } else if (instruction instanceof MethodInsnNode call) {
            calls.invoke(call);
        } else if (instruction instanceof InvokeDynamicInsnNode site) {
            calls.invoke(site);
        } else {
            switch (instruction.getOpcode()) {
                case NEW -> calls.allocate((TypeInsnNode) instruction);
                case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> memory.newArray(instruction);
                case ARRAYLENGTH -> memory.length();
                case INSTANCEOF ->
                    body.push(Exprs.other(
                            Type.BOOL,
                            ((TypeInsnNode) instruction).desc,
                            List.of(body.pop().expr())));
                case ATHROW, MONITORENTER, MONITOREXIT ->
                    body.evaluate(body.pop().expr());
                default -> {} // A cast changes no value.
            }
        }
    }
}
