package advise.prelink;

import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A record's implicit {@code equals} or {@code hashCode}, as plain code with the JDK's results. */
final class RecordMethod {
    private static final Type OBJECTS = Type.getType(Objects.class);

    private final MethodNode method;
    private final Type self;
    private final List<Handle> fields;
    private final GeneratorAdapter code;

    RecordMethod(MethodNode method, InvokeDynamicInsnNode site) {
        this.method = method;
        self = (Type) site.bsmArgs[0];
        fields = Stream.of(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
        code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    }

    static boolean fits(InvokeDynamicInsnNode site) {
        return site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods") && !site.name.equals("toString");
    }

    void replaceBody() {
        method.instructions.clear();
        method.localVariables = null;
        if (method.name.equals("equals")) {
            writeEquals();
        } else {
            writeHashCode();
        }
    }

    private void writeEquals() {
        Label different = new Label();
        code.loadArg(0);
        code.instanceOf(self);
        code.ifZCmp(GeneratorAdapter.EQ, different);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.loadThis();
            code.getField(self, field.getName(), type);
            code.loadArg(0);
            code.checkCast(self);
            code.getField(self, field.getName(), type);
            if (LambdaClass.isPrimitive(type)) {
                code.invokeStatic(box(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
                code.ifZCmp(GeneratorAdapter.NE, different);
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, different);
            }
        }
        code.push(true);
        code.returnValue();
        code.mark(different);
        method.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        code.push(false);
        code.returnValue();
    }

    private void writeHashCode() {
        code.push(0);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            code.getField(self, field.getName(), type);
            if (LambdaClass.isPrimitive(type)) {
                code.invokeStatic(box(type), new Method("hashCode", Type.INT_TYPE, new Type[] {type}));
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            }
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    private static Type box(Type primitive) {
        return Type.getType(MethodType.fromMethodDescriptorString("()" + primitive, null)
                .wrap()
                .returnType());
    }
}
