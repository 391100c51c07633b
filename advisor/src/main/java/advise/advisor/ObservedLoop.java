package advise.advisor;

import advise.findings.Location;
import advise.flow.DefiniteAssignment;
import advise.flow.LoopGraph;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Place;
import advise.model.Region;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Dependence;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import advise.profile.Tally;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One loop: its code, what the runs saw of it, and the facts that several rules need. Its own code is what stands
 * within it in the source; its extent also holds all that it calls.
 */
final class ObservedLoop {
    private final ObservedFunction function;
    private final LoopGraph graph;
    private final Lazy<Invariants> invariants = new Lazy<>(() -> new Invariants(this));
    private final Lazy<Inductions> inductions = new Lazy<>(() -> new Inductions(this));
    private final Lazy<Optional<Counting>> counting = new Lazy<>(() -> Counting.of(this));
    private final Lazy<Groups> groups = new Lazy<>(() -> new Groups(this));
    private final Lazy<BitSet> alwaysAssigned = new Lazy<>(() -> assignment().byEveryIteration());
    private final Lazy<BitSet> liveAfter =
            new Lazy<>(() -> function().liveness().after(graph()));
    private final Lazy<Set<String>> namesInMemory = new Lazy<>(() -> graph().steps()
            .flatMap(Step::walk)
            .filter(Expr.AddressOf.class::isInstance)
            .map(address -> function().variable(((Expr.AddressOf) address).variable()))
            .filter(variable -> variable.storage() != Variable.Storage.TEMPORARY)
            .map(Variable::name)
            .collect(Collectors.toSet()));
    private final Lazy<Boolean> reentered = new Lazy<>(() -> calls().anyMatch(
                    call -> program().recursion().leadsBack(call, function().ref())));

    ObservedLoop(ObservedFunction function, LoopGraph graph) {
        this.function = function;
        this.graph = graph;
    }

    ObservedProgram program() {
        return function.program();
    }

    ObservedFunction function() {
        return function;
    }

    LoopGraph graph() {
        return graph;
    }

    Region.Loop model() {
        return graph.loop();
    }

    RegionProfile observed() {
        return program().profile().of(function.ref().sibling(graph.region()));
    }

    Location location() {
        return function.locate(model().place());
    }

    Invariants invariants() {
        return invariants.get();
    }

    Inductions inductions() {
        return inductions.get();
    }

    Optional<Counting> counting() {
        return counting.get();
    }

    Groups groups() {
        return groups.get();
    }

    /** Whether the expression is the index, which {@link CountRule} deals with. */
    boolean isIndex(Expr location) {
        return counting().filter(counted -> counted.index().equals(location)).isPresent();
    }

    boolean alwaysAssigns(int variable) {
        return alwaysAssigned.get().get(variable);
    }

    DefiniteAssignment assignment() {
        return new DefiniteAssignment(
                graph, inner -> function.loop(inner.region()).neverEmpty());
    }

    /** Whether every instance in the runs completed an iteration. */
    boolean neverEmpty() {
        Tally tally = observed().tally();
        return model().jumps().isEmpty() && tally.instances() > 0 && tally.emptyInstances() == 0;
    }

    /** Whether a variable outside memory may be read after the loop. */
    boolean liveAfter(int variable) {
        return liveAfter.get().get(variable);
    }

    /** Whether the loop's calls may lead back to its function, so that its own code also runs as a callee. */
    boolean reentered() {
        return reentered.get();
    }

    /** The variables in memory that the loop's own code names. */
    Set<String> namesInMemory() {
        return namesInMemory.get();
    }

    /** Whether one of the blocks that is not the loop's names a variable in memory. */
    boolean isMentionedOutside(int variable, Set<Integer> blocks) {
        return function.steps(blocks.stream()
                        .filter(block -> !graph.blocks().contains(block))
                        .toList())
                .flatMap(Step::walk)
                .anyMatch(new Expr.AddressOf(variable)::equals);
    }

    Stream<Ref> calls() {
        return graph.steps()
                .flatMap(Step::walk)
                .filter(Expr.Invoke.class::isInstance)
                .map(invoke -> function.ref().sibling(((Expr.Invoke) invoke).call()));
    }

    Stream<Instruction.Assign> assignments() {
        return function.stretches().assignments(graph.blocks());
    }

    /** Whether the site is in the loop's own code. */
    boolean owns(Ref site) {
        Unit unit = function.unit();
        return site.unit() == function.ref().unit()
                && unit.encloses(
                        graph.region(),
                        unit.statements()
                                .get(unit.sites().get(site.index()).statement())
                                .region());
    }

    /** The dependences that belong to this loop or to one within it. */
    Stream<Dependence> dependencesInNest() {
        return graph.blocks().stream()
                .map(block -> function.graph().block(block).region())
                .distinct()
                .flatMap(region -> program().profile().of(function.ref().sibling(region)).dependences().stream());
    }

    Set<Integer> blocksThatNeverRan() {
        return graph.blocks().stream().filter(block -> !function.ran(block)).collect(Collectors.toSet());
    }

    List<Integer> uncoveredLines() {
        return function.steps(blocksThatNeverRan())
                .map(step -> function.unit().statements().get(step.statement()).place())
                .filter(place -> place.file() == model().place().file())
                .map(Place::line)
                .distinct()
                .sorted()
                .toList();
    }
}
