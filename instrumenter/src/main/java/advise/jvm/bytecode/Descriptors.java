package advise.jvm.bytecode;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;

/** Descriptors as text. ASM's own class for them has the name of the model's {@code Type}. */
public final class Descriptors {
    private Descriptors() {}

    public static List<String> parameters(String method) {
        return Arrays.stream(Type.getArgumentTypes(method))
                .map(Type::getDescriptor)
                .toList();
    }

    public static String result(String method) {
        return method.substring(method.indexOf(')') + 1);
    }

    public static boolean isReference(String descriptor) {
        return descriptor.length() > 1;
    }

    /** The slots that a value takes. */
    public static int size(String descriptor) {
        return Type.getType(descriptor).getSize();
    }

    /** The form for that type of {@code ILOAD}, {@code ISTORE} or {@code IRETURN}. */
    public static int opcode(String descriptor, int forInt) {
        return Type.getType(descriptor).getOpcode(forInt);
    }

    /** The name that the source uses for a class; for an anonymous one, that of its file. */
    public static String simpleName(String internalName) {
        String name = internalName.substring(internalName.lastIndexOf('/') + 1);
        String inner = name.substring(name.lastIndexOf('$') + 1).replaceFirst("^\\d+", "");
        return inner.isEmpty() ? name : inner;
    }
}
