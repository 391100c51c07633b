package advise.advisor.trust;

import static advise.model.Unit.NONE;

import advise.findings.AnnotationCheck.Note;
import advise.flow.CallGraph;
import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Type;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds where a function stored the pointer in one of its parameters. It follows the variables that can hold nothing
 * else, into callees too, so what it finds is certain; a pointer that travels through memory escapes it.
 */
final class Captures {
    /** The variables of one call that hold the pointer, and those that lead to memory which outlives the outermost call. */
    private record Frame(Ref function, Set<Integer> holders, Set<Integer> outer) {}

    private final ProfiledCode code;
    private final SureCode sure;
    private final Set<Frame> visited = new HashSet<>();
    private final List<Note> found = new ArrayList<>();

    private Captures(ProfiledCode code, SureCode sure) {
        this.code = code;
        this.sure = sure;
    }

    static List<Note> of(ProfiledCode code, Ref function, int argument) {
        var captures = new Captures(code, new SureCode(code, function));
        List<Integer> parameters = code.function(function).parameters();
        if (argument < parameters.size()) {
            Set<Integer> others = new HashSet<>(parameters);
            others.remove(parameters.get(argument));
            captures.visit(function, Set.of(parameters.get(argument)), others);
        }
        return captures.found;
    }

    private void visit(Ref function, Set<Integer> holding, Set<Integer> outer) {
        var frame = new Frame(function, spread(function, holding), spread(function, outer));
        if (frame.holders.isEmpty() || !visited.add(frame)) {
            return;
        }
        assignments(sure.blocks(function)).forEach(assign -> store(frame, assign));
        sure.steps(function)
                .flatMap(Step::walk)
                .filter(Expr.Invoke.class::isInstance)
                .forEach(invoke -> call(frame, (Expr.Invoke) invoke));
    }

    private void store(Frame frame, Instruction.Assign assign) {
        if (assign.target() instanceof Expr.Memory target
                && target.site() != NONE
                && isIn(assign.value(), frame.holders)
                && outlives(frame, target.address())) {
            Ref site = frame.function.sibling(target.site());
            found.add(new Note(
                    code.locateSite(site),
                    "it is stored in '" + code.program().site(site).name() + "' here"));
        }
    }

    private void call(Frame frame, Expr.Invoke invoke) {
        for (Ref callee : code.graph().definitions(frame.function.sibling(invoke.call()))) {
            List<Integer> parameters = code.function(callee).parameters();
            Function<Predicate<Expr>, Set<Integer>> receiving = test -> IntStream.range(
                            0, Math.min(parameters.size(), invoke.operands().size()))
                    .filter(position -> test.test(invoke.operands().get(position)))
                    .mapToObj(parameters::get)
                    .collect(Collectors.toSet());
            visit(
                    callee,
                    receiving.apply(value -> isIn(value, frame.holders)),
                    receiving.apply(value -> outlives(frame, value)));
        }
    }

    private boolean outlives(Frame frame, Expr address) {
        Expr base = base(address);
        if (base instanceof Expr.AddressOf variable) {
            return !CallGraph.automatic(code.program().variable(frame.function.sibling(variable.variable())));
        }
        return isIn(base, frame.outer) || (base instanceof Expr.Memory loaded && outlives(frame, loaded.address()));
    }

    /** The parameters, and the variables that the runs assigned only what comes from them. */
    private Set<Integer> spread(Ref function, Set<Integer> parameters) {
        List<Block> ran = code.function(function).blocks().stream()
                .filter(block -> code.profile().count(function.sibling(block.counter())) > 0)
                .toList();
        List<Instruction.Assign> assignments = assignments(ran)
                .filter(assign -> assign.target() instanceof Expr.Scalar)
                .toList();
        Set<Integer> variables = new HashSet<>(parameters);
        for (int before = -1; before != variables.size(); ) {
            before = variables.size();
            assignments.stream()
                    .filter(assign -> isIn(assign.value(), variables))
                    .toList()
                    .forEach(assign -> variables.add(Expressions.variable(assign.target())));
        }
        for (int before = -1; before != variables.size(); ) {
            before = variables.size();
            assignments.stream()
                    .filter(assign ->
                            !isIn(assign.value(), variables) && !(base(assign.value()) instanceof Expr.Constant))
                    .toList()
                    .forEach(assign -> variables.remove(Expressions.variable(assign.target())));
        }
        return variables;
    }

    private static Stream<Instruction.Assign> assignments(List<Block> blocks) {
        return blocks.stream()
                .flatMap(block -> block.instructions().stream())
                .filter(Instruction.Assign.class::isInstance)
                .map(Instruction.Assign.class::cast);
    }

    private static boolean isIn(Expr value, Set<Integer> variables) {
        return base(value) instanceof Expr.Scalar scalar
                && scalar.type() == Type.POINTER
                && variables.contains(scalar.variable());
    }

    private static Expr base(Expr address) {
        boolean derived = address instanceof Expr.Member
                || address instanceof Expr.Element
                || (address instanceof Expr.Operation operation
                        && operation.operator() == Operator.CONVERT
                        && operation.type() != Type.BOOL);
        return derived ? base(address.operands().get(0)) : address;
    }
}
