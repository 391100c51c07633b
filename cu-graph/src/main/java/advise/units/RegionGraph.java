package advise.units;

import advise.flow.FunctionGraph;
import advise.flow.Liveness;
import advise.flow.LoopGraph;
import advise.model.Region;
import advise.model.Unit;
import advise.profile.Dependence;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pieces of a function or a loop, and the direct dependences between them. A piece depends on all from which a
 * path leads to it. The edges are found when they are first needed.
 */
public final class RegionGraph {
    private final Extents extents;
    private final Ref region;
    private final FunctionGraph function;
    private final Supplier<Liveness> liveness;
    private final Skeleton skeleton;
    private final List<Cutter.Draft> drafts;
    private final Owners owners;
    private final List<Piece> pieces;
    private final Map<Integer, List<SideEffect>> effects = new HashMap<>();
    private @Nullable List<Edge> edges;

    RegionGraph(
            Extents extents,
            SideEffects all,
            Ref region,
            FunctionGraph function,
            Supplier<Liveness> liveness,
            Skeleton skeleton) {
        this.extents = extents;
        this.region = region;
        this.function = function;
        this.liveness = liveness;
        this.skeleton = skeleton;
        drafts = new Cutter(extents, function, region, skeleton).drafts();
        owners = new Owners(extents, region, drafts);
        pieces = new Weights(extents, function, region, owners).weigh(drafts);
        owners.calls()
                .forEach((call, evaluating) ->
                        evaluating.forEach(draft -> addEffects(draft, all.ofCall(region.sibling(call)))));
        for (Cutter.Draft draft : drafts) {
            draft.sites.forEach(site -> addEffects(draft, all.ofSite(region.sibling(site))));
            if (draft.kind == Piece.Kind.LOOP) {
                addEffects(draft, all.ofRegion(region.sibling(draft.index)));
            }
        }
    }

    private void addEffects(Cutter.Draft draft, Stream<SideEffect> more) {
        more.forEach(effect ->
                effects.computeIfAbsent(draft.id, key -> new ArrayList<>()).add(effect));
    }

    public Ref region() {
        return region;
    }

    public FunctionGraph function() {
        return function;
    }

    public Unit unit() {
        return function.unit();
    }

    public RegionProfile observed() {
        return extents.profile().of(region);
    }

    public Optional<LoopGraph> loop() {
        return unit().regions().get(region.index()) instanceof Region.Loop
                ? Optional.of(function.loop(region.index()))
                : Optional.empty();
    }

    public List<Piece> pieces() {
        return pieces;
    }

    /** The sum over the pieces. Under recursion it exceeds the region's work, which counts nested instances once. */
    public double work() {
        return pieces.stream().mapToDouble(Piece::work).sum();
    }

    public List<SideEffect> effects(Piece piece) {
        return effects.getOrDefault(piece.id(), List.of());
    }

    public Optional<Output> queueableOutput() {
        return Output.of(extents, region);
    }

    /** Whether the piece does no more than keep or drop the result of the call before it. */
    public boolean endsCall(Piece piece) {
        Cutter.Draft draft = drafts.get(piece.id());
        return piece.kind() == Piece.Kind.STEP
                && draft.operands.size() == 1
                && draft.reads.isEmpty()
                && draft.sites.isEmpty()
                && draft.calls.isEmpty()
                && draft.weight == draft.writes.size()
                && (!draft.writes.isEmpty() || !decides(piece));
    }

    private boolean decides(Piece piece) {
        return leaves(piece)
                || (isLastOfBlock(piece) && function.block(piece.block()).branch() != null);
    }

    /** The regions that a call or an inner loop enters. */
    public List<Ref> entered(Piece piece) {
        return switch (piece.kind()) {
            case CALL -> extents.callees(region.sibling(piece.index()));
            case LOOP -> List.of(region.sibling(piece.index()));
            case HEAD, STEP -> List.of();
        };
    }

    public boolean recurs(Piece piece) {
        return entered(piece).stream().anyMatch(inner -> extents.leadsBack(inner, region));
    }

    /** Whether the region's code can be left at the piece, by a return or by a jump out of the loop. */
    public boolean leaves(Piece piece) {
        return isLastOfBlock(piece) && skeleton.successors(piece.block()).contains(Skeleton.OUTSIDE);
    }

    /** Whether the piece lies on the way out of the loop, so that no iteration follows one that runs it. */
    public boolean isOnWayOut(Piece piece) {
        return skeleton.mayEndIn(piece.block(), Skeleton.OUTSIDE) && !skeleton.mayEndIn(piece.block(), Skeleton.NEXT);
    }

    private boolean isLastOfBlock(Piece piece) {
        return piece.id() + 1 == pieces.size() || pieces.get(piece.id() + 1).block() != piece.block();
    }

    /** The call that the piece is, if its statement goes on after it. */
    public Optional<Integer> callOf(Piece piece) {
        return Optional.of(piece.kind() == Piece.Kind.CALL ? piece.index() : drafts.get(piece.id()).argument)
                .filter(call -> call != Unit.NONE);
    }

