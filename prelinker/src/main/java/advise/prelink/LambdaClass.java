package advise.prelink;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V17;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that {@code LambdaMetafactory.metafactory} would make for a lambda or a method reference. */
final class LambdaClass {
    private static final String FACTORY = "of";
    private static final Type OBJECT = Type.getType(Object.class);

    private final ClassNode node = new ClassNode();
    private final Type self;
    private final InvokeDynamicInsnNode site;
    private final Type[] captured;
    private final Method constructor;

    LambdaClass(String name, InvokeDynamicInsnNode site) {
        this.site = site;
        self = Type.getObjectType(name);
        captured = Type.getArgumentTypes(site.desc);
        constructor = new Method("<init>", Type.VOID_TYPE, captured);
    }

    /** Lambdas with bridges or marker interfaces have another bootstrap method, and stay as they are. */
    static boolean fits(InvokeDynamicInsnNode site) {
        return site.bsm.getName().equals("metafactory");
    }

    /** Takes the place of the site. */
    MethodInsnNode creation() {
        return new MethodInsnNode(INVOKESTATIC, self.getInternalName(), FACTORY, site.desc);
    }

    ClassNode define() {
        String[] implemented = {Type.getReturnType(site.desc).getInternalName()};
        node.visit(V17, ACC_FINAL | ACC_SYNTHETIC, self.getInternalName(), null, OBJECT.getInternalName(), implemented);
        defineConstructor();
        defineFactory();
        defineCall((Type) site.bsmArgs[0], (Handle) site.bsmArgs[1], (Type) site.bsmArgs[2]);
        return node;
    }

    private void defineConstructor() {
        GeneratorAdapter code = method(ACC_PRIVATE, constructor);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int index = 0; index < captured.length; index++) {
            node.visitField(ACC_PRIVATE | ACC_FINAL, field(index), captured[index].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(index);
            code.putField(self, field(index), captured[index]);
        }
        code.returnValue();
    }

    private void defineFactory() {
        GeneratorAdapter code = method(ACC_STATIC, new Method(FACTORY, site.desc));
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        code.returnValue();
    }

    /** {@code erased} and {@code actual} are the interface's method without and with its type arguments. */
    private void defineCall(Type erased, Handle target, Type actual) {
        GeneratorAdapter code = method(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
        Type owner = Type.getObjectType(target.getOwner());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        Type result = Type.getReturnType(target.getDesc());
        if (target.getTag() == H_NEWINVOKESPECIAL) {
            code.newInstance(owner);
            code.dup();
            result = owner;
        } else if (target.getTag() != H_INVOKESTATIC) {
            parameters.add(0, owner);
        }
        for (int index = 0; index < captured.length; index++) {
            code.loadThis();
            code.getField(self, field(index), captured[index]);
        }
        for (int index = 0; index < erased.getArgumentCount(); index++) {
            code.loadArg(index);
            convert(code, erased.getArgumentTypes()[index], actual.getArgumentTypes()[index]);
            convert(code, actual.getArgumentTypes()[index], parameters.get(captured.length + index));
        }
        code.visitMethodInsn(
                opcode(target), target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        convert(code, result, erased.getReturnType());
        code.returnValue();
    }

    private static int opcode(Handle target) {
        return switch (target.getTag()) {
            case H_NEWINVOKESPECIAL -> INVOKESPECIAL;
            case H_INVOKESTATIC -> INVOKESTATIC;
            default -> target.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        };
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to) || to.equals(Type.VOID_TYPE)) {
            return;
        }
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (isPrimitive(to)) {
            // Of the boxes that can be widened, only this one is no Number.
            Type unboxed = from.equals(Type.getType(Character.class)) ? Type.CHAR_TYPE : to;
            code.unbox(unboxed);
            code.cast(unboxed, to);
        } else {
            code.checkCast(to);
        }
    }

    static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }

    private GeneratorAdapter method(int access, Method method) {
        return new GeneratorAdapter(access, method, null, null, node);
    }

    private static String field(int index) {
        return "captured" + index;
    }
}
