package advise.analysis.effects;

import static java.util.Objects.requireNonNull;

import advise.analysis.pointers.CallSite;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.PointsTo;
import advise.model.Expr;
import advise.model.Site;
import advise.profile.Ref;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Summarizes functions. An access through a parameter stays relative to it, also through recursion, so that each call
 * is charged only with what its own arguments point to. All else is the union over the functions that may be reached.
 */
public final class Effects {
    /** Further accesses through the parameters of one function are not told apart by member. */
    private static final int MOST_THROUGH = 10;

    private static final int MOST_OBJECTS = 48;

    private final PointsTo pointsTo;
    private final Map<Ref, Code> codes = new HashMap<>();
    private final Map<Integer, Map<Integer, List<Integer>>> sitesByStatement = new HashMap<>();
    private final Map<Ref, Map<Summary.Through, Spot>> relative = new HashMap<>();
    private final Map<Ref, Map<Touch, Spot>> absolute = new HashMap<>();
    private final Map<Ref, List<Order>> orders = new HashMap<>();
    private final Map<Ref, Set<Ref>> callees = new HashMap<>();
    private final Map<Ref, Set<Ref>> reached = new HashMap<>();
    private final IdentityHashMap<Set<Ref>, Summary> shared = new IdentityHashMap<>();
    private final Map<OutsideCalls, List<Code.Item>> passed = new HashMap<>();
    private final IdentityHashMap<Set<Ref>, Boolean> doingIo = new IdentityHashMap<>();
    private final Map<Ref, Summary> summaries = new HashMap<>();

    public Effects(PointsTo pointsTo) {
        this.pointsTo = pointsTo;
    }

    public PointsTo pointsTo() {
        return pointsTo;
    }

    public Code code(Ref function) {
        return codes.computeIfAbsent(
                function, key -> new Code(pointsTo, function, statement -> sitesOf(function.sibling(statement))));
    }

    public Summary of(Ref function) {
        return summaries.computeIfAbsent(function, key -> {
            // The functions of one recursion reach the same code.
            Summary all = shared.computeIfAbsent(reach(function), this::union);
            return new Summary(relative(function), all.touches(), all.orders());
        });
    }

    /** The function, and all that it may lead to. */
    public Set<Ref> reach(Ref function) {
        return reached.computeIfAbsent(function, key -> {
            Set<Ref> found = new LinkedHashSet<>(List.of(function));
            Deque<Ref> work = new ArrayDeque<>(found);
            while (!work.isEmpty()) {
                Ref next = work.remove();
                Set<Ref> known = reached.get(next);
                if (known != null && known.contains(function)) {
                    // Each leads to the other.
                    return known;
                }
                callees(next).stream().filter(found::add).forEach(work::add);
            }
            return found;
        });
    }

    /** Takes much less to find than the function's summary. */
    public boolean mayDoIo(Ref function) {
        return doingIo.computeIfAbsent(
                reach(function),
                all -> all.stream()
                        .flatMap(member -> orders(member).stream())
                        .anyMatch(order -> order.kind() == Order.Kind.IO));
    }

    public boolean isRecursive(Ref function) {
        return callees(function).stream().anyMatch(callee -> reach(callee).contains(function));
    }

    /** The traced functions that a call may enter. */
    public static Stream<Ref> entered(OutsideCalls call) {
        return Stream.concat(PointsTo.defined(call.site().targets().stream()), call.calledBack());
    }

    /** Every access that some steps may make, with all that they call. */
    public Set<Touch> touches(Stream<Code.Action> actions) {
        Set<Touch> all = new LinkedHashSet<>();
        Set<Map<Touch, Spot>> added = Collections.newSetFromMap(new IdentityHashMap<>());
        actions.forEach(action -> {
            action.items().forEach(item -> all.add(item.touch()));
            for (OutsideCalls call : action.calls()) {
                passed(call).forEach(item -> all.add(item.touch()));
                entered(call)
                        .map(callee -> of(callee).touches())
                        .filter(added::add)
                        .forEach(touches -> all.addAll(touches.keySet()));
            }
        });
        return all;
    }

    /** What the functions that a call enters do through their parameters, in the caller's terms. */
    public List<Code.Item> passed(OutsideCalls call) {
        List<Code.Item> items = passed.get(call);
        if (items == null) {
            items = passed(call, this::relative);
            passed.put(call, items);
        }
        return items;
    }