    /** Whether the piece leaves the region, or decides that a block without pieces does. */
    public boolean mayLeaveAfter(Piece piece) {
        return leaves(piece)
                || (isLastOfBlock(piece) && skeleton.exitDeciders().anyMatch(fork -> fork == piece.block()));
    }

    public boolean dominates(Piece earlier, Piece later) {
        return skeleton.commonDominator(earlier.block(), later.block()) == earlier.block();
    }

    /** Whether a variable outside memory may be read after the loop. */
    public boolean isLiveAfter(int variable) {
        return loop().filter(loop -> liveness.get().after(loop).get(variable)).isPresent();
    }

    /** Whether one call or iteration can run both. */
    public boolean mayFollow(Piece earlier, Piece later) {
        return skeleton.reaches(earlier.block(), later.block());
    }

    public boolean alwaysFollows(Piece earlier, Piece later) {
        return later.guards().isEmpty() && skeleton.alwaysReaches(earlier.block(), later.block());
    }

    /** Whether some call or iteration in the runs is known to have run both. */
    public boolean ranTogether(Piece earlier, Piece later) {
        if (earlier.runs() == 0 || later.runs() == 0 || !mayFollow(earlier, later)) {
            return false;
        }
        int above = skeleton.commonDominator(earlier.block(), later.block());
        boolean sameArm =
                earlier.statement() == later.statement() && earlier.guards().equals(later.guards());
        return sameArm
                || alwaysFollows(earlier, later)
                || (earlier.guards().isEmpty() && above == earlier.block())
                || wasSeenAfter(earlier, later)
                || (isCounted(earlier) && isCounted(later) && earlier.runs() + later.runs() > runsOf(above));
    }

    private boolean wasSeenAfter(Piece earlier, Piece later) {
        return earlier.kind() == Piece.Kind.CALL
                && later.kind() == Piece.Kind.CALL
                && extents.profile().call(region.sibling(later.index())).mayBeAfter(earlier.index())
                && owners.calls().keySet().stream()
                        .noneMatch(other -> other != earlier.index() && (other - earlier.index()) % Long.SIZE == 0);
    }

    private boolean isCounted(Piece piece) {
        return piece.kind() == Piece.Kind.LOOP
                || (piece.kind() == Piece.Kind.CALL
                        && extents.profile().call(region.sibling(piece.index())).instances() > 0);
    }

    private long runsOf(int vertex) {
        return skeleton.innerLoop(vertex)
                .map(inner -> extents.profile()
                        .of(region.sibling(inner.region()))
                        .tally()
                        .instances())
                .orElseGet(() -> extents.profile()
                        .count(region.sibling(function.block(vertex).counter())));
    }

    /** Whether every profiled dependence has its two ends in the graph. One in a signal handler has not. */
    public boolean isComplete() {
        return observed().dependences().stream()
                .allMatch(dependence -> !owners.of(dependence.fromPart(), dependence.from())
                                .isEmpty()
                        && !owners.of(dependence.toPart(), dependence.to()).isEmpty());
    }

    /** All edges but those of {@link #effects}, whose order depends on what is to overlap. */
    public List<Edge> edges() {
        if (edges == null) {
            List<Edge> all = new ArrayList<>();
            addControl(all);
            var scalars = new ScalarEdges(skeleton, pieces);
            all.addAll(loop().map(loop -> scalars.around(loop, liveness.get().after(loop)))
                    .orElse(scalars.within()));
            drafts.forEach(draft ->
                    draft.operands.forEach(call -> all.add(new Edge(call.id, draft.id, 0, new Edge.Result()))));
            observed().dependences().forEach(dependence -> addMemory(dependence, all));
            edges = Collections.unmodifiableList(all);
        }
        return edges;
    }

    private void addControl(List<Edge> all) {
        var control = new Edge.Control();
        Map<Integer, Integer> lastOfBlocks = new HashMap<>();
        pieces.forEach(piece -> lastOfBlocks.put(piece.block(), piece.id()));
        for (Piece piece : pieces.subList(1, pieces.size())) {
            all.add(new Edge(0, piece.id(), 0, control));
            skeleton.controllers(piece.block())
                    .forEach(fork -> all.add(new Edge(lastOfBlocks.getOrDefault(fork, 0), piece.id(), 0, control)));
        }
        if (loop().isPresent()) {
            skeleton.exitDeciders()
                    .forEach(fork -> all.add(new Edge(lastOfBlocks.getOrDefault(fork, 0), 0, 1, control)));
        }
    }

    private void addMemory(Dependence dependence, List<Edge> all) {
        var cause = new Edge.Memory(dependence);
        for (Cutter.Draft from : owners.of(dependence.fromPart(), dependence.from())) {
            for (Cutter.Draft to : owners.of(dependence.toPart(), dependence.to())) {
                if (dependence.carried() || from.id != to.id) {
                    all.add(new Edge(from.id, to.id, dependence.distance(), cause));
                }
            }
        }
    }
}
