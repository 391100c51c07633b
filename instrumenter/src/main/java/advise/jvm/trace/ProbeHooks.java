package advise.jvm.trace;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;

import advise.jvm.boot.events.Accesses;
import advise.jvm.boot.events.Events;
import advise.jvm.bytecode.Descriptors;
import advise.jvm.lower.Probe;
import advise.jvm.lower.Rows;
import advise.model.Site;
import advise.model.Unit;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Inserts the hooks for accesses and calls. An object that the instruction needs is duplicated where it lies, never
 * reloaded, since the JVM words the message of a {@code NullPointerException} by where it came from.
 */
record ProbeHooks(InsnList instructions, int frameSlot, Bases bases, Unit unit, Collection<Rows> leaves) {
    private static final String OBJECT = "Ljava/lang/Object;";

    /** The values of {@code IASTORE} and its kin. */
    private static final List<String> STORED = List.of("I", "J", "F", "D", OBJECT, "I", "I", "I");

    void insert(Probe probe) {
        var before = new Code(frameSlot);
        var after = new Code(frameSlot);
        if (probe instanceof Probe.Element element) {
            element(element, before);
        } else if (probe instanceof Probe.InstanceField field) {
            field(field, before);
        } else if (probe instanceof Probe.StaticField field) {
            // After the access, which may have initialized the class.
            onStatic(field, "touchStatic", after);
        } else if (probe instanceof Probe.NewArray array) {
            after.op(DUP).number(array.dimensions()).inFrame("allocated", bases.call() + array.call());
        } else if (probe instanceof Probe.Direct direct) {
            before.inFrame("calling", bases.call() + direct.call());
        } else if (probe instanceof Probe.Unknown unknown) {
            before.inFrame("callingUnknown", bases.call() + unknown.call());
        } else if (probe instanceof Probe.Modelled modelled) {
            modelled(modelled, before, after);
        }
        instructions.insertBefore(probe.at(), before.list);
        instructions.insert(probe.at(), after.list);
    }

    void onStatic(Probe.StaticField field, String hook, Code code) {
        code.number(Accesses.cellOf(field.name()))
                .number(bases.variable() + field.variable())
                .inFrame(hook, head(field.site()));
    }

    private int head(int site) {
        OptionalInt column = leaves.stream()
                .mapToInt(rows -> rows.sites().indexOf(site))
                .filter(index -> index >= 0)
                .findFirst();
        return Events.headOf(unit.sites().get(site).kind() == Site.Kind.WRITE, bases.site() + site, column);
    }

    private Code touch(int site, Code code) {
        return code.inFrame("touch", head(site), bases.site() + site);
    }

    private void element(Probe.Element element, Code code) {
        if (element.at().getOpcode() < IASTORE) {
            touch(element.site(), code.op(DUP2));
        } else {
            String value = STORED.get(element.at().getOpcode() - IASTORE);
            touch(element.site(), code.spare(ISTORE, value, 0).op(DUP2)).spare(ILOAD, value, 0);
        }
    }

    private void field(Probe.InstanceField field, Code code) {
        if (field.at().getOpcode() == GETFIELD) {
            touch(field.site(), code.op(DUP).number(field.cell()));
        } else {
            String value = field.at().desc;
            touch(field.site(), code.spare(ISTORE, value, 0).op(DUP).number(field.cell()))
                    .spare(ILOAD, value, 0);
        }
    }

    /** The first spare variable takes what the hook before the call returns, and the others the arguments. */
    private void modelled(Probe.Modelled probe, Code before, Code after) {
        List<String> parameters = probe.plan().signature().parameters();
        int[] offsets = new int[parameters.size() + 1];
        offsets[0] = 1;
        for (int i = 0; i < parameters.size(); i++) {
            offsets[i + 1] = offsets[i] + Descriptors.size(parameters.get(i));
        }
        for (int i = parameters.size() - 1; i >= 0; i--) {
            before.spare(ISTORE, parameters.get(i), offsets[i]);
        }
        int opcode = probe.at().getOpcode();
        boolean hasReceiver = opcode != INVOKESTATIC
                && opcode != INVOKEDYNAMIC
                && !probe.plan().signature().isConstructor();
        before.op(hasReceiver ? DUP : ACONST_NULL);
        pack(probe, offsets, before);
        before.inFrame("before", bases.call() + probe.plan().call());
        if (probe.result() == Probe.Result.NOT_NEEDED) {
            before.op(POP);
        } else {
            before.spare(ISTORE, OBJECT, 0);
            after.add(probe.result() == Probe.Result.THIS ? new VarInsnNode(ALOAD, 0) : new InsnNode(DUP));
            if (probe.result() == Probe.Result.INDEX) {
                box(after);
            }
            after.spare(ILOAD, OBJECT, 0).call("after");
        }
        for (int i = 0; i < parameters.size(); i++) {
            before.spare(ILOAD, parameters.get(i), offsets[i]);
        }
    }

    private static void box(Code code) {
        code.add(new MethodInsnNode(INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;"));
    }

    private static void pack(Probe.Modelled probe, int[] offsets, Code code) {
        List<String> parameters = probe.plan().signature().parameters();
        if (probe.passed().isEmpty()) {
            code.op(ACONST_NULL);
            return;
        }
        code.number(parameters.size() + 1).add(new TypeInsnNode(ANEWARRAY, "java/lang/Object"));
        for (int position : probe.passed()) {
            String parameter = parameters.get(position - 1);
            code.op(DUP).number(position).spare(ILOAD, parameter, offsets[position - 1]);
            if (!Descriptors.isReference(parameter)) {
                box(code);
            }
            code.op(AASTORE);
        }
    }
}
