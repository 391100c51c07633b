package advise.analysis.pointers;

import advise.flow.CallGraph;
import advise.library.Library;
import advise.library.LibraryFunction;
import advise.model.Callee;
import advise.model.Expr;
import advise.model.Type;
import advise.model.Unit;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All flows of addresses in a program, built from its entries as calls turn out to be reached. What untraced code can
 * reach has escaped: it may hold anything that has escaped, and if it is a function, anyone may call it.
 */
final class Flows {
    final Program program;
    final Stores stores;
    final Network network = new Network();
    final Contents contents;
    final Network.Node escaped = network.node();
    final Network.Node nothing = network.node();
    /** What any variadic function finds after its parameters. */
    final Network.Node rest = network.node();

    final Map<Ref, CallSite> sites = new LinkedHashMap<>();
    final Set<Ref> reached = new LinkedHashSet<>();
    final Map<Ref, List<Network.Node>> variables = new HashMap<>();
    final IdentityHashMap<Expr, List<Network.Node>> values = new IdentityHashMap<>();

    private final CallGraph calls;
    private final Wrappers wrappers;
    private final Map<List<Object>, Instance> instances = new HashMap<>();
    private final Map<Integer, Network.Node> pointers = new HashMap<>();
    private final Entries entries;

    Flows(CallGraph calls) {
        this.calls = calls;
        program = calls.program();
        stores = new Stores(program);
        contents = new Contents(network, stores::isWritable);
        wrappers = new Wrappers(calls);
        entries = new Entries(this);
    }

    /** A function that ran though nothing leads to it has a caller that the model does not show. */
    void solve(Predicate<Ref> ran) {
        entries.connect();
        network.solve();
        entries.functions().filter(ran).forEach(function -> {
            if (!reached.contains(function)) {
                entries.expose(function);
                network.solve();
            }
        });
    }

    /** From now on, untraced code may name all that the program exports. */
    void open() {
        entries.open();
    }

    Instance instance(Ref function) {
        return instance(function, List.of());
    }

    Instance instance(Ref function, Ref call, List<Ref> context) {
        return wrappers.grantCopy(function, call, context)
                ? instance(
                        function,
                        Stream.concat(Stream.of(call), context.stream()).toList())
                : instance(function);
    }

    private Instance instance(Ref function, List<Ref> context) {
        return instances.computeIfAbsent(List.of(function, context), key -> {
            var instance = new Instance(this, function, context);
            reached.add(function);
            network.later(instance::connect);
            return instance;
        });
    }

    CallSite site(Ref call, Ref function, Expr.Invoke invoke, boolean indirect) {
        List<Expr> arguments =
                invoke.operands().subList(indirect ? 1 : 0, invoke.operands().size());
        return sites.computeIfAbsent(
                call, key -> new CallSite(call, function, arguments, new LinkedHashSet<>(), new LinkedHashSet<>()));
    }

    List<Target> resolve(Ref call) {
        List<Target> targets = resolve(call.unit(), program.call(call).callee());
        return program.contract(call)
                .filter(contract -> targets.get(0) instanceof Target.Unknown)
                .map(contract -> List.<Target>of(new Target.Contracted(contract)))
                .orElse(targets);
    }

    private List<Target> resolve(int unit, Callee callee) {
        List<Ref> definitions = calls.definitions(unit, callee);
        if (!definitions.isEmpty()) {
            return definitions.stream().<Target>map(Target.Defined::new).toList();
        }
        boolean replaced = !calls.definitions(unit, new Callee(Callee.Kind.EXTERNAL, callee.name(), Unit.NONE))
                .isEmpty();
        Optional<LibraryFunction> row =
                callee.kind() == Callee.Kind.LIBRARY && !replaced ? Library.find(callee.name()) : Optional.empty();
        // What the untraced code of a traced unit names is known, and exposed from the start.
        boolean closed = callee.kind() == Callee.Kind.OPAQUE
                || (program.units().get(unit).linkage().system().contains(callee.name())
                        && !callee.name().startsWith("dl"));
        return List.of(row.<Target>map(Target.Modelled::new).orElseGet(() -> new Target.Unknown(closed && !replaced)));
    }

    /** The value of an expression without operands that is no variable. */
    Network.@Nullable Node constant(int unit, Expr expr, List<Ref> context) {
        if (expr instanceof Expr.AddressOf address) {
            var variable = new Ref(unit, address.variable());
            return entries.isAlias(variable) ? escaped : pointerTo(stores.get(stores.variable(variable, context)));
        } else if (expr instanceof Expr.FunctionAddress address) {
            Network.Node all = network.node();
            resolve(unit, address.function()).forEach(target -> all.add(stores.number(new Store.Code(target))));
            return all;
        } else if (expr.equals(Expr.Constant.REST)) {
            return rest;
        }
        boolean literal =
                expr.type() == Type.POINTER && !((Expr.Constant) expr).text().matches("0|nullptr");
        return literal ? pointerTo(Store.Outside.CONSTANT) : null;
    }

    Network.Node pointerTo(Store store) {
        return pointers.computeIfAbsent(stores.number(store), number -> {
            Network.Node node = network.node();
            node.add(number);
            return node;
        });
    }

    Network.Node noteVariable(Ref variable) {
        Network.Node node = network.node();
        variables.computeIfAbsent(variable, key -> new ArrayList<>(1)).add(node);
        return node;
    }

    void noteValue(Expr expr, Network.Node node) {
        values.computeIfAbsent(expr, key -> new ArrayList<>(1)).add(node);
    }
}
