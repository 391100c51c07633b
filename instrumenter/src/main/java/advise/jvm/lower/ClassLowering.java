package advise.jvm.lower;

import static advise.model.Unit.NONE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import advise.cost.Costs;
import advise.jvm.bytecode.Descriptors;
import advise.jvm.bytecode.Hierarchy;
import advise.jvm.bytecode.Lambdas;
import advise.jvm.bytecode.Untraceable;
import advise.model.Annotations;
import advise.model.Callee;
import advise.model.Compilation;
import advise.model.Counter;
import advise.model.Linkage;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Lowers one class. A call's entry in the model depends on whether its callee is traced, so a failure starts it anew. */
public final class ClassLowering {
    final ClassNode node;
    final Hierarchy hierarchy;
    final Source source;
    final Tables tables = new Tables();

    private final Lambdas lambdas;
    private final Map<String, String> excluded;
    private final Map<String, Integer> regions = new LinkedHashMap<>();
    private final List<MethodNode> traced;
    private final boolean hasLines;
    private int linesMadeUp;

    private ClassLowering(
            ClassNode node, Lambdas lambdas, Hierarchy hierarchy, Source source, Map<String, String> excluded) {
        this.node = node;
        this.lambdas = lambdas;
        this.hierarchy = hierarchy;
        this.source = source;
        this.excluded = excluded;
        hasLines = hasLines(node);
        traced = node.methods.stream()
                .filter(method -> method.instructions.size() > 0 && !excluded.containsKey(key(method)))
                .toList();
        traced.forEach(method -> regions.put(key(method), tables.reserveRegion()));
    }

    /** Leaves the excluded methods alone, which go by their {@link #key} and give a reason. Those that fail are added. */
    public static LoweredClass lower(
            ClassNode node, Lambdas lambdas, Hierarchy hierarchy, Source source, Map<String, String> excluded) {
        var lowering = new ClassLowering(node, lambdas, hierarchy, source, excluded);
        List<LoweredClass.Routine> routines = new ArrayList<>();
        for (MethodNode method : lowering.traced) {
            try {
                routines.add(new MethodLowering(lowering, method).lower());
            } catch (Untraceable e) {
                excluded.put(key(method), Objects.toString(e.getMessage()));
            }
        }
        return routines.size() == lowering.traced.size()
                ? lowering.finish(routines)
                : lower(node, lambdas, hierarchy, source, excluded);
    }

    public static String key(MethodNode method) {
        return method.name + method.desc;
    }

    public static boolean hasLines(ClassNode node) {
        return node.methods.stream().anyMatch(method -> firstLine(method) > 0);
    }

    private static int firstLine(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode number) {
                return number.line;
            }
        }
        return 0;
    }

    /** The line of each node of the method. Without any, the instructions of the class are numbered through. */
    int[] linesOf(MethodNode method) {
        int[] lines = new int[method.instructions.size()];
        int line = Math.max(1, firstLine(method));
        int position = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            line = instruction instanceof LineNumberNode number ? Math.max(1, number.line) : line;
            lines[position++] = hasLines ? line : ++linesMadeUp;
        }
        return lines;
    }

    /** The region of a traced method of this class, or {@link Unit#NONE}. */
    int regionOf(String key) {
        return regions.getOrDefault(key, NONE);
    }

    /**
     * A method goes by its bare name, and a lambda by that of the method which it implements. So the functions that share
     * the name of a virtual call are all that it can reach.
     */
    String nameOf(MethodNode method) {
        return lambdas.nameOf(method).orElseGet(() -> nameOf(node.name, method.name));
    }

    static String nameOf(String owner, String method) {
        return switch (method) {
            case "<init>" -> Descriptors.simpleName(owner);
            case "<clinit>" -> "static initializer";
            default -> method;
        };
    }

    /** Whether a call by another name than its own, or the JDK, may reach it. */
    boolean isVirtual(MethodNode method) {
        return lambdas.nameOf(method).isPresent()
                || ((method.access & (ACC_STATIC | ACC_PRIVATE)) == 0 && !method.name.equals("<init>"));
    }

    private LoweredClass finish(List<LoweredClass.Routine> routines) {
        return new LoweredClass(
                unit(Costs.of(unit(tables.counters))),
                routines,
                tables.shapes,
                tables.throwCalls,
                tables.unknownCalls,
                tables.births);
    }

    private Unit unit(List<Counter> counters) {
        return new Unit(
                Compilation.ofClass(node.name, source.directory(), hasLines || traced.isEmpty(), hasNames()),
                List.of(source.file()),
                tables.variables,
                tables.regions.stream().map(Objects::requireNonNull).toList(),
                tables.statements,
                tables.sites,
                tables.calls,
                traced.stream()
                        .filter(this::isVirtual)
                        .map(method -> new Callee(Callee.Kind.TRACED, nameOf(method), regionOf(key(method))))
                        .toList(),
                counters,
                node.methods.stream()
                        .flatMap(method -> untraced(method).stream())
                        .toList(),
                Linkage.NONE,
                Annotations.NONE);
    }

    /** Even with {@code -g}, only a method that has variables has a table of them. */
    private boolean hasNames() {
        List<MethodNode> withVariables = traced.stream()
                .filter(method ->
                        method.maxLocals > 0 && (method.access & ACC_SYNTHETIC) == 0 && !method.name.equals("<clinit>"))
                .toList();
        return withVariables.isEmpty()
                || withVariables.stream()
                        .anyMatch(method -> method.localVariables != null && !method.localVariables.isEmpty());
    }

    private Optional<Unit.Untraced> untraced(MethodNode method) {
        return Optional.ofNullable(excluded.get(key(method)))
                .map(reason -> new Unit.Untraced(nameOf(method), source.start(Math.max(1, firstLine(method))), reason));
    }
}
