package advise.jvm.lower;

import advise.jvm.boot.jdk.CallPlan;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** An instruction at which traced code must tell the runtime something. Numbers are indices into the unit's lists. */
public sealed interface Probe {
    AbstractInsnNode at();

    record Element(AbstractInsnNode at, int site) implements Probe {}

    record InstanceField(FieldInsnNode at, int site, int cell) implements Probe {}

    /** The name is the same for every access to the field, from any class. */
    record StaticField(AbstractInsnNode at, int site, int variable, String name) implements Probe {}

    record NewArray(AbstractInsnNode at, int call, int dimensions) implements Probe {}

    /** A call that can only reach a method of the program's. */
    record Direct(AbstractInsnNode at, int call) implements Probe {}

    record Unknown(AbstractInsnNode at, int call) implements Probe {}

    /**
     * A call that may reach the JDK.
     *
     * @param plan with indices in place of the runtime's numbers, and {@link Unit#NONE} for no site
     * @param passed the arguments that the hook needs, counted from 1
     * @param result where the hook after the call finds the result, or the object that was constructed
     */
    record Modelled(AbstractInsnNode at, CallPlan plan, List<Integer> passed, Result result) implements Probe {}

    /** Where the object is that a call has produced. */
    enum Result {
        NOT_NEEDED,
        ON_STACK,

        /** An int on the stack, which the hook gets in a box. */
        INDEX,
        THIS
    }
}
