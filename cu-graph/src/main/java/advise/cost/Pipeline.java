package advise.cost;

import advise.library.Effect;
import advise.library.Library;
import advise.model.Block;
import advise.model.Callee;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs straight code on an idealized wide processor, after a compiler has merged the expressions that repeat. */
final class Pipeline {
    /** The cycles for which an operation occupies the processor, and those until its result is there. */
    private record Timing(double issue, double latency) {}

    private static final Timing FREE = new Timing(0, 0);
    private static final Timing INTEGER = new Timing(0.2, 1);
    private static final Timing FLOATING_SUM = new Timing(0.3, 2);
    private static final Timing PRODUCT = new Timing(0.3, 3);
    private static final Timing COMPLEX = new Timing(1.5, 6);
    private static final Timing CONVERSION = new Timing(0.6, 5);
    private static final Timing BY_CONSTANT = new Timing(1, 5);
    private static final Timing DIVISION = new Timing(7, 14);
    private static final Timing CHOICE = new Timing(0.6, 1);
    private static final Timing ACCESS = new Timing(0.3, 4);
    private static final Timing BLOCK_COPY = new Timing(0.46, 4);
    private static final Timing LOCAL_CALL = new Timing(0.5, 0);
    private static final Timing CALL = new Timing(3, 0);
    private static final double LOOP_BRANCH = 0.2;

    /** With a share of the mispredictions. */
    private static final double BRANCH = 1.5;

    private static final double DISPATCH = 4;

    /** A value, and when it is ready. Two are equal only if they are the same. */
    private static final class Value {
        final double ready;

        Value(double ready) {
            this.ready = ready;
        }
    }

    private final Unit unit;
    private final Set<Integer> loopTests;
    private final Map<Object, Value> computed = new HashMap<>();

    /** By the index of a variable, or the value of an address. */
    private final Map<Object, Value> stored = new HashMap<>();

    private double issued;

    /** @param loopTests the statements that are conditions of loops */
    Pipeline(Unit unit, Set<Integer> loopTests) {
        this.unit = unit;
        this.loopTests = loopTests;
    }

    void run(Block block) {
        for (Instruction instruction : block.instructions()) {
            if (instruction instanceof Instruction.Assign assign) {
                store(assign.target(), value(assign.value(), false));
            } else if (instruction instanceof Instruction.Evaluate evaluate) {
                value(evaluate.value(), false);
            } else if (instruction instanceof Instruction.Return leave && leave.value() != null) {
                value(leave.value(), false);
            }
        }
        Block.Branch branch = block.branch();
        if (branch != null) {
            value(branch.value(), false);
            issued += !branch.twoWay() ? DISPATCH : loopTests.contains(branch.statement()) ? LOOP_BRANCH : BRANCH;
        }
    }

    double issued() {
        return issued;
    }

