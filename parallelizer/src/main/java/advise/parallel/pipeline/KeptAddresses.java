package advise.parallel.pipeline;

import advise.analysis.StaticProgram;
import advise.analysis.dependence.Dependences;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.PointsTo;
import advise.analysis.pointers.Store;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Reference;
import advise.findings.Advice;
import advise.findings.Staging;
import advise.findings.VariableRole;
import advise.flow.FunctionGraph;
import advise.flow.Liveness;
import advise.flow.LoopGraph;
import advise.flow.Step;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Site;
import advise.model.Type;
import advise.model.Unit;
import advise.parallel.Declined;
import advise.parallel.Permission;
import advise.parallel.draft.LoopCode;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Ref;
import advise.profile.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Each worker has its own of some data. A pointer into that means nothing to another worker, or to the code around the
 * loop, so none may enter or leave an iteration.
 */
final class KeptAddresses {
    private static final Set<Type> POINTERS = Set.of(Type.POINTER, Type.RECORD, Type.ARRAY);

    private final LoopCode loop;
    private final Advice advice;
    private final StaticProgram statics;
    private final PointsTo pointsTo;
    private final LoopGraph graph;

    /** The variables of {@code getline}, which are meant to hold its buffer. */
    private final StoreSet lines;

    private final StoreSet own;

    /** The sites that read or write pointers. Numbers and text often seem to hold addresses, and hardly ever do. */
    private final Set<Ref> pointerSites;

    KeptAddresses(Staging staging, LoopCode loop) {
        this.loop = loop;
        advice = staging.advice();
        statics = loop.context().statics().get();
        pointsTo = statics.pointsTo();
        Unit unit = pointsTo.program().unit(loop.region());
        graph = new FunctionGraph(unit, unit.functionOf(loop.region().index()))
                .loop(loop.region().index());
        lines = named(staging.variables().stream()
                .filter(owned -> owned.flow() == Staging.Flow.LINE)
                .map(Staging.Owned::name));
        own = named(Stream.concat(
                        staging.variables().stream().map(Staging.Owned::name),
                        advice.clauses().stream().map(VariableRole::name)))
                .plus(pointsTo.writable(pointsTo.held(lines, Members.ANY)));
        pointerSites = loop.reach().regions().stream()
                .flatMap(region -> loop.reach()
                        .blocks(region)
                        .flatMap(KeptAddresses::expressions)
                        .flatMap(part -> part instanceof Expr.Memory memory && POINTERS.contains(memory.type())
                                ? Stream.of(region.sibling(memory.site()))
                                : Stream.empty()))
                .collect(Collectors.toSet());
    }

    private static Stream<Expr> expressions(Block block) {
        return Stream.concat(
                Step.of(block).stream().flatMap(Step::walk),
                block.instructions().stream()
                        .flatMap(one -> one instanceof Instruction.Assign assign
                                ? Stream.of(assign.target())
                                : Stream.empty()));
    }

    /** No option unlocks these. */
    void requireNoneKnown() {
        inScalar().or(this::inRuns).ifPresent(pointer -> {
            throw new Declined(reason(pointer, "points"), "Keep an index, or a copy of what it points to.");
        });
    }

    /** For a loop that is proven, unless the user vouches for it. */
    void requireNonePossible() {
        if (!loop.context().options().trustProfile()) {
            inMemory(statics.dependences(loop.region()).orElseThrow()).ifPresent(pointer -> {
                throw new Declined(reason(pointer, "might point"), Permission.TRUST);
            });
        }
    }

    private static String reason(String pointer, String verb) {
        return pointer + " outlives an iteration, and " + verb + " into data of which each thread needs its own";
    }

    /** Pointers to the advice's copies are moved to them, but only before the loop. */
    private Optional<String> inScalar() {
        StoreSet all = own.plus(objects(advice.copies().stream().flatMap(copy -> copy.accesses().stream())));
        var liveness = new Liveness(graph.function());
        return liveness.meet(liveness.atStart(graph.loop().header()), liveness.after(graph)).stream()
                .mapToObj(loop.region()::sibling)
                .filter(variable ->
                        POINTERS.contains(pointsTo.program().variable(variable).type()))
                .filter(variable -> graph.assigns(variable.index())
                        ? pointsTo.ofScalar(variable).meets(all)
                        : isOldAlias(pointsTo.ofScalar(variable)))
                .map(variable -> pointsTo.program().variable(variable).name())
                .findFirst();
    }

    private Optional<String> inRuns() {
        Map<Access, Usage> accesses = loop.observed().accesses();
        StoreSet written =
                objects(accesses.keySet().stream().filter(access -> site(access).kind() != Site.Kind.READ));
        return accesses.entrySet().stream()
                .filter(entry -> entry.getValue().exposed() || entry.getValue().liveOut() != Usage.LiveOut.NONE)
                .map(Map.Entry::getKey)
                .filter(access -> pointerSites.contains(access.site()))
                .filter(access -> statics.touches(access.site())
                        .anyMatch(touch -> leadsToOwn(touch.on(pointsTo.objectsOf(access.data())), written)))
                .map(access -> site(access).name())
                .findFirst();
    }

    private Optional<String> inMemory(Dependences tests) {
        List<Reference> accesses = tests.trace().references();
        StoreSet written = StoreSet.union(accesses.stream()
                .filter(Reference::writes)
                .map(write -> write.touch().objects()));
        return accesses.stream()
                .filter(access -> pointerSites.contains(
                        access.spot().function().sibling(access.spot().site())))
                .filter(access -> leadsToOwn(access.touch(), written) && tests.outlivesIteration(access))
                .filter(access -> access.writes()
                        ? statics.laterUses()
                                .from(tests.trace().code(), graph.continuations(), access.touch())
                                .read()
                                .isPresent()
                        : leadsToOwn(access.touch().on(tests.exposed(access)), written))
                .map(access -> access.spot().name())
                .findFirst();
    }

    private boolean leadsToOwn(Touch holder, StoreSet written) {
        StoreSet objects = holder.objects().minus(lines);
        return pointsTo.held(objects.within(written), holder.members()).meets(own)
                || isOldAlias(pointsTo.held(objects, holder.members()));
    }

    /** Whatever has escaped seems to point to all else that has, as {@code stdout} does. */
    private boolean isOldAlias(StoreSet targets) {
        return targets.meets(own.minus(pointsTo.escaped()));
    }

    private Site site(Access access) {
        return pointsTo.program().site(access.site());
    }

    private StoreSet objects(Stream<Access> accesses) {
        return StoreSet.union(accesses.map(Access::data)
                .filter(data -> !(data instanceof Data.Foreign))
                .map(pointsTo::objectsOf));
    }

    private StoreSet named(Stream<String> names) {
        List<String> wanted = names.toList();
        return pointsTo.matching(store -> store instanceof Store.Named named && isAmong(named.variable(), wanted));
    }

    private boolean isAmong(Ref variable, List<String> names) {
        return names.contains(pointsTo.program().variable(variable).name())
                && loop.scope().lookup(variable, loop.context().project()).isPresent();
    }
}
