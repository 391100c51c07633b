package advise.parallel.data;

import advise.flow.CallGraph;
import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Region;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Data;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a pointer variable or member may point to, from every assignment to it in the program. Unlike an alias analysis
 * it tells whether the pointer is always to the very start, which the size of a copy depends on.
 */
final class Pointees {
    private final CallGraph graph;
    private final Program program;
    private final Set<Object> seen = new HashSet<>();
    private final Set<Ref> variables = new HashSet<>();
    private final Set<Ref> calls = new HashSet<>();
    private boolean heap;
    private boolean interior;
    private boolean unknown;

    /** Those of the pointer that the steps, which end in a dereference, follow last. */
    Pointees(Ref root, List<String> steps, CallGraph graph) {
        this.graph = graph;
        program = graph.program();
        if (steps.size() == 1 && program.variable(root).type() == Type.POINTER) {
            variable(root);
        } else if (steps.size() > 1 && !steps.get(steps.size() - 2).equals(Route.DEREFERENCE)) {
            member(steps.get(steps.size() - 2));
        }
        unknown |= variables.isEmpty() && !heap;
    }

    static boolean allocates(Ref call, CallGraph graph) {
        return graph.model(call)
                .filter(function -> function.name()
                        .matches("(__builtin_)?([mcv]alloc|realloc(array)?|aligned_alloc|memalign|strn?dup)"))
                .isPresent();
    }

    static Stream<Expr> returned(Ref function, Program program) {
        return ((Region.Function) program.region(function))
                .blocks().stream()
                        .flatMap(block -> block.instructions().stream())
                        .flatMap(instruction -> instruction instanceof Instruction.Return leave
                                ? Stream.ofNullable(leave.value())
                                : Stream.empty());
    }

    boolean mayBe(Data data) {
        if (data instanceof Data.Heap block) {
            List<Ref> chain = block.calls();
            boolean wrapped = chain.size() > 1
                    && calls.stream().anyMatch(call -> graph.definitions(call).equals(graph.definitions(chain.get(1))));
            return unknown
                    || (!chain.isEmpty() && calls.contains(chain.get(0)) && (!wrapped || calls.contains(chain.get(1))));
        }
        return unknown
                || (data instanceof Data.Named named
                        && variables.stream().anyMatch(variable -> isSame(variable, named.variable(), program)));
    }

    /** Whether it is always null or what malloc or its kin returned. */
    boolean isWholeBlock() {
        return !unknown && !interior && variables.isEmpty();
    }

    /** The one variable to whose start it always points. */
    Optional<Ref> wholeVariable() {
        return variables.stream()
                .findFirst()
                .filter(first -> !unknown
                        && !interior
                        && !heap
                        && variables.stream().allMatch(other -> isSame(first, other, program)));
    }

    static boolean isSame(Ref one, Ref other, Program program) {
        Variable first = program.variable(one);
        Variable second = program.variable(other);
        return one.equals(other)
                || (first.storage() == Variable.Storage.EXTERNAL
                        && second.storage() == first.storage()
                        && first.name().equals(second.name()));
    }

    private void variable(Ref variable) {
        if (!seen.add(variable)) {
            return;
        }
        for (int number = 0; number < program.units().size(); number++) {
            Unit unit = program.units().get(number);
            for (int index = 0; index < unit.variables().size(); index++) {
                if (isSame(variable, new Ref(number, index), program)) {
                    entry(new Ref(number, index));
                }
            }
        }
    }

    private void entry(Ref ref) {
        Variable variable = program.variable(ref);
        Unit unit = program.unit(ref);
        unknown |= variable.addressTaken()
                || (!CallGraph.automatic(variable) && unit.linkage().exposed().contains(variable.name()));
        assignments(unit)
                .filter(assign -> Expressions.variable(assign.target()) == ref.index())
                .forEach(assign -> value(ref.unit(), assign.value()));
        unit.linkage().initials().stream()
                .filter(initial -> initial.variable() == ref.index())
                .flatMap(initial -> initial.addresses().stream())
                .forEach(address -> value(ref.unit(), address));
        if (variable.storage() == Variable.Storage.PARAMETER) {
            parameter(
                    ref.sibling(variable.region()),
                    unit.functionOf(variable.region()).parameters().indexOf(ref.index()));
        }
    }

