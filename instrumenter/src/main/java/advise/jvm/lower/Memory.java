package advise.jvm.lower;

import static advise.model.Unit.NONE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import advise.jvm.boot.jdk.Jdk;
import advise.jvm.bytecode.Descriptors;
import advise.jvm.bytecode.Hierarchy;
import advise.library.JdkCalls;
import advise.model.Callee;
import advise.model.Expr;
import advise.model.Field;
import advise.model.Site;
import advise.model.Stride;
import advise.model.Type;
import java.util.List;
import java.util.Optional;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;

/** Lowers the accesses to fields and elements. A final field is constant data, which is not traced. */
record Memory(Body body) {
    private static final int CELL_BYTES = 8;
    private static final Stride STRIDE = new Stride(Stride.Form.POINTER_SUBSCRIPT, CELL_BYTES, List.of(), null);

    /** The elements of {@code IALOAD} and its kin. */
    private static final String ELEMENTS = "IJFDLBCS";

    void loadElement(AbstractInsnNode instruction) {
        Expr index = body.pop().expr();
        Operand array = body.pop();
        Expr element = element(instruction, Site.Kind.READ, array, index);
        body.push(new Operand(element, array.name(), array.root(), null));
    }

    void storeElement(AbstractInsnNode instruction) {
        Expr value = body.pop().expr();
        Expr index = body.pop().expr();
        Operand array = body.pop();
        boolean initializer = array.origin() != null
                && !body.stack.isEmpty()
                && body.stack.get(body.stack.size() - 1).equals(array);
        if (initializer) {
            // Nobody has seen the array yet. Leaving these out keeps large tables within the size of a method.
            body.evaluate(value);
        } else {
            body.assign(element(instruction, Site.Kind.WRITE, array, index), value);
        }
    }

    private Expr element(AbstractInsnNode instruction, Site.Kind kind, Operand array, Expr index) {
        int site = body.site(kind, array.name(), array.root(), Site.Shape.INDIRECT, false);
        body.probes.add(new Probe.Element(instruction, site));
        Type type =
                Exprs.type(ELEMENTS.substring(instruction.getOpcode() - (kind == Site.Kind.READ ? IALOAD : IASTORE)));
        return new Expr.Memory(type, site, new Expr.Element(array.expr(), index, STRIDE), CELL_BYTES);
    }

    void length() {
        Operand array = body.pop();
        Expr length = Exprs.other(Type.I32, "length", List.of(array.expr()));
        body.push(new Operand(length, array.name() + ".length", array.root(), null));
    }

    void newArray(AbstractInsnNode instruction) {
        int dimensions = instruction instanceof MultiANewArrayInsnNode multi ? multi.dims : 1;
        List<Expr> lengths = body.pop(dimensions).stream().map(Operand::expr).toList();
        int call = body.call(Callee.Kind.LIBRARY, JdkCalls.NEW, NONE);
        body.allocating.add(body.region(body.node.loops));
        body.probes.add(new Probe.NewArray(instruction, call, dimensions));
        body.push(new Operand(new Expr.Invoke(Type.POINTER, call, lengths), "(new array)", NONE, instruction));
    }

    void field(FieldInsnNode access) {
        boolean stores = access.getOpcode() == PUTFIELD || access.getOpcode() == PUTSTATIC;
        Expr value = stores ? body.pop().expr() : null;
        Site.Kind kind = stores ? Site.Kind.WRITE : Site.Kind.READ;
        Optional<Hierarchy.Member> field = body.owner.hierarchy.field(access.owner, access.name, access.desc);
        Operand place =
                access.getOpcode() >= GETFIELD ? instanceField(access, field, kind) : staticField(access, field, kind);
        if (field.isEmpty()) {
            int call = body.call(Callee.Kind.OPAQUE, Descriptors.simpleName(access.owner) + "." + access.name, NONE);
            body.probes.add(new Probe.Unknown(access, call));
            body.mayEnterMethods();
            body.evaluate(new Expr.Invoke(Type.VOID, call, List.of()));
        }
        if (value != null) {
            body.assign(place.expr(), value);
        } else {
            body.push(place);
        }
    }

    private Operand instanceField(FieldInsnNode access, Optional<Hierarchy.Member> field, Site.Kind kind) {
        Operand object = body.pop();
        String name = object.member(access.name);
        int cell = field.map(Hierarchy.Member::cell).orElse(0);
        int site = NONE;
        // Before its superclass's constructor has run, an object cannot be handed to a hook, or to anybody else.
        boolean unborn = kind == Site.Kind.WRITE && body.isUnborn(object);
        if (field.filter(found -> !found.is(ACC_FINAL)).isPresent() && !unborn) {
            site = body.site(
                    kind, name, object.root(), Site.Shape.INDIRECT, field.get().is(ACC_VOLATILE));
            body.probes.add(new Probe.InstanceField(access, site, cell));
        }
        int home = field.map(Hierarchy.Member::home).orElse(access.owner).hashCode();
        var member = new Expr.Member(
                object.expr(), access.name, new Field(home, (long) cell * CELL_BYTES, CELL_BYTES, false, false));
        return new Operand(
                new Expr.Memory(Exprs.type(access.desc), site, member, CELL_BYTES), name, object.root(), null);
    }

    private Operand staticField(FieldInsnNode access, Optional<Hierarchy.Member> field, Site.Kind kind) {
        String home = field.map(Hierarchy.Member::home).orElse(access.owner);
        String key = home + "." + access.name;
        boolean near = topLevel(access.owner).equals(topLevel(body.owner.node.name));
        String name = near ? access.name : Descriptors.simpleName(access.owner) + "." + access.name;
        Type type = Exprs.type(access.desc);
        int variable = body.tables.staticField(key, name, body.place(), type);
        int site = NONE;
        if (field.filter(found -> !found.isInJdk() && !found.is(ACC_FINAL)).isPresent()) {
            site = body.site(kind, name, variable, Site.Shape.WHOLE, field.get().is(ACC_VOLATILE));
            body.probes.add(new Probe.StaticField(access, site, variable, key));
        }
        if (!Jdk.owns(home) && !body.owner.hierarchy.isSuperclass(home, body.owner.node.name)) {
            body.mayEnterMethods(); // Its class may not be initialized yet.
        }
        return new Operand(new Expr.Memory(type, site, new Expr.AddressOf(variable), CELL_BYTES), name, variable, null);
    }

    private static String topLevel(String name) {
        return name.contains("$") ? name.substring(0, name.indexOf('$')) : name;
    }
}
