package advise.jvm.bytecode;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;

import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The lambdas of a class. The JVM shows no agent the classes that it makes for them, so a reference such as {@code
 * list::add} would change the list unseen. Each reference therefore becomes a lambda: a small method that makes the call.
 */
public final class Lambdas {
    private static final int IMPLEMENTATION = 1;
    private static final int FLAGS = 3;

    private final ClassNode owner;
    private final Map<String, String> names = new HashMap<>();
    private final boolean mayAddMethods;
    private boolean complete = true;

    public Lambdas(ClassNode owner) {
        this.owner = owner;
        mayAddMethods = owner.methods.stream().noneMatch(Lambdas::initializesWithThreads);
        for (MethodNode method : List.copyOf(owner.methods)) {
            int line = 0;
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LineNumberNode number) {
                    line = number.line;
                } else if (instruction instanceof InvokeDynamicInsnNode site && makesLambda(site)) {
                    add(site, method, line);
                }
            }
        }
    }

    public static boolean makesLambda(InvokeDynamicInsnNode site) {
        return site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory");
    }

    /** Whether every lambda and method reference now starts in a method of this class. */
    public boolean isComplete() {
        return complete;
    }

    /** For the body of a lambda, the name of the interface's method. */
    public Optional<String> nameOf(MethodNode method) {
        return Optional.ofNullable(names.get(method.name + method.desc));
    }

    /** A thread that calls a method of the class waits for its initializer, which may be waiting for that thread. */
    private static boolean initializesWithThreads(MethodNode method) {
        return method.name.equals("<clinit>")
                && Arrays.stream(method.instructions.toArray())
                        .anyMatch(instruction -> instruction instanceof MethodInsnNode call
                                && call.name.matches("parallel.*|join|invoke(All|Any)?|submit|.*Async"));
    }

    private void add(InvokeDynamicInsnNode site, MethodNode holder, int line) {
        var target = (Handle) site.bsmArgs[IMPLEMENTATION];
        if (target.getOwner().equals(owner.name) && target.getName().contains("lambda$")) {
            names.put(target.getName() + target.getDesc(), site.name);
            return;
        }
        // The serial form names the method.
        boolean serializable = site.bsm.getName().equals("altMetafactory")
                && ((Integer) site.bsmArgs[FLAGS] & LambdaMetafactory.FLAG_SERIALIZABLE) != 0;
        if (serializable || !mayAddMethods) {
            complete = false;
            return;
        }
        MethodNode relay = relay(target, site, line, boundName(site, holder));
        owner.methods.add(relay);
        names.put(relay.name + relay.desc, site.name);
        site.bsmArgs = site.bsmArgs.clone();
        site.bsmArgs[IMPLEMENTATION] =
                new Handle(H_INVOKESTATIC, owner.name, relay.name, relay.desc, (owner.access & ACC_INTERFACE) != 0);
    }

    private MethodNode relay(Handle target, InvokeDynamicInsnNode site, int line, Optional<String> bound) {
        boolean constructs = target.getTag() == H_NEWINVOKESPECIAL;
        String home = target.getOwner().startsWith("[") ? target.getOwner() : "L" + target.getOwner() + ";";
        List<String> parameters = new ArrayList<>(Descriptors.parameters(target.getDesc()));
        if (!constructs && target.getTag() != H_INVOKESTATIC) {
            parameters.add(0, home);
        }
        List<String> captured = Descriptors.parameters(site.desc);
        IntStream.range(0, captured.size()).forEach(i -> parameters.set(i, captured.get(i)));
        String result = constructs ? home : Descriptors.result(target.getDesc());
        var relay = new MethodNode(
                ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC,
                "lambda$advise$" + owner.methods.size(),
                "(" + String.join("", parameters) + ")" + result,
                null,
                null);
        var start = new LabelNode();
        var end = new LabelNode();
        InsnList code = relay.instructions;
        code.add(start);
        if (line > 0) {
            code.add(new LineNumberNode(line, start));
        }
        if (constructs) {
            code.add(new TypeInsnNode(NEW, target.getOwner()));
            code.add(new InsnNode(DUP));
        }
        for (String parameter : parameters) {
            code.add(new VarInsnNode(Descriptors.opcode(parameter, ILOAD), relay.maxLocals));
            relay.maxLocals += Descriptors.size(parameter);
        }
        code.add(new MethodInsnNode(
                opcodeFor(target), target.getOwner(), target.getName(), target.getDesc(), target.isInterface()));
        code.add(new InsnNode(Descriptors.opcode(result, IRETURN)));
        code.add(end);
        bound.filter(name -> !captured.isEmpty())
                .ifPresent(name ->
                        relay.localVariables.add(new LocalVariableNode(name, captured.get(0), null, start, end, 0)));
        return relay;
    }

    private static int opcodeFor(Handle target) {
        return switch (target.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
            case H_INVOKEINTERFACE -> INVOKEINTERFACE;
            default -> INVOKESPECIAL;
        };
    }

    /** The name before the two colons. Between its load and the call site stands at most a test for null. */
    private static Optional<String> boundName(InvokeDynamicInsnNode site, MethodNode holder) {
        AbstractInsnNode load = site.getPrevious();
        if (load != null && load.getOpcode() == POP) {
            load = Stream.iterate(load, Objects::nonNull, AbstractInsnNode::getPrevious)
                    .dropWhile(instruction -> instruction.getOpcode() != DUP)
                    .skip(1)
                    .findFirst()
                    .orElse(null);
        }
        if (load instanceof FieldInsnNode field) {
            return Optional.of(field.name);
        }
        int slot = load instanceof VarInsnNode variable ? variable.var : -1;
        int position = holder.instructions.indexOf(site);
        return Stream.ofNullable(holder.localVariables)
                .flatMap(List::stream)
                .filter(entry -> entry.index == slot
                        && holder.instructions.indexOf(entry.start) < position
                        && position < holder.instructions.indexOf(entry.end))
                .map(entry -> entry.name)
                .findFirst();
    }
}
