package advise.jvm.trace;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.SIPUSH;

import advise.jvm.boot.events.Accesses;
import advise.jvm.boot.events.Frames;
import advise.jvm.boot.events.Heap;
import advise.jvm.boot.jdk.CallPoint;
import advise.jvm.bytecode.Descriptors;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Builds the few instructions that call a hook. */
final class Code {
    private static final Map<String, Method> HOOKS = Stream.of(
                    Frames.class, Accesses.class, Heap.class, CallPoint.class)
            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .filter(method -> Modifier.isPublic(method.getModifiers()))
            .collect(Collectors.toMap(Method::getName, method -> method));

    private static final Map<String, String> DESCRIPTORS =
            HOOKS.values().stream().collect(Collectors.toMap(Method::getName, Type::getMethodDescriptor));

    final InsnList list = new InsnList();
    private final int frameSlot;

    /** The slot holds the method's frame, and those above it are spare. */
    Code(int frameSlot) {
        this.frameSlot = frameSlot;
    }

    Code add(AbstractInsnNode instruction) {
        list.add(instruction);
        return this;
    }

    Code op(int opcode) {
        return add(new InsnNode(opcode));
    }

    Code number(int value) {
        if (value >= -1 && value <= 5) {
            return op(ICONST_0 + value);
        }
        return add(
                value == (short) value
                        ? new IntInsnNode(value == (byte) value ? BIPUSH : SIPUSH, value)
                        : new LdcInsnNode(value));
    }

    /** Loads or stores a spare local variable; the opcode is the one for an int. */
    Code spare(int opcode, String descriptor, int offset) {
        return add(new VarInsnNode(Descriptors.opcode(descriptor, opcode), frameSlot + 1 + offset));
    }

    /** Calls a hook with what is on the stack, the frame, and then the numbers. */
    Code inFrame(String hook, int... numbers) {
        add(new VarInsnNode(ILOAD, frameSlot));
        Arrays.stream(numbers).forEach(this::number);
        return call(hook);
    }

    Code call(String hook) {
        String owner = Type.getInternalName(requireNonNull(HOOKS.get(hook)).getDeclaringClass());
        return add(new MethodInsnNode(INVOKESTATIC, owner, hook, DESCRIPTORS.get(hook)));
    }
}