    private void parameter(Ref function, int position) {
        unknown |= graph.functionsPointedTo().contains(function);
        eachUnit((number, unit) -> expressions(unit).forEach(expr -> {
            if (expr instanceof Expr.Invoke invoke
                    && graph.definitions(new Ref(number, invoke.call())).contains(function)
                    && position < invoke.operands().size()) {
                value(number, invoke.operands().get(position));
            }
        }));
    }

    /** Members go by name. An initializer list does not say which member it sets, so each of its pointers counts. */
    private void member(String name) {
        if (!seen.add(name)) {
            return;
        }
        Predicate<Expr> isMember =
                expr -> expr instanceof Expr.Member member && member.name().equals(name);
        eachUnit((number, unit) -> {
            List<Instruction.Assign> stores = assignments(unit)
                    .filter(assign -> assign.target().operands().stream().anyMatch(isMember))
                    .toList();
            stores.forEach(assign -> value(number, assign.value()));
            long loads = expressions(unit)
                    .filter(expr -> expr instanceof Expr.Memory memory && isMember.test(memory.address()))
                    .count();
            unknown |= expressions(unit).filter(isMember).count() > loads + stores.size();
            expressions(unit)
                    .filter(expr -> Expressions.is(expr, Operator.OTHER))
                    .flatMap(list -> list.operands().stream())
                    .filter(item -> item.type() == Type.POINTER
                            && !(Expressions.unconverted(item) instanceof Expr.Constant)
                            && !(item instanceof Expr.FunctionAddress))
                    .forEach(item -> value(number, item));
            unit.linkage().initials().stream()
                    .filter(initial -> unit.variables().get(initial.variable()).type() == Type.RECORD)
                    .flatMap(initial ->
                            initial.addresses().stream().filter(address -> !(address instanceof Expr.FunctionAddress)))
                    .forEach(address -> value(number, address));
        });
    }

    private void value(int unit, Expr pointer) {
        if (Expressions.variable(pointer) != Unit.NONE && pointer.type() == Type.POINTER) {
            variable(new Ref(unit, Expressions.variable(pointer)));
        } else if (pointer instanceof Expr.AddressOf address) {
            variables.add(new Ref(unit, address.variable()));
        } else if (pointer instanceof Expr.Memory memory && memory.address() instanceof Expr.Member member) {
            member(member.name());
        } else if (pointer instanceof Expr.Element || pointer instanceof Expr.Member) {
            interior |= !(pointer instanceof Expr.Element element
                    && Expressions.integer(Expressions.unconverted(element.index()))
                            .equals(OptionalLong.of(0)));
            value(unit, pointer.operands().get(0));
        } else if (pointer instanceof Expr.Invoke invoke) {
            result(new Ref(unit, invoke.call()));
        } else if (Expressions.is(pointer, Operator.CONVERT) || Expressions.is(pointer, Operator.SELECT)) {
            pointer.operands().stream()
                    .skip(pointer.operands().size() > 1 ? 1 : 0)
                    .forEach(operand -> value(unit, operand));
        } else {
            unknown |= !(pointer instanceof Expr.Constant constant
                    && constant.text().equals("0"));
        }
    }

    private void result(Ref call) {
        if (calls.add(call)) {
            heap |= allocates(call, graph);
            unknown |= !allocates(call, graph) && graph.definitions(call).isEmpty();
            graph.definitions(call)
                    .forEach(function -> returned(function, program).forEach(value -> value(function.unit(), value)));
        }
    }

    private void eachUnit(BiConsumer<Integer, Unit> action) {
        IntStream.range(0, program.units().size())
                .forEach(number -> action.accept(number, program.units().get(number)));
    }

    private static Stream<Block> blocks(Unit unit) {
        return unit.regions().stream()
                .flatMap(region ->
                        region instanceof Region.Function function ? function.blocks().stream() : Stream.empty());
    }

    private static Stream<Instruction.Assign> assignments(Unit unit) {
        return blocks(unit)
                .flatMap(block -> block.instructions().stream())
                .filter(Instruction.Assign.class::isInstance)
                .map(Instruction.Assign.class::cast);
    }

    private static Stream<Expr> expressions(Unit unit) {
        return blocks(unit).flatMap(block -> Step.of(block).stream()).flatMap(Step::walk);
    }
}
