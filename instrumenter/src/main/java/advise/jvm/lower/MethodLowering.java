package advise.jvm.lower;

import static advise.model.Unit.NONE;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import advise.jvm.bytecode.BasicBlock;
import advise.jvm.bytecode.ForEach;
import advise.jvm.bytecode.NaturalLoop;
import advise.library.JdkCalls;
import advise.model.Block;
import advise.model.Call;
import advise.model.Callee;
import advise.model.Place;
import advise.model.Region;
import advise.model.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Lowers one method, and enters it and its loops in the tables. */
final class MethodLowering {
    private static final int OPEN = 0;
    private static final int CLOSED = 1;
    private static final int LEAF = 2;
    private static final int QUIET = 4;

    private final Body body;
    private final Tables tables;
    private final Map<Node, Integer> counterOfNodes = new HashMap<>();
    private final Map<BasicBlock, Integer> counters = new LinkedHashMap<>();

    MethodLowering(ClassLowering owner, MethodNode method) {
        body = new Body(owner, method);
        tables = owner.tables;
    }

    LoweredClass.Routine lower() {
        int firstSite = tables.sites.size();
        int firstCall = tables.calls.size();
        List<ForEach> forEach = body.flow.loops().stream()
                .flatMap(loop -> ForEach.of(loop, body.locals).stream())
                .toList();
        var variables = new Variables(body, forEach);
        var calls = new Calls(body, forEach);
        List<Integer> parameters = variables.parameters();
        Set<Node> nodes = new LinkedHashSet<>(
                new Interpreter(body, variables, calls).run().values());
        var folding = new Folding(body, nodes);
        folding.fold();
        folding.restate(firstSite, firstCall);
        var graph = new Shaping(body, nodes);
        int entryCounter = defineFunction(parameters, graph);
        body.loops.forEach((loop, region) -> tables.regions.set(region, new LoopLowering(body, graph, loop).region()));
        Optional<LoweredClass.Settled> settled = Optional.of(body.method)
                .filter(method -> method.name.equals("<clinit>"))
                .map(method -> settled());
        boolean framed = !body.probes.isEmpty() || !body.loops.isEmpty() || settled.isPresent();
        if (framed) {
            describeRegions();
        }
        return new LoweredClass.Routine(
                body.method,
                body.flow,
                body.function,
                framed,
                body.loops,
                rows(),
                entryCounter,
                counters,
                body.flow.loops().stream()
                        .filter(graph::testsFirst)
                        .flatMap(loop -> graph.testCode(loop).stream())
                        .collect(Collectors.toSet()),
                body.probes,
                calls.superCall(),
                settled);
    }

    /** Returns the counter of its entry. */
    private int defineFunction(List<Integer> parameters, Shaping graph) {
        int entry = tables.counter(body.function);
        List<Block> blocks = graph.nodes.stream()
                .map(node -> new Block(
                        body.region(node.loops),
                        counterOf(node, entry, graph),
                        List.copyOf(node.instructions),
                        node.branch,
                        node.successors.stream().map(graph.indices()::get).toList()))
                .toList();
        var lines = body.flow.blocks().stream()
                .flatMap(block -> block.instructions.stream())
                .mapToInt(body::lineOf)
                .summaryStatistics();
        Source source = body.owner.source;
        String name = body.owner.nameOf(body.method);
        int first = body.lineOf(body.flow.blocks().get(0).first());
        tables.regions.set(
                body.function,
                new Region.Function(
                        name,
                        source.start(Math.min(lines.getMin(), source.declaration(first, name))),
                        source.end(lines.getMax()),
                        true,
                        parameters,
                        blocks));
        return entry;
    }

    /** A plain test of a loop is not worth an event. To say that a block ran when it did not is safe. */
    private int counterOf(Node node, int entry, Shaping graph) {
        if (node.countedBy != null) {
            return counterOfNodes.getOrDefault(node.countedBy, entry);
        }
        boolean plainTest = !node.loops.isEmpty()
                && graph.testsFirst(node.loops.get(0))
                && graph.header(node.loops.get(0)).equals(node)
                && node.instructions.isEmpty()
                && !Exprs.calls(requireNonNull(node.branch).value());
        if (node.origins.isEmpty() || plainTest || (node.origins.get(0).index == 0 && node.loops.isEmpty())) {
            return entry;
        }
        int counter = tables.counter(body.region(node.loops));
        counterOfNodes.put(node, counter);
        counters.put(node.origins.get(0), counter);
        return counter;
    }

    private Map<NaturalLoop, Rows> rows() {
        Map<NaturalLoop, Rows> rows = new LinkedHashMap<>();
        body.loops.forEach((loop, region) -> {
            if ((tables.shapes.get(region) & LEAF) != 0) {
                Rows.of(body, loop).ifPresent(found -> rows.put(loop, found));
            }
        });
        return rows;
    }

    private LoweredClass.Settled settled() {
        body.node = new Node(List.of());
        body.statement = NONE;
        ClassNode owner = body.owner.node;
        List<Probe.StaticField> fields = new ArrayList<>();
        for (FieldNode field : owner.fields) {
            if ((field.access & (ACC_STATIC | ACC_FINAL)) == ACC_STATIC) {
                String key = owner.name + "." + field.name;
                int variable = tables.staticField(key, field.name, body.place(), Exprs.type(field.desc));
                int site = body.site(Site.Kind.READ, field.name, variable, Site.Shape.WHOLE, false);
                fields.add(new Probe.StaticField(body.flow.blocks().get(0).first(), site, variable, key));
            }
        }
        return new LoweredClass.Settled(
                body.site(Site.Kind.READ, "(static data)", NONE, Site.Shape.INDIRECT, false), fields);
    }

    private void describeRegions() {
        describe(body.function, body.flow.blocks().get(0), body.loops.keySet(), false);
        body.loops.forEach((loop, region) -> describe(
                region,
                loop.header(),
                body.loops.keySet().stream()
                        .filter(inner -> !inner.equals(loop) && inner.nest().contains(loop))
                        .toList(),
                true));
        Call thrown = tables.calls.get(tables.throwCalls.get(body.function));
        int birth = tables.call(Callee.Kind.LIBRARY, JdkCalls.NEW, NONE, thrown.place(), thrown.statement());
        tables.births.addAll(Collections.nCopies(tables.sites.size() - tables.births.size(), birth));
    }

    private void describe(int region, BasicBlock first, Collection<NaturalLoop> inner, boolean isLoop) {
        boolean changes = holdsAny(region, inner, body.writing)
                || holdsAny(region, inner, body.allocating)
                || (!isLoop && body.method.name.equals("<clinit>"));
        int closed = (isLoop && inner.isEmpty() ? LEAF : CLOSED) | (changes ? 0 : QUIET);
        tables.shapes.set(region, holdsAny(region, inner, body.open) ? OPEN : closed);
        int statement = body.newStatement(body.lineOf(first.first()), region);
        Place place = requireNonNull(tables.regions.get(region)).place();
        tables.throwCalls.set(region, tables.call(Callee.Kind.LIBRARY, JdkCalls.THROW, NONE, place, statement));
    }

    private boolean holdsAny(int region, Collection<NaturalLoop> inner, Set<Integer> wanted) {
        return wanted.contains(region) || inner.stream().map(body.loops::get).anyMatch(wanted::contains);
    }
}