    /** When the content of each variable and address is ready. */
    Map<Object, Double> readiness() {
        return stored.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().ready));
    }

    /** The most by which any of those has moved on. */
    double delaySince(Map<Object, Double> before) {
        Map<Object, Double> now = readiness();
        return before.entrySet().stream()
                .mapToDouble(entry -> now.getOrDefault(entry.getKey(), 0.0) - entry.getValue())
                .max()
                .orElse(0);
    }

    private void store(Expr target, Value value) {
        if (target instanceof Expr.Memory memory) {
            stored.put(value(memory.address(), true), value);
            issued += timing(memory).issue();
        } else {
            stored.put(((Expr.Scalar) target).variable(), value);
        }
    }

    /** In an {@code address}, sums and products of integers end up in addressing modes or outside the loop. */
    private Value value(Expr expr, boolean address) {
        if (expr instanceof Expr.Scalar scalar) {
            return stored.computeIfAbsent(scalar.variable(), key -> new Value(0));
        } else if (expr instanceof Expr.Memory memory) {
            Value where = value(memory.address(), true);
            return stored.computeIfAbsent(where, key -> issue(timing(memory), List.of(where)));
        }
        boolean indexing = address && !(expr instanceof Expr.Invoke);
        List<Value> operands = expr.operands().stream()
                .map(operand -> value(operand, indexing))
                .toList();
        if (expr instanceof Expr.Invoke call) {
            return issue(timing(call), operands);
        } else if (expr instanceof Expr.Operation operation) {
            Timing timing = timing(operation);
            boolean absorbed = address
                    && (timing.equals(INTEGER)
                            || (timing.equals(PRODUCT) && operation.type().isInteger()));
            return computed.computeIfAbsent(
                    List.of(operation.operator(), operation.type(), operands),
                    key -> issue(absorbed ? new Timing(0, timing.latency()) : timing, operands));
        }
        Object name = expr instanceof Expr.Member member ? member.name() : operands.isEmpty() ? expr : "[]";
        return computed.computeIfAbsent(List.of(name, operands), key -> issue(FREE, operands));
    }

    private Value issue(Timing timing, List<Value> operands) {
        issued += timing.issue();
        return new Value(timing.latency()
                + operands.stream().mapToDouble(operand -> operand.ready).max().orElse(0));
    }

    /** A local record whose address is never taken lives in registers, traced or not. */
    private Timing timing(Expr.Memory memory) {
        Expr base = memory.address();
        while (base instanceof Expr.Member member) {
            base = member.base();
        }
        if (base instanceof Expr.AddressOf address) {
            Variable variable = unit.variables().get(address.variable());
            if (!variable.addressTaken()
                    && (variable.storage() == Variable.Storage.LOCAL
                            || variable.storage() == Variable.Storage.PARAMETER)) {
                return FREE;
            }
        }
        return memory.type() == Type.RECORD || memory.type() == Type.ARRAY ? BLOCK_COPY : ACCESS;
    }

    private Timing timing(Expr.Invoke call) {
        Callee callee = unit.calls().get(call.call()).callee();
        if (callee.kind() == Callee.Kind.TRACED) {
            return unit.functionOf(callee.region()).external() ? CALL : LOCAL_CALL;
        } else if (callee.kind() != Callee.Kind.LIBRARY) {
            return CALL;
        } else if (callee.name().matches("pow[fl]?") && isTwo(call.operands().get(1))) {
            return PRODUCT;
        }
        int cycles = Library.find(callee.name()).orElseThrow().effects().stream()
                .mapToInt(effect ->
                        effect instanceof Effect.Cost cost ? cost.fixed().orElse(0) : 0)
                .sum();
        return new Timing(cycles, cycles);
    }

    private static boolean isTwo(Expr exponent) {
        return unconverted(exponent) instanceof Expr.Constant constant
                && constant.text().matches("2(\\.0*)?[fFlL]?");
    }

    private static Timing timing(Expr.Operation operation) {
        List<Expr> operands = operation.operands();
        if (operands.stream().allMatch(operand -> unconverted(operand) instanceof Expr.Constant)) {
            return FREE;
        }
        Expr last = operands.get(operands.size() - 1);
        boolean floating = operation.type().isFloating() || last.type().isFloating();
        return switch (operation.operator()) {
            case CONVERT -> floating ? CONVERSION : FREE;
            case DIVIDE, REMAINDER -> !floating && unconverted(last) instanceof Expr.Constant ? BY_CONSTANT : DIVISION;
            case MULTIPLY -> operation.type() == Type.COMPLEX ? COMPLEX : PRODUCT;
            case SELECT, AND, OR -> CHOICE;
            case OTHER -> operation.type() == Type.OTHER ? FLOATING_SUM : FREE;
            default -> floating || operation.type() == Type.COMPLEX ? FLOATING_SUM : INTEGER;
        };
    }

    private static Expr unconverted(Expr expr) {
        return expr instanceof Expr.Operation operation && operation.operator() == Operator.CONVERT
                ? unconverted(operation.operands().get(0))
                : expr;
    }
}
