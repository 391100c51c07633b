package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.Members;
import advise.flow.Expressions;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Type;
import advise.profile.Part;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Runs the instructions of one block on a state, which it changes. */
final class Evaluator {
    final Walk walk;
    final Frame frame;
    final State state;
    final int block;
    private final Symbols symbols;
    private final Integers integers;
    private final Conditions conditions;
    private final Memory memory;
    private int statement;

    Evaluator(Walk walk, Frame frame, State state, int block) {
        this.walk = walk;
        this.frame = frame;
        this.state = state;
        this.block = block;
        symbols = walk.symbols;
        integers = walk.integers;
        conditions = new Conditions(this, integers, symbols);
        memory = new Memory(this);
    }

    Chain<Fact> facts() {
        return state.facts;
    }

    int statement() {
        return statement;
    }

    /** For an evaluation outside the block's instructions. */
    Evaluator at(int other) {
        statement = other;
        return this;
    }

    Memory memory() {
        return memory;
    }

    void run(Instruction instruction) {
        begin(instruction.statement());
        if (instruction instanceof Instruction.Assign assign && !walk.recording && isOnlyFloating(assign)) {
            forget(assign.target());
        } else if (instruction instanceof Instruction.Assign assign) {
            Value value = Expressions.isArgument(assign.value())
                    ? Objects.requireNonNullElseGet(
                            frame.arguments.get(Expressions.variable(assign.target())), () -> unknown(assign.value()))
                    : value(assign.value());
            if (assign.target() instanceof Expr.Memory target) {
                memory.store(target, value);
            } else {
                state.values.put(frame.slot(Expressions.variable(assign.target())), value);
            }
        } else if (instruction instanceof Instruction.Evaluate evaluate) {
            value(evaluate.value());
        } else if (instruction instanceof Instruction.Declare declare) {
            state.values.remove(frame.slot(declare.variable()));
        } else if (instruction instanceof Instruction.Return exit) {
            Value result = exit.value() == null ? null : value(exit.value());
            frame.returns.add(new Frame.Return(state, result));
        }
    }

    Conditions.Condition test(Block.Branch branch, boolean onlyExit) {
        begin(branch.statement());
        return conditions.of(branch.value(), onlyExit);
    }

    /** Evaluates something that runs only if the facts hold. */
    <T> T perhaps(List<Fact> facts, Supplier<T> evaluation) {
        var before = new State();
        before.become(state);
        int writes = walk.writes.count();
        state.assuming(facts).entered = null;
        T result = evaluation.get();
        before.values = state.values;
        state.become(before);
        if (walk.writes.count() != writes) {
            state.forget(touch -> true);
        }
        return result;
    }

    Value value(Expr expr) {
        if (expr instanceof Expr.Scalar scalar) {
            return scalar(scalar.variable());
        } else if (expr instanceof Expr.Constant constant) {
            return new Constants(this).value(constant);
        } else if (expr instanceof Expr.Memory access) {
            return memory.load(access);
        } else if (expr instanceof Expr.Operation operation) {
            return operation(operation);
        } else if (expr instanceof Expr.Invoke invoke) {
            return new Invocation(this, invoke).run();
        }
        return expr instanceof Expr.FunctionAddress ? opaque(expr, expr, List.of()) : memory.address(expr, null);
    }

    Value scalar(int variable) {
        return state.values.computeIfAbsent(frame.slot(variable), slot -> anyValueOf(variable));
    }

    Value anyValueOf(int variable) {
        return symbols.unknown(
                frame.variable(variable).type(),
                () -> walk.pointsTo.ofScalar(frame.code.ref().sibling(variable)));
    }

    Value unknown(Expr expr) {
        return symbols.unknown(expr.type(), () -> walk.pointsTo.of(expr));
    }

    Value opaque(Expr expr, Object operation, List<Value> operands) {
        return symbols.opaque(
                expr.type(),
                List.of(operation, operands.stream().map(Value::type).toList()),
                operands.stream().map(Value::poly).toList(),
                0,
                () -> walk.pointsTo.of(expr));
    }

