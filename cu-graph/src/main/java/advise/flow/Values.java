package advise.flow;

import advise.library.LibraryFunction;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Region;
import advise.model.Type;
import advise.model.Variable;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** What can be said of the values of one unit's expressions, given what its calls do. */
public final class Values {
    private static final int LONGEST_FORMULA = 8;

    private final CallGraph calls;
    private final int unit;

    public Values(CallGraph calls, int unit) {
        this.calls = calls;
        this.unit = unit;
    }

    /** Whether evaluating the expression may change anything. */
    public boolean hasEffects(Expr expr) {
        return expr.walk().anyMatch(part -> may(part, CallGraph.Trait.WRITES));
    }

    /** Whether the expression is itself a call with the trait. */
    public boolean may(Expr expr, CallGraph.Trait trait) {
        return expr instanceof Expr.Invoke invoke && calls.may(new Ref(unit, invoke.call()), trait);
    }

    /** The name of the library function that the expression calls. */
    public Optional<String> libraryCall(Expr expr) {
        return expr instanceof Expr.Invoke invoke
                ? calls.model(new Ref(unit, invoke.call())).map(LibraryFunction::name)
                : Optional.empty();
    }

    /**
     * The expression without the identities of its sites and of its calls that only read. Two expressions with one
     * normal form have one value as long as nothing is assigned between them.
     */
    public Expr normal(Expr expr) {
        Expr rebuilt = Expressions.mapOperands(expr, this::normal);
        if (rebuilt instanceof Expr.Memory memory) {
            return memory.untraced();
        }
        if (rebuilt instanceof Expr.Element element
                && !(element.base() instanceof Expr.AddressOf)
                && Expressions.integer(element.index()).equals(OptionalLong.of(0))
                && Expressions.macros(element.index()).findAny().isEmpty()) {
            return element.base();
        }
        if (rebuilt instanceof Expr.Element element) {
            return new Expr.Element(
                    element.base(), element.index(), element.stride().plain());
        }
        if (rebuilt instanceof Expr.Invoke invoke && !may(invoke, CallGraph.Trait.WRITES)) {
            String name =
                    calls.program().call(new Ref(unit, invoke.call())).callee().name();
            Stream<Expr> callee = Stream.of(new Expr.Constant(Type.OTHER, name));
            return new Expr.Operation(
                    invoke.type(),
                    Operator.OTHER,
                    Stream.concat(callee, invoke.operands().stream()).toList());
        }
        return rebuilt;
    }

    /** A condition without the wrappers that keep its truth, as macros such as {@code likely} add them. */
    public Expr bareCondition(Expr condition) {
        List<Expr> operands = condition.operands();
        boolean wrapper = libraryCall(condition)
                        .filter(name -> name.startsWith("__builtin_expect"))
                        .isPresent()
                || (Expressions.is(condition, Operator.CONVERT)
                        && Ranges.holds(condition.type(), operands.get(0).type()))
                || (Expressions.is(condition, Operator.NOT_EQUAL)
                        && Expressions.isTruthValue(operands.get(0))
                        && Expressions.integer(operands.get(1)).equals(OptionalLong.of(0)));
        return wrapper ? bareCondition(operands.get(0)) : condition;
    }

    /** The result of a call as a formula of its arguments, where the callee is as simple as a {@code max}. */
    public Optional<Expr> inlined(Expr.Invoke call) {
        List<Ref> definitions = calls.definitions(new Ref(unit, call.call()));
        if (definitions.size() != 1) {
            return Optional.empty();
        }
        var callee = (Region.Function) calls.program().region(definitions.get(0));
        List<Variable> variables = calls.program().unit(definitions.get(0)).variables();
        List<Type> expected = callee.parameters().stream()
                .map(parameter -> variables.get(parameter).type())
                .toList();
        if (!expected.equals(call.operands().stream().map(Expr::type).toList())) {
            return Optional.empty();
        }
        Map<Integer, Expr> arguments = new HashMap<>();
        for (int i = 0; i < expected.size(); i++) {
            arguments.put(callee.parameters().get(i), call.operands().get(i));
        }
        return result(callee, 0, arguments, LONGEST_FORMULA);
    }

    /** What the function returns once it has come to a block with these values, in at most {@code budget} steps. */
    private static Optional<Expr> result(Region.Function function, int at, Map<Integer, Expr> known, int budget) {
        Block block = function.blocks().get(at);
        Map<Integer, Expr> values = new HashMap<>(known);
        int left = budget - Math.max(1, block.instructions().size());
        if (left < 0) {
            return Optional.empty();
        }
        for (Instruction instruction : block.instructions()) {
            Step step = Step.of(instruction);
            if (!step.walk().allMatch(part -> computable(part, values))) {
                return Optional.empty();
            }
            Optional<Expr> value =
                    step.evaluates().stream().findFirst().map(expr -> Expressions.substitute(expr, values));
            if (instruction instanceof Instruction.Return) {
                return value;
            }
            if (instruction instanceof Instruction.Assign assign && assign.target() instanceof Expr.Memory) {
                return Optional.empty();
            }
            value.ifPresent(assigned -> values.put(step.assigns(), assigned));
        }
        Block.Branch branch = block.branch();
        List<Integer> next = block.successors();
        if (branch == null) {
            return next.size() == 1 ? result(function, next.get(0), values, left) : Optional.empty();
        }
        if (!branch.twoWay() || !branch.value().walk().allMatch(part -> computable(part, values))) {
            return Optional.empty();
        }
        Expr condition = Expressions.substitute(branch.value(), values);
        return result(function, next.get(0), values, left)
                .flatMap(yes -> result(function, next.get(1), values, left)
                        .map(no -> new Expr.Operation(yes.type(), Operator.SELECT, List.of(condition, yes, no))));
    }

    private static boolean computable(Expr expr, Map<Integer, Expr> values) {
        return expr instanceof Expr.Scalar scalar
                ? values.containsKey(scalar.variable())
                : expr instanceof Expr.Constant || expr instanceof Expr.Operation;
    }
}
