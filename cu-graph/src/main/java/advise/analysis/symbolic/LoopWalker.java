package advise.analysis.symbolic;

import static java.util.Objects.requireNonNull;

import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.analysis.pointers.StoreSet;
import advise.flow.LoopGraph;
import advise.model.Expr;
import advise.model.Unit;
import advise.profile.Part;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes a state through a whole loop: probes it, walks one iteration of any number, and sums the iterations up. */
final class LoopWalker {
    private final Walk walk;
    private final Frame frame;
    private final int region;
    private final State before;
    private final LoopGraph graph;
    private final RegionShape shape;
    private final Evaluator outside;
    private final boolean isTarget;
    private final Map<Slot, Value> starts = new LinkedHashMap<>();
    private final Map<Slot, Supplier<Value>> unknowns = new HashMap<>();

    LoopWalker(Walk walk, Frame frame, int region, State before) {
        this.walk = walk;
        this.frame = frame;
        this.region = region;
        this.before = before;
        graph = frame.code.graph().loop(region);
        shape = walk.shapes.of(frame.code, region);
        outside = new Evaluator(walk, frame, before, shape.entry()).at(shape.firstStatement());
        isTarget = frame.isRoot() && !walk.probing && region == walk.region.index();
    }

    /** Names the values that the loop of the walk starts from. */
    static void nameValues(Walk walk, Frame frame, State state) {
        var evaluator = new Evaluator(walk, frame, state, 0);
        walk.shapes.of(frame.code, walk.region.index()).scalars().forEach(evaluator::scalar);
        walk.names.give(walk, frame, state);
    }

    List<RegionWalker.Exit> run() {
        boolean leadsToTarget =
                frame.isRoot() && !walk.probing && frame.code.unit().encloses(region, walk.region.index());
        walk.arrived |= isTarget;
        if (!walk.arrived && !leadsToTarget) {
            return skip();
        }
        if (isTarget && !walk.names.areGiven()) {
            nameValues(walk, frame, before);
        }
        walk.quietly(this::findStarts);
        int born = walk.symbols.tick();
        frame.entries.put(region, born);
        int returns = frame.returns.size();
        var probe = new Probe(
                walk,
                new RegionWalker(walk, frame, region),
                born,
                header(),
                shape.isRegular() ? starts : Map.of(),
                this::unknown);
        Optional<Poly> trips =
                shape.onlyExit() == Unit.NONE || frame.returns.size() > returns ? Optional.empty() : probe.count();
        RegionWalker pass = probe.pass;
        List<Section> filled = List.of();
        if (walk.recording || leadsToTarget) {
            frame.returns.subList(returns, frame.returns.size()).clear();
            var nest = new Nest(walk.nest, born, walk.symbols.counter(), trips.orElse(null), before.facts);
            pass = iterate(probe, nest);
            filled = trips.stream()
                    .flatMap(count -> nest.sections().stream()
                            .<Section>map(bytes -> bytes.over(nest.counter(), count.expanded())))
                    .toList();
        }
        walk.writes.add(shape.writes(), new State());
        if (trips.isEmpty()) {
            return pass.exits;
        }
        State after = probe.pass.exits.get(0).state();
        probe.finish(after);
        after.facts = before.facts;
        after.written = before.written.withAll(filled);
        return probe.pass.exits;
    }

    /** Forgets all that the loop may change. */
    private List<RegionWalker.Exit> skip() {
        State after = header();
        graph.assigned().forEach(variable -> after.values.remove(frame.slot(variable)));
        return shape.continuations().stream()
                .map(block -> new RegionWalker.Exit(block, after.copy()))
                .toList();
    }

    private RegionWalker iterate(Probe probe, Nest nest) {
        State state = header().assuming(probe.limit(nest.counter(), false));
        probe.enter(state, nest.counter(), this::unknown);
        Nest outer = walk.nest;
        if (isTarget) {
            walk.recording = true;
            walk.steps = 0;
            state.written = new Chain<>();
            state.entered = new Chain<>();
        } else if (walk.recording) {
            walk.part = frame.isRoot() && outer == null ? new Part(Part.Kind.LOOP, region) : walk.part;
            walk.nest = nest;
            if (frame.isRoot()) {
                walk.innerLoops.put(region, nest);
            }
        }
        Chain<Section> earlier = state.written;
        var pass = new RegionWalker(walk, frame, region);
        nest.trips().ifPresent(count -> pass.counted(count, probe.limit(nest.counter(), true)));
        if (shape.onlyExit() == Unit.NONE) {
            state.entered = null;
        }
        pass.run(state);
        walk.nest = outer;
        if (!pass.latches.isEmpty()) {
            nest.completes(walk.joins.of(pass.latches).written.since(earlier));
        }
        if (isTarget) {
            walk.iteration = describe(probe, nest, pass);
        }
        return pass;
    }

    private Trace.Iteration describe(Probe probe, Nest nest, RegionWalker pass) {
        Predicate<Symbol> loose = symbol -> nest.varies(symbol) && !symbol.equals(nest.counter());
        boolean counted = !pass.tests.isEmpty()
                && pass.tests.stream()
                        .flatMap(test -> test.gaps().stream())
                        .map(Poly::expanded)
                        .allMatch(gap -> gap.slope(nest.counter()).isPresent() && !gap.mentions(loose));
        return new Trace.Iteration(
                nest,
                counted,
                probe.linear().stream()
                        .flatMap(
                                slot -> slot instanceof Slot.Local local ? Stream.of(local.variable()) : Stream.empty())
                        .collect(Collectors.toSet()),
                probe.linear().stream()
                        .flatMap(slot -> slot instanceof Slot.Cell cell ? Stream.of(cell.address()) : Stream.empty())
                        .collect(Collectors.toSet()));
    }

    /** Reads, before the loop, all that it will change; and all that it only reads, so that those count as older. */
    private Map<Slot, Value> findStarts() {
        for (int variable : shape.scalars()) {
            Value value = outside.scalar(variable);
            if (graph.assigns(variable)) {
                start(frame.slot(variable), value, () -> outside.anyValueOf(variable));
            }
        }
        for (Expr.Memory store : shape.fixedStores()) {
            if (outside.memory().isKept(store)) {
                Slot.Cell cell = outside.memory().cell(store);
                Supplier<StoreSet> held = () ->
                        walk.pointsTo.held(cell.touch().objects(), cell.touch().members());
                start(cell, outside.memory().load(store), () -> walk.symbols.unknown(store.type(), held));
            }
        }
        return starts;
    }

    private void start(Slot slot, Value value, Supplier<Value> unknown) {
        starts.put(slot, new Value(value.type(), walk.integers.exact(value, before.facts), value.path()));
        unknowns.put(slot, unknown);
    }

    private Value unknown(Slot slot) {
        return requireNonNull(unknowns.get(slot)).get();
    }

    private State header() {
        State state = before.copy();
        walk.writes.add(shape.writes(), state);
        return state;
    }
}