    /** No address depends on such a value, so unless accesses are recorded, it only matters where it goes. */
    private static boolean isOnlyFloating(Instruction.Assign assign) {
        return assign.value().type().isFloating() && !calls(assign.value()) && !calls(assign.target());
    }

    private static boolean calls(Expr expr) {
        for (Expr operand : expr.operands()) {
            if (calls(operand)) {
                return true;
            }
        }
        return expr instanceof Expr.Invoke;
    }

    private void forget(Expr target) {
        if (target instanceof Expr.Memory store) {
            var written = new Touch(true, walk.pointsTo.touched(store.address()), Members.of(store.address()));
            walk.writes.add(new Writes.Batch(written.objects(), List.of(written)), state);
        } else {
            state.values.remove(frame.slot(Expressions.variable(target)));
        }
    }

    private void begin(int next) {
        statement = next;
        walk.steps++;
        if (frame.isRoot()) {
            if (!walk.probing && !walk.names.areGiven() && walk.startsLoop(next)) {
                LoopWalker.nameValues(walk, frame, state);
            }
            walk.statement = next;
            walk.part = walk.nest == null ? new Part(Part.Kind.STATEMENT, next) : walk.part;
        }
    }

    private Value operation(Expr.Operation operation) {
        Operator operator = operation.operator();
        if (Conditions.decides(operator)) {
            return conditions.of(operation, false).value();
        } else if (operator == Operator.SELECT) {
            return select(operation);
        } else if (operation.operands().contains(Expr.Constant.REST)) {
            operation.operands().forEach(this::value);
            walk.record(frame.code.takesArgument(block, statement), state);
            return unknown(operation);
        }
        Type type = operation.type();
        List<Value> operands = operation.operands().stream().map(this::value).toList();
        if (operator == Operator.CONVERT
                && type == Type.POINTER
                && operands.get(0).type() == Type.POINTER) {
            return Value.of(type, operands.get(0).poly());
        } else if (operator != Operator.OTHER
                && Symbols.isInteger(type)
                && operands.stream().allMatch(operand -> Symbols.isInteger(operand.type()))) {
            return operator == Operator.CONVERT
                    ? integers.convert(operands.get(0), type, state.facts)
                    : integers.apply(operator, operands, state.facts)
                            .map(poly -> Value.of(type, poly))
                            .orElseGet(() -> opaque(operation, operator, operands));
        }
        return operands.isEmpty() ? unknown(operation) : other(operation, operands);
    }

    private Value other(Expr.Operation operation, List<Value> operands) {
        Value result = opaque(operation, operation.operator(), operands);
        if (operands.size() == 2
                && operation.operands().get(1) instanceof Expr.Constant label
                && label.text().matches("\\.[A-Za-z_]\\w*")) {
            walk.names.picked(result, operands.get(0), label.text().substring(1));
        }
        return result;
    }

    private Value select(Expr.Operation operation) {
        Conditions.Condition test = conditions.of(operation.operands().get(0), false);
        Value yes = perhaps(test.whenTrue(), () -> value(operation.operands().get(1)));
        Value no = perhaps(test.whenFalse(), () -> value(operation.operands().get(2)));
        if (!Symbols.isInteger(operation.type())) {
            return opaque(operation, Operator.SELECT, List.of(test.value(), yes, no));
        }
        // The symbol is shared with other paths, so only the condition may bound it.
        List<Joins.Arm> arms = List.of(
                new Joins.Arm(yes, new Chain<Fact>().withAll(test.whenTrue())),
                new Joins.Arm(no, new Chain<Fact>().withAll(test.whenFalse())));
        List<Poly> operands = List.of(test.value().poly(), yes.poly(), no.poly());
        return Value.of(
                operation.type(),
                symbols.derive(
                        operation.type(),
                        List.of(Operator.SELECT, test.gaps()),
                        operands,
                        0,
                        chosen -> walk.joins.bound(chosen, operation.type(), arms)));
    }
}