    private List<Code.Item> passed(OutsideCalls call, Function<Ref, Map<Summary.Through, Spot>> throughOf) {
        List<Code.Item> items = new ArrayList<>();
        List<Expr> arguments = call.site().arguments();
        PointsTo.defined(call.site().targets().stream())
                .forEach(callee -> throughOf.apply(callee).forEach((through, spot) -> {
                    if (through.parameter() < arguments.size()) {
                        Expr argument = arguments.get(through.parameter());
                        items.add(new Code.Item(
                                new Touch(through.write(), pointsTo.writable(pointsTo.of(argument)), through.members()),
                                spot,
                                argument));
                    }
                }));
        // What unknown code passes has escaped, and is charged to it already.
        PointsTo.defined(call.site().callbacks().stream())
                .forEach(callee -> throughOf
                        .apply(callee)
                        .forEach((through, spot) -> arguments.forEach(argument -> items.add(new Code.Item(
                                new Touch(through.write(), pointsTo.writable(pointsTo.of(argument)), through.members()),
                                spot,
                                argument)))));
        items.removeIf(item -> item.touch().objects().isEmpty());
        return items;
    }

    private Summary union(Set<Ref> functions) {
        Map<Touch, Spot> touches = new LinkedHashMap<>();
        Map<List<Object>, Order> effects = new LinkedHashMap<>();
        for (Ref function : functions) {
            absolute(function).forEach(touches::putIfAbsent);
            orders(function)
                    .forEach(order -> effects.putIfAbsent(
                            List.of(order.kind(), order.spot().name()), order));
        }
        return new Summary(Map.of(), touches, List.copyOf(effects.values()));
    }

    /** Members would multiply the accesses of a summary, and set little apart among many objects. */
    private static Touch blurred(Touch touch) {
        return touch.objects().size() > MOST_OBJECTS ? new Touch(touch.write(), touch.objects(), Members.ANY) : touch;
    }

    private List<Order> orders(Ref function) {
        return orders.computeIfAbsent(
                function,
                key -> actions(function)
                        .flatMap(action -> action.orders().stream())
                        .filter(order -> order.kind() != Order.Kind.STACK_ALLOCATION)
                        .toList());
    }

    private Map<Touch, Spot> absolute(Ref function) {
        return absolute.computeIfAbsent(function, key -> {
            Code code = code(function);
            Map<Touch, Spot> touches = new LinkedHashMap<>();
            items(function, this::relative)
                    .filter(item -> code.parameterBehind(item.address()) < 0 && !code.isInFrame(item.address()))
                    .forEach(item -> touches.putIfAbsent(blurred(item.touch()), item.spot()));
            return touches;
        });
    }

    /** Solves for all the functions that this one reaches and that are not solved yet. */
    private Map<Summary.Through, Spot> relative(Ref function) {
        if (!relative.containsKey(function)) {
            List<Ref> open = new ArrayList<>(reach(function));
            open.removeIf(relative::containsKey);
            Collections.reverse(open);
            open.forEach(member -> relative.put(member, new LinkedHashMap<>()));
            Set<Ref> unsolved = Set.copyOf(open);
            Set<Ref> work = new LinkedHashSet<>(open);
            while (!work.isEmpty()) {
                Ref next = work.iterator().next();
                work.remove(next);
                if (extend(next)) {
                    pointsTo.callers(next).stream()
                            .map(CallSite::function)
                            .filter(unsolved::contains)
                            .forEach(work::add);
                }
            }
        }
        return requireNonNull(relative.get(function));
    }

    private boolean extend(Ref function) {
        Code code = code(function);
        Map<Summary.Through, Spot> known = requireNonNull(relative.get(function));
        int before = known.size();
        for (Code.Item item : items(function, callee -> relative.getOrDefault(callee, Map.of()))
                .toList()) {
            int parameter = code.parameterBehind(item.address());
            if (parameter >= 0) {
                var through = new Summary.Through(
                        parameter, item.touch().write(), item.touch().members());
                known.putIfAbsent(
                        known.size() < MOST_THROUGH || known.containsKey(through)
                                ? through
                                : new Summary.Through(parameter, through.write(), Members.ANY),
                        item.spot());
            }
        }
        return known.size() > before;
    }

    private Stream<Code.Item> items(Ref function, Function<Ref, Map<Summary.Through, Spot>> throughOf) {
        return actions(function)
                .flatMap(action -> Stream.concat(
                        action.items().stream(),
                        action.calls().stream().flatMap(call -> passed(call, throughOf).stream())));
    }

    private Set<Ref> callees(Ref function) {
        return callees.computeIfAbsent(
                function,
                key -> actions(function)
                        .flatMap(action -> action.calls().stream())
                        .flatMap(Effects::entered)
                        .collect(Collectors.toCollection(LinkedHashSet::new)));
    }

    private Stream<Code.Action> actions(Ref function) {
        return code(function).actions(code(function).graph().blocks());
    }

    private List<Integer> sitesOf(Ref statement) {
        List<Site> sites = pointsTo.program().unit(statement).sites();
        return sitesByStatement
                .computeIfAbsent(
                        statement.unit(),
                        unit -> IntStream.range(0, sites.size())
                                .boxed()
                                .collect(Collectors.groupingBy(
                                        site -> sites.get(site).statement())))
                .getOrDefault(statement.index(), List.of());
    }
}
