package advise.analysis.effects;

import advise.analysis.pointers.Members;
import advise.analysis.pointers.PointsTo;
import advise.flow.CallGraph;
import advise.flow.FunctionGraph;
import advise.flow.Step;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Site;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One function, with what each of its blocks does by itself. */
public final class Code {
    /**
     * An access in the function's own code, or by untraced code that it calls.
     *
     * @param address points into the object, where some expression does
     */
    public record Item(Touch touch, Spot spot, @Nullable Expr address) {}

    /** What one step does; its write, if it has one, comes last. */
    public record Action(Step step, List<Item> items, List<Order> orders, List<OutsideCalls> calls) {}

    private final PointsTo pointsTo;
    private final Ref ref;
    private final FunctionGraph graph;
    private final IntFunction<List<Integer>> sitesOfStatement;
    private final List<List<Action>> actions = new ArrayList<>();
    private final Map<Integer, OutsideCalls> calls = new HashMap<>();
    private final Set<Integer> redirected = new HashSet<>();

    Code(PointsTo pointsTo, Ref ref, IntFunction<List<Integer>> sitesOfStatement) {
        this.pointsTo = pointsTo;
        this.ref = ref;
        this.sitesOfStatement = sitesOfStatement;
        Unit unit = pointsTo.program().unit(ref);
        graph = new FunctionGraph(unit, unit.functionOf(ref.index()));
        Set<Integer> claimed = new HashSet<>();
        graph.function().blocks().forEach(block -> noteSites(block, claimed));
        for (int block = 0; block < graph.function().blocks().size(); block++) {
            actions.add(actions(block, claimed));
        }
    }

    public Ref ref() {
        return ref;
    }

    public FunctionGraph graph() {
        return graph;
    }

    public Unit unit() {
        return graph.unit();
    }

    public List<Action> actions(int block) {
        return actions.get(block);
    }

    public Stream<Action> actions(Collection<Integer> blocks) {
        return blocks.stream().flatMap(block -> actions(block).stream());
    }

    /** Empty for a call that cannot run. */
    public Optional<OutsideCalls> call(int index) {
        return Optional.ofNullable(calls.get(index));
    }

    /** The position of the parameter into whose object, as the caller passed it, the address points; or -1. */
    public int parameterBehind(@Nullable Expr address) {
        return address != null
                        && Addresses.origin(address) instanceof Expr.Scalar scalar
                        && !redirected.contains(scalar.variable())
                ? graph.function().parameters().indexOf(scalar.variable())
                : -1;
    }

    /** Whether the address is in a variable that ends with the call of this function. */
    public boolean isInFrame(@Nullable Expr address) {
        return address != null
                && Addresses.origin(address) instanceof Expr.AddressOf named
                && CallGraph.automatic(unit().variables().get(named.variable()));
    }

    public Spot spot(int block, int statement, Expr.Memory access) {
        if (access.site() == Unit.NONE) {
            return new Spot(ref, block, unit().statements().get(statement).place(), "", Unit.NONE);
        }
        Site site = unit().sites().get(access.site());
        return new Spot(ref, block, site.place(), site.name(), access.site());
    }

    /** Taking a variadic argument counts as an effect: the model does not show that a callee moves its caller's list. */
    public Order takesArgument(int block, int statement) {
        return new Order(
                Order.Kind.HIDDEN_STATE,
                new Spot(ref, block, unit().statements().get(statement).place(), "va_arg", Unit.NONE));
    }

    /** Whether another thread, or the order of accesses, would change what the access finds. */
    public boolean isSpecial(Expr.Memory access) {
        return (access.site() != Unit.NONE && unit().sites().get(access.site()).ordered())
                || (Addresses.origin(access.address()) instanceof Expr.AddressOf named
                        && unit().variables().get(named.variable()).storage() == Variable.Storage.THREAD_LOCAL);
    }

    private void noteSites(Block block, Set<Integer> claimed) {
        Stream<Expr> targets = block.instructions().stream()
                .flatMap(instruction ->
                        instruction instanceof Instruction.Assign assign ? Stream.of(assign.target()) : Stream.empty());
        Stream.concat(Step.of(block).stream().flatMap(Step::walk), targets).forEach(part -> {
            if (part instanceof Expr.Memory memory) {
                claimed.add(memory.site());
            }
        });
        for (Instruction instruction : block.instructions()) {
            if (instruction instanceof Instruction.Assign assign
                    && assign.target() instanceof Expr.Scalar scalar
                    && !Addresses.origin(assign.value()).equals(scalar)) {
                redirected.add(scalar.variable());
            }
        }
    }

    private List<Action> actions(int block, Set<Integer> claimed) {
        List<Instruction> instructions = graph.block(block).instructions();
        List<Action> all = new ArrayList<>();
        for (Step step : Step.of(graph.block(block))) {
            var action = new Action(step, new ArrayList<>(0), new ArrayList<>(0), new ArrayList<>(0));
            step.walk().forEach(part -> note(part, block, action, claimed));
            if (all.size() < instructions.size()
                    && instructions.get(all.size()) instanceof Instruction.Assign assign
                    && assign.target() instanceof Expr.Memory target) {
                access(true, target, block, action);
            }
            all.add(action);
        }
        return all;
    }

    private void note(Expr part, int block, Action action, Set<Integer> claimed) {
        int statement = action.step().statement();
        if (part instanceof Expr.Memory memory && memory.site() != Unit.NONE) {
            access(false, memory, block, action);
        } else if (part instanceof Expr.Invoke invoke) {
            pointsTo.site(ref.sibling(invoke.call())).ifPresent(site -> {
                List<Integer> unclaimed = sitesOfStatement.apply(statement).stream()
                        .filter(index -> !claimed.contains(index))
                        .toList();
                var call = new OutsideCalls(pointsTo, site, invoke, block, unclaimed);
                calls.put(invoke.call(), call);
                action.calls().add(call);
                action.orders().addAll(call.orders());
                call.uses()
                        .forEach(use -> action.items()
                                .add(new Item(
                                        use.touch(),
                                        use.spot(),
                                        use.argument() == Unit.NONE
                                                ? null
                                                : site.arguments().get(use.argument()))));
            });
        } else if (part instanceof Expr.Operation operation
                && operation.operands().contains(Expr.Constant.REST)) {
            action.orders().add(takesArgument(block, statement));
        }
    }

    private void access(boolean write, Expr.Memory memory, int block, Action action) {
        Spot spot = spot(block, action.step().statement(), memory);
        action.items()
                .add(new Item(
                        new Touch(write, pointsTo.touched(memory.address()), Members.of(memory.address())),
                        spot,
                        memory.address()));
        if (isSpecial(memory)) {
            action.orders().add(new Order(Order.Kind.SPECIAL_MEMORY, spot));
        }
    }
}
