package advise.jvm.lower;

import static advise.jvm.boot.jdk.CallPlan.Destination.ANYWHERE;
import static advise.model.Unit.NONE;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;

import advise.jvm.boot.jdk.CallPlan.Destination;
import advise.jvm.boot.jdk.Jdk;
import advise.jvm.bytecode.Descriptors;
import advise.jvm.bytecode.ForEach;
import advise.jvm.bytecode.Lambdas;
import advise.jvm.bytecode.Untraceable;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Lowers calls. The model has a second call beside most, for the code that it cannot name: callbacks and unknown code. */
final class Calls {
    private final Body body;
    private final List<ForEach> forEach;
    private final Map<ForEach, Expr> indices = new HashMap<>();
    private @Nullable AbstractInsnNode superCall;

    Calls(Body body, List<ForEach> forEach) {
        this.body = body;
        this.forEach = forEach;
    }

    Optional<AbstractInsnNode> superCall() {
        return Optional.ofNullable(superCall);
    }

    void allocate(TypeInsnNode instruction) {
        String name = "new " + Descriptors.simpleName(instruction.desc) + "()";
        body.push(new Operand(new Expr.Constant(Type.POINTER, name), name, NONE, instruction));
    }

    void invoke(MethodInsnNode call) {
        boolean isStatic = call.getOpcode() == INVOKESTATIC;
        List<Operand> operands = body.pop(Descriptors.parameters(call.desc).size() + (isStatic ? 0 : 1));
        if (call.name.equals("<init>")) {
            construct(call, operands);
            return;
        }
        Optional<Expr> converted = Boxes.lower(call, operands);
        if (converted.isPresent()) {
            body.push(converted.get());
            return;
        }
        Type type = Exprs.type(Descriptors.result(call.desc));
        Probe.Result result = type == Type.POINTER ? Probe.Result.ON_STACK : Probe.Result.NOT_NEEDED;
        Expr value = new Callsite(body, call, operands, type, result, destination(call)).lower();
        Operand named = isStatic
                ? new Operand(value, nameOfMade(call.name, call, operands), NONE, null)
                : new Operand(
                        value,
                        nameOfResult(call, operands.get(0)),
                        operands.get(0).root(),
                        null);
        deliver(forEach.stream()
                .filter(loop -> call.equals(loop.start()) || call.equals(loop.hasNext()) || call.equals(loop.next()))
                .findFirst()
                .map(loop -> count(loop, call, named, operands.get(0)))
                .orElse(named));
    }

    private Destination destination(MethodInsnNode call) {
        if (forEach.stream().map(ForEach::start).anyMatch(call::equals)) {
            return Destination.FOR_EACH;
        }
        return call.name.equals("iterator") && call.getNext().getOpcode() == ARETURN ? Destination.CALLER : ANYWHERE;
    }

    /** What the JDK makes may show its first argument, as {@code Arrays.stream(a)} and {@code new Scanner(in)} do. */
    private static String nameOfMade(String maker, MethodInsnNode call, List<Operand> arguments) {
        boolean shows = Jdk.owns(call.owner)
                && !arguments.isEmpty()
                && arguments.get(0).root() != NONE
                && Callsite.mayHaveState(Descriptors.parameters(call.desc).get(0));
        return maker + "(" + (shows ? arguments.get(0).name() : "") + ")";
    }

    /** A builder returns itself, and an iterator stands for its collection. */
    private static String nameOfResult(MethodInsnNode call, Operand receiver) {
        return call.desc.endsWith(")L" + call.owner + ";") || call.name.equals("iterator")
                ? receiver.name()
                : receiver.member(call.name + "()");
    }

    /**
     * The model counts the elements of a for-each. The calls on the iterator are still traced, so one that keeps its
     * position in the program's own fields, or has other state, blocks the loop by its dependences.
     */
    private Operand count(ForEach loop, MethodInsnNode call, Operand result, Operand receiver) {
        if (call.equals(loop.start())) {
            Expr first = body.temporary(Type.I32, body.node.loops);
            indices.put(loop, first);
            body.assign(first, Exprs.integer(0));
            return result;
        }
        Expr index = requireNonNull(indices.get(loop));
        if (call.equals(loop.next())) {
            body.assign(index, Exprs.operation(Type.I32, Operator.ADD, index, Exprs.integer(1)));
            return result;
        }
        Expr size = Exprs.other(Type.I32, "size", List.of(receiver.expr()));
        return Operand.of(Exprs.operation(Type.I32, Operator.LESS, index, size));
    }

    private void deliver(Operand result) {
        if (result.expr().type() == Type.VOID) {
            body.evaluate(result.expr());
        } else {
            body.push(result);
        }
    }

    private void construct(MethodInsnNode call, List<Operand> operands) {
        Operand object = operands.get(0);
        int top = body.stack.size() - 1;
        boolean kept = object.madeBy(NEW) && top >= 0 && body.stack.get(top).equals(object);
        boolean ofThis = body.isUnborn(object);
        if (!ofThis && !object.madeBy(NEW)) {
            throw new Untraceable("it keeps an object in a variable before that is constructed");
        }
        Probe.Result result = kept ? Probe.Result.ON_STACK : ofThis ? Probe.Result.THIS : Probe.Result.NOT_NEEDED;
        Expr value = new Callsite(body, call, operands, kept ? Type.POINTER : Type.VOID, result, ANYWHERE).lower();
        if (kept) {
            String name =
                    nameOfMade("new " + Descriptors.simpleName(call.owner), call, operands.subList(1, operands.size()));
            body.stack.set(top, new Operand(value, name, NONE, null));
        } else {
            body.evaluate(value);
        }
        if (ofThis) {
            superCall = call;
            body.unborn = false;
        }
    }

    void invoke(InvokeDynamicInsnNode site) {
        List<Operand> operands = body.pop(Descriptors.parameters(site.desc).size());
        List<Expr> values = operands.stream().map(Operand::expr).toList();
        Type type = Exprs.type(Descriptors.result(site.desc));
        String factory = site.bsm.getOwner();
        if (Lambdas.makesLambda(site) || factory.equals("java/lang/runtime/SwitchBootstraps")) {
            body.push(Exprs.other(type, site.name + "@" + body.method.instructions.indexOf(site), values));
        } else if (factory.equals("java/lang/runtime/ObjectMethods") && hasPlainComponents(site)) {
            deliver(Operand.of(Callsite.callingBack(body, site, site.name, type, values)));
        } else {
            var call = new MethodInsnNode(INVOKESTATIC, factory, site.name, site.desc);
            var callsite = new Callsite(body, call, operands, type, Probe.Result.NOT_NEEDED, ANYWHERE);
            boolean modelled = factory.matches("java/lang/(invoke/StringConcatFactory|runtime/ObjectMethods)");
            deliver(Operand.of(modelled ? callsite.lowerAt(site) : callsite.unknown(site)));
        }
    }

    /** Whether the generated methods of a record can read nothing that the JDK holds. */
    private static boolean hasPlainComponents(InvokeDynamicInsnNode site) {
        return Arrays.stream(site.bsmArgs)
                .filter(Handle.class::isInstance)
                .map(getter -> ((Handle) getter).getDesc())
                .allMatch(component -> !Callsite.mayHaveState(component) || component.startsWith("["));
    }
}
