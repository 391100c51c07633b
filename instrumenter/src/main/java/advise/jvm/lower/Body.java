package advise.jvm.lower;

import static advise.model.Unit.NONE;
import static java.util.Objects.requireNonNull;

import advise.jvm.bytecode.ControlFlow;
import advise.jvm.bytecode.Locals;
import advise.jvm.bytecode.NaturalLoop;
import advise.jvm.bytecode.Untraceable;
import advise.model.Callee;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Place;
import advise.model.Site;
import advise.model.Statement;
import advise.model.Type;
import advise.model.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** One method while it is lowered: its operand stack, and the block and statement that code is added to. */
final class Body {
    /** Longer expressions are cut, since everything that works on the model recurses. */
    private static final int DEEPEST = 60;

    final ClassLowering owner;
    final Tables tables;
    final MethodNode method;
    final ControlFlow flow;
    final Locals locals;
    final int function;
    final Map<NaturalLoop, Integer> loops = new LinkedHashMap<>();
    final List<Probe> probes = new ArrayList<>();

    /** The regions whose own code may enter a traced method. */
    final Set<Integer> open = new HashSet<>();

    /** Those whose own code writes, and those whose own code makes an array. */
    final Set<Integer> writing = new HashSet<>();

    final Set<Integer> allocating = new HashSet<>();

    final List<Operand> stack = new ArrayList<>();
    Node node = new Node(List.of());

    /** Whether this is a constructor that has not called its superclass's yet. */
    boolean unborn;

    /** The statement under way, once it has a part. */
    int statement = NONE;

    private final int[] lines;
    private int firstLine;
    private int line;
    private int length;

    Body(ClassLowering owner, MethodNode method) {
        this.owner = owner;
        this.method = method;
        tables = owner.tables;
        unborn = method.name.equals("<init>");
        flow = new ControlFlow(method);
        locals = new Locals(method, flow);
        function = owner.regionOf(ClassLowering.key(method));
        flow.loops().forEach(loop -> loops.put(loop, tables.reserveRegion()));
        lines = owner.linesOf(method);
        line = lineOf(flow.blocks().get(0).first());
        firstLine = line;
    }

    int lineOf(AbstractInsnNode instruction) {
        return lines[method.instructions.indexOf(instruction)];
    }

    int region(List<NaturalLoop> nest) {
        return nest.isEmpty() ? function : requireNonNull(loops.get(nest.get(0)));
    }

    Place place() {
        return owner.source.start(line);
    }

    /** A statement starts wherever the stack is empty. */
    void advanceTo(AbstractInsnNode instruction) {
        line = lineOf(instruction);
        if (stack.isEmpty()) {
            statement = NONE;
            firstLine = line;
            length = 0;
        } else if (++length % DEEPEST == 0) {
            spill(expr -> !expr.operands().isEmpty() && depth(expr) > DEEPEST);
        }
    }

    private static int depth(Expr expr) {
        return 1 + expr.operands().stream().mapToInt(Body::depth).max().orElse(0);
    }

    int statement() {
        if (statement == NONE) {
            statement = newStatement(firstLine, region(node.loops));
        }
        extend(statement, line);
        return statement;
    }

    int newStatement(int at, int region) {
        return Tables.add(tables.statements, new Statement(owner.source.start(at), owner.source.end(at), region));
    }

    void extend(int extended, int to) {
        Statement old = tables.statements.get(extended);
        if (to < old.place().line()) {
            tables.statements.set(extended, new Statement(owner.source.start(to), old.end(), old.region()));
        } else if (to > old.end().line()) {
            tables.statements.set(extended, new Statement(old.place(), owner.source.end(to), old.region()));
        }
    }

    int site(Site.Kind kind, String name, int root, Site.Shape shape, boolean ordered) {
        if (kind == Site.Kind.WRITE) {
            writing.add(region(node.loops));
        }
        return Tables.add(tables.sites, new Site(kind, name, place(), statement(), root, shape, ordered));
    }

    int call(Callee.Kind kind, String name, int region) {
        return tables.call(kind, name, region, place(), statement());
    }

    boolean isUnborn(Operand value) {
        return unborn && value.name().equals("this");
    }

    void mayEnterMethods() {
        open.add(region(node.loops));
    }

    void push(Operand operand) {
        stack.add(operand);
    }

    void push(Expr expr) {
        push(Operand.of(expr));
    }

    Operand pop() {
        if (stack.isEmpty()) {
            throw new Untraceable("it jumps back in the middle of an expression");
        }
        return stack.remove(stack.size() - 1);
    }

    /** The top values, in the order in which they were pushed. */
    List<Operand> pop(int count) {
        List<Operand> values = new ArrayList<>();
        IntStream.range(0, count).forEach(i -> values.add(0, pop()));
        return values;
    }

    /** What waits on the stack was evaluated earlier, so it must not see this assignment. */
    void assign(Expr target, Expr value) {
        spill(expr -> Exprs.isTimely(expr) || Exprs.contains(expr, target::equals));
        node.instructions.add(new Instruction.Assign(statement(), target, value));
    }

    void evaluate(Expr value) {
        if (!(value instanceof Expr.Constant)) {
            spill(Exprs::isTimely);
            node.instructions.add(new Instruction.Evaluate(statement(), value));
        }
    }

    Expr.Scalar temporary(Type type, List<NaturalLoop> nest) {
        return new Expr.Scalar(
                type, tables.variable(Variable.HIDDEN, place(), type, Variable.Storage.TEMPORARY, region(nest)));
    }

    /** Puts those values on the stack that pass into temporaries. */
    void spill(Predicate<Expr> wanted) {
        for (int i = 0; i < stack.size(); i++) {
            Operand value = stack.get(i);
            if (wanted.test(value.expr())) {
                Expr temporary = temporary(value.expr().type(), node.loops);
                node.instructions.add(new Instruction.Assign(statement(), temporary, value.expr()));
                boolean compares = value.origin() != null
                        && Arithmetic.compares(value.origin().getOpcode());
                stack.set(i, compares ? Operand.of(temporary) : value.as(temporary));
            }
        }
    }
}
