package advise.jvm.lower;

import static advise.model.Unit.NONE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import advise.jvm.boot.jdk.CallPlan;
import advise.jvm.boot.jdk.Jdk;
import advise.jvm.boot.jdk.Nature;
import advise.jvm.boot.jdk.Row;
import advise.jvm.boot.jdk.Signature;
import advise.jvm.boot.jdk.Table;
import advise.jvm.bytecode.Descriptors;
import advise.jvm.bytecode.Hierarchy;
import advise.library.JdkCalls;
import advise.model.Callee;
import advise.model.Compilation;
import advise.model.Expr;
import advise.model.Site;
import advise.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * One call of a method or a constructor.
 *
 * @param operands with the receiver, if there is one
 */
record Callsite(
        Body body,
        MethodInsnNode call,
        List<Operand> operands,
        Type type,
        Probe.Result result,
        CallPlan.Destination destination) {
    private static final Pattern PLAIN =
            Pattern.compile(".|Ljava/lang/(String|Integer|Long|Double|Float|Short|Byte|Character|Boolean|Class);");

    /** The model knows these by the names of their C versions, whose rows have their costs. */
    private static final Map<String, String> MATHEMATICS = Stream.of(
                    "max=fmax",
                    "min=fmin",
                    "abs=fabs",
                    "fma",
                    "sqrt",
                    "cbrt",
                    "exp",
                    "log",
                    "log10",
                    "pow",
                    "sin",
                    "cos",
                    "tan",
                    "asin",
                    "acos",
                    "atan",
                    "atan2",
                    "tanh",
                    "hypot")
            .map(entry -> entry.split("=", -1))
            .collect(Collectors.toMap(names -> names[0], names -> names[names.length - 1]));

    static boolean mayHaveState(String descriptor) {
        return descriptor.length() > 1 && !PLAIN.matcher(descriptor).matches();
    }

    /** A call of generated code that touches nothing itself, but may call methods of the program's. */
    static Expr callingBack(Body body, AbstractInsnNode at, String name, Type type, List<Expr> values) {
        int call = body.call(Callee.Kind.INDIRECT, name, NONE);
        body.probes.add(new Probe.Direct(at, call));
        body.mayEnterMethods();
        return new Expr.Invoke(type, call, values);
    }

    Expr lower() {
        return lowerAt(call);
    }

    Expr lowerAt(AbstractInsnNode at) {
        Optional<Hierarchy.Member> target = body.owner.hierarchy.method(call.owner, call.name, call.desc);
        if (target.isPresent() && target.get().isInJdk()) {
            return inJdk(at, Jdk.find(target.get().home()));
        }
        return target.filter(method -> !method.is(ACC_NATIVE))
                .map(this::inProgram)
                .orElseGet(() -> unknown(at));
    }

    private String shown() {
        String owner = call.owner.startsWith("[") ? "Object" : Descriptors.simpleName(call.owner);
        return call.name.equals("<init>") ? "new " + owner : owner + "." + call.name;
    }

    private boolean isVirtual() {
        return call.getOpcode() == INVOKEVIRTUAL || call.getOpcode() == INVOKEINTERFACE;
    }

    private List<Expr> values(Expr... front) {
        return Stream.concat(Stream.of(front), operands.stream().map(Operand::expr))
                .toList();
    }

    Expr unknown(AbstractInsnNode at) {
        int index = body.call(Callee.Kind.INDIRECT, shown(), NONE);
        body.probes.add(new Probe.Unknown(at, index));
        body.mayEnterMethods();
        return new Expr.Invoke(type, index, values());
    }

    private int withCompanion(int index) {
        body.tables.unknownCalls.set(index, body.call(Callee.Kind.INDIRECT, shown(), NONE));
        body.mayEnterMethods();
        return body.tables.unknownCalls.get(index);
    }

    private Expr inProgram(Hierarchy.Member method) {
        boolean own = method.home().equals(body.owner.node.name);
        boolean exact = !isVirtual()
                || method.is(ACC_PRIVATE | ACC_FINAL)
                || (own && (body.owner.node.access & ACC_FINAL) != 0);
        int region = own && exact ? body.owner.regionOf(call.name + call.desc) : NONE;
        String name = ClassLowering.nameOf(call.owner, call.name);
        boolean qualified = region == NONE && exact && !call.name.equals("<init>");
        int index = body.call(
                region == NONE ? Callee.Kind.EXTERNAL : Callee.Kind.TRACED,
                qualified ? Compilation.qualified(method.home(), name) : name,
                region);
        int other = region == NONE ? withCompanion(index) : index;
        body.mayEnterMethods();
        if ((method.is(ACC_INTERFACE) && !exact) || (isVirtual() && destination == CallPlan.Destination.FOR_EACH)) {
            // A proxy, a lambda or a class of the JDK may implement it, or it may hand on an iterator of the JDK.
            probe(call, null, index, index, other, Optional.empty());
        } else {
            body.probes.add(new Probe.Direct(call, index));
        }
        return new Expr.Invoke(type, index, values());
    }

    private Expr inJdk(AbstractInsnNode at, Optional<Class<?>> home) {
        Optional<Row> row = home.filter(found -> !(isVirtual() && found.isAnnotationPresent(FunctionalInterface.class)))
                .flatMap(found -> Table.find(found, signature()));
        if (row.isEmpty() && isVirtual()) {
            int index = body.call(Callee.Kind.INDIRECT, shown(), NONE);
            body.mayEnterMethods();
            probe(at, null, index, index, index, row);
            return new Expr.Invoke(type, index, values());
        } else if (row.isEmpty()) {
            return unknown(at);
        } else if (isInert(home.orElseThrow(), row.get())) {
            boolean numeric = call.owner.matches("java/lang/((Strict)?Math|Integer|Long|Float|Double)");
            String known = numeric ? MATHEMATICS.get(call.name) : null;
            return known != null
                    ? new Expr.Invoke(type, body.call(Callee.Kind.LIBRARY, known, NONE), values())
                    : library(body.call(Callee.Kind.LIBRARY, JdkCalls.QUERY, NONE));
        }
        boolean changesNothing = row.get().isQuery() && !call.name.equals("<init>");
        int index = body.call(
                Callee.Kind.LIBRARY,
                row.get().mayDoIo() ? ioName() : changesNothing ? JdkCalls.QUERY : JdkCalls.UPDATE,
                NONE);
        int other = withCompanion(index);
        probe(at, isVirtual() ? null : home.orElseThrow(), index, other, other, row);
        return library(index);
    }

    private String ioName() {
        return call.name.equals("<init>") ? Descriptors.simpleName(call.owner) + ".new" : shown();
    }

    private Expr library(int index) {
        return new Expr.Invoke(type, index, values(Exprs.label(call.owner + "." + call.name)));
    }

    private Signature signature() {
        return new Signature(call.name, Descriptors.parameters(call.desc));
    }

    /** Whether the call needs no hook: it touches nothing, calls nothing back, and its result has no state to name. */
    private boolean isInert(Class<?> home, Row row) {
        List<String> parameters = signature().parameters();
        if (call.name.equals("getClass") || (home == Enum.class && call.name.matches("name|ordinal"))) {
            return true;
        }
        boolean plainReceiver = call.getOpcode() == INVOKESTATIC
                || !mayHaveState(home.descriptorString())
                || (call.name.equals("<init>") && Nature.of(home) == Nature.VALUE);
        return plainReceiver
                && row.onlyKeeps()
                && IntStream.range(0, parameters.size())
                        .allMatch(i -> row.keeps(i + 1) || !mayHaveState(parameters.get(i)));
    }

    /** Without a row that the model can count on, the call has no sites, and whatever it would touch makes it unknown. */
    private void probe(
            AbstractInsnNode at, @Nullable Class<?> fixed, int index, int direct, int other, Optional<Row> row) {
        List<String> parameters = signature().parameters();
        boolean ranged =
                call.name.matches("arraycopy|setLength") || parameters.stream().anyMatch(one -> one.startsWith("["));
        int shift = call.getOpcode() == INVOKESTATIC ? 1 : 0;
        List<Integer> sites = new ArrayList<>();
        List<Integer> passed = new ArrayList<>();
        if (row.isEmpty() || call.name.equals("<init>")) {
            sites.add(row.filter(found -> found.has(Row.Verb.HIDDEN)).isPresent() ? sitesFor(named(shown())) : NONE);
        } else {
            sites.add(
                    shift == 0
                            ? sitesFor(operands.get(0))
                            : row.get().has(Row.Verb.HIDDEN) ? sitesFor(named(shown())) : NONE);
        }
        for (int position = 1; position <= parameters.size(); position++) {
            boolean stateful = mayHaveState(parameters.get(position - 1))
                    && !(fixed != null && row.orElseThrow().keeps(position));
            sites.add(stateful && row.isPresent() ? sitesFor(operands.get(position - shift)) : NONE);
            if (stateful || (ranged && parameters.get(position - 1).equals("I"))) {
                passed.add(position);
            }
        }
        boolean io = row.filter(Row::mayDoIo).isPresent();
        var plan = new CallPlan(signature(), fixed, index, direct, other, sites, io, destination);
        boolean stateless = result == Probe.Result.ON_STACK
                && !call.name.equals("<init>")
                && !mayHaveState(Descriptors.result(call.desc));
        Probe.Result needed = stateless ? Probe.Result.NOT_NEEDED : result;
        boolean searches = row.filter(found -> found.has(Row.Verb.SEARCH)).isPresent();
        body.probes.add(new Probe.Modelled(at, plan, passed, searches ? Probe.Result.INDEX : needed));
    }

    private static Operand named(String method) {
        return new Operand(Exprs.label(method), method + "()", NONE, null);
    }

    private int sitesFor(Operand operand) {
        int read = body.site(Site.Kind.READ, operand.name(), operand.root(), Site.Shape.INDIRECT, false);
        body.site(Site.Kind.WRITE, operand.name(), operand.root(), Site.Shape.INDIRECT, false);
        return read;
    }
}
