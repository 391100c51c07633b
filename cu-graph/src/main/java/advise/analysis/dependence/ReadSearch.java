package advise.analysis.dependence;

import advise.analysis.algebra.Symbol;
import advise.analysis.effects.Code;
import advise.analysis.effects.Effects;
import advise.analysis.effects.OutsideCalls;
import advise.analysis.effects.Spot;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.CallSite;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.PointsTo;
import advise.analysis.pointers.Store;
import advise.analysis.pointers.Target;
import advise.flow.CallGraph;
import advise.flow.Expressions;
import advise.flow.LoopGraph;
import advise.library.Effect;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Region;
import advise.model.Type;
import advise.model.Unit;
import advise.profile.Ref;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows the flow of control forwards, into callees and back to all callers, until the data is read or wholly
 * overwritten. A loop or a callee that writes whatever it reads of the data is passed over.
 */
final class ReadSearch {
    /** Only so many loops and callees are traced in one search. */
    private static final int MOST_TRACES = 24;

    /** {@code returns} tells whether the function was running at the start, so that its callers come next. */
    private record Point(Ref function, int block, int step, boolean returns) {}

    private final LaterUses uses;
    private final Effects effects;
    private final PointsTo pointsTo;
    private final Touch data;
    private final Optional<Ref> variable;
    /** Whether it is a variable that only its own call of its function can get at. */
    private final boolean confined;

    private final boolean single;
    private final Set<Point> seen = new HashSet<>();
    private final Deque<Point> work = new ArrayDeque<>();
    private final List<Symbol.Macro> premises = new ArrayList<>();
    private int traces;
    private boolean watchesErrno;

    ReadSearch(Whole whole, LaterUses uses, Touch data) {

        this.uses = uses;
        this.data = data;
        effects = whole.effects();
        pointsTo = effects.pointsTo();
        List<Optional<Ref>> variables = pointsTo.stores(data.objects())
                .map(store ->
                        store instanceof Store.Named named ? Optional.of(named.variable()) : Optional.<Ref>empty())
                .distinct()
                .toList();
        variable = variables.size() == 1 ? variables.get(0) : Optional.empty();
        confined = variable.map(pointsTo.program()::variable)
                .filter(found -> CallGraph.automatic(found) && !found.addressTaken())
                .isPresent();
        single = confined || whole.isSingle(data.objects());
    }

    LaterUses.Outcome from(Code code, Collection<Integer> blocks) {
        watchesErrno = isErrno() && isSetAround(code.ref(), new HashSet<>());
        blocks.forEach(block -> visit(new Point(code.ref(), block, 0, true)));
        Optional<Spot> read = unseenReader(code, blocks);
        while (read.isEmpty() && !work.isEmpty()) {
            read = follow(work.remove());
        }
        return new LaterUses.Outcome(read, premises);
    }

    /** Handlers and other threads may run at any time, and a jump may go back to anywhere. */
    private Optional<Spot> unseenReader(Code code, Collection<Integer> blocks) {
        var here = new Spot(
                code.ref(),
                blocks.stream().findFirst().orElse(0),
                code.graph().function().end(),
                "",
                Unit.NONE);
        if (data.objects().meets(pointsTo.escaped())) {
            return Optional.of(here);
        }
        if (!confined) {
            pointsTo.exposedFunctions().stream()
                    .filter(this::mayRead)
                    .forEach(function -> visit(new Point(function, 0, 0, false)));
        }
        Stream<Ref> resumable = confined ? Stream.of(code.ref()) : pointsTo.functions().stream();
        resumable
                .flatMap(function -> pointsTo.callsWithin(function).stream())
                .filter(CallSite::returnsTwice)
                .forEach(this::resumeAfter);
        return Optional.empty();
    }

    private Optional<Spot> follow(Point point) {
        Code code = effects.code(point.function());
        Block block = code.graph().block(point.block());
        if (point.step() == 0 && passOverLoop(code, point)) {
            return Optional.empty();
        }
        List<Code.Action> actions = code.actions(point.block());
        for (Code.Action action : actions.subList(Math.min(point.step(), actions.size()), actions.size())) {
            Optional<Spot> read = reads(action);
            if (read.isPresent() || kills(code, action)) {
                return read;
            }
        }
        block.successors().forEach(next -> visit(new Point(point.function(), next, 0, point.returns())));
        if (point.returns()
                && block.instructions().stream().anyMatch(Instruction.Return.class::isInstance)
                && !endsWith(code)) {
            pointsTo.callers(point.function()).forEach(this::resumeAfter);
            if (pointsTo.exposedFunctions().contains(point.function())) {
                pointsTo.functions().stream()
                        .flatMap(function -> pointsTo.callsWithin(function).stream())
                        .filter(site -> site.targets().stream()
                                .anyMatch(target ->
                                        target instanceof Target.Unknown || target instanceof Target.Contracted))
                        .forEach(this::resumeAfter);
            }
        }
        return Optional.empty();
    }

    private boolean passOverLoop(Code code, Point point) {
        int region = code.graph().block(point.block()).region();
        if (!(code.unit().regions().get(region) instanceof Region.Loop model)
                || model.header() != point.block()
                || model.hasSideEntry()) {
            return false;
        }
        LoopGraph loop = code.graph().loop(region);
        boolean leavesFunction = model.jumps().stream().anyMatch(jump -> jump.kind() == Region.Jump.Kind.RETURN);
        Set<Touch> touches = effects.touches(code.actions(loop.blocks()));
        if (leavesFunction
                || Stream.of(true, false)
                        .anyMatch(write ->
                                touches.stream().noneMatch(touch -> touch.write() == write && touch.meets(data)))
                || !feedsItself(code.ref().sibling(region), code)) {
            return false;
        }
        loop.continuations().forEach(next -> visit(new Point(point.function(), next, 0, point.returns())));
        return true;
    }

    private boolean feedsItself(Ref region, Code code) {
        if (++traces > MOST_TRACES) {
            return false;
        }
        LaterUses.Outcome outcome = uses.exposure(
                region, data, new Spot(code.ref(), 0, code.graph().function().place(), "", Unit.NONE));
        premises.addAll(outcome.read().isEmpty() ? outcome.premises() : List.of());
        return outcome.read().isEmpty();
    }

    private Optional<Spot> reads(Code.Action action) {
        for (OutsideCalls call : confined ? List.<OutsideCalls>of() : action.calls()) {
            boolean passes = effects.passed(call).stream().anyMatch(item -> isRead(item.touch()));
            Effects.entered(call)
                    .filter(callee -> (passes || mayRead(callee)) && !seen.contains(new Point(callee, 0, 0, false)))
                    .filter(callee -> !feedsItself(callee, effects.code(callee)))
                    .forEach(callee -> visit(new Point(callee, 0, 0, false)));
        }
        return action.items().stream()
                .filter(item -> isRead(item.touch()))
                .map(Code.Item::spot)
                .findFirst();
    }

    private boolean mayRead(Ref function) {
        return effects.of(function).touches().keySet().stream().anyMatch(this::isRead);
    }

    private boolean isRead(Touch touch) {
        return !touch.write() && touch.meets(data);
    }

    private boolean kills(Code code, Code.Action action) {
        int assigned = action.step().assigns();
        boolean whollyAssigned = assigned != Unit.NONE
                && variable.equals(Optional.of(pointsTo.canonical(code.ref().sibling(assigned))))
                && (action.step().evaluates().isEmpty()
                        || code.unit().variables().get(assigned).type() != Type.ARRAY);
        if (isErrno()) {
            return action.items().stream().anyMatch(item -> item.touch().meets(data))
                    || (!watchesErrno && action.calls().stream().anyMatch(ReadSearch::reportsInErrno));
        }
        return single
                && (whollyAssigned
                        || (isPlainCall(action) && action.calls().stream().anyMatch(this::ends)));
    }

    private static boolean isPlainCall(Code.Action action) {
        return action.step().evaluates().size() == 1
                && action.step().evaluates().get(0) instanceof Expr.Invoke
                && action.calls().size() == 1;
    }

    /** Whether the call is a KILL of the data. */
    private boolean ends(OutsideCalls call) {
        return pointsTo.program().statementAnnotation(call.site().call()).isPresent()
                && pointsTo.of(call.site().arguments().get(0)).equals(data.objects())
                && data.members()
                        .path()
                        .containsAll(Members.of(Expressions.unconverted(
                                        call.site().arguments().get(0)))
                                .path());
    }

    private boolean isErrno() {
        return pointsTo.stores(data.objects()).allMatch(Store.Outside.ERRNO::equals);
    }

    /** Code that clears {@code errno} may do so to learn later whether any call in between has failed. */
    private boolean isSetAround(Ref function, Set<Ref> visited) {
        if (!visited.add(function)) {
            return false;
        }
        Code code = effects.code(function);
        return code.actions(code.graph().blocks())
                        .flatMap(action -> action.items().stream())
                        .anyMatch(item ->
                                item.touch().write() && item.touch().objects().equals(data.objects()))
                || pointsTo.callers(function).stream().anyMatch(site -> isSetAround(site.function(), visited));
    }

    /** Otherwise a program reads {@code errno} to learn why such a call failed, and then it holds that call's value. */
    private static boolean reportsInErrno(OutsideCalls call) {
        return call.site().targets().stream()
                .allMatch(target -> target instanceof Target.Modelled modelled
                        && !modelled.row().name().matches(".*(printf|puts|putc).*")
                        && modelled.row().effects().stream()
                                .anyMatch(effect -> effect == Effect.Flag.IO
                                        || effect instanceof Effect.Allocate
                                        || effect instanceof Effect.Move));
    }

    /** Whether the data is in the function's frame, and no other call of the function is waiting. */
    private boolean endsWith(Code code) {
        return variable.filter(found -> found.unit() == code.ref().unit())
                .map(pointsTo.program()::variable)
                .filter(found -> CallGraph.automatic(found)
                        && code.unit().encloses(code.ref().index(), found.region()))
                .filter(found -> confined || !effects.isRecursive(code.ref()))
                .isPresent();
    }

    /** The rest of the call's step comes too, unless the call is all of it. */
    private void resumeAfter(CallSite site) {
        Code caller = effects.code(site.function());
        for (int block : caller.graph().blocks()) {
            List<Code.Action> actions = caller.actions(block);
            for (int step = 0; step < actions.size(); step++) {
                Code.Action action = actions.get(step);
                if (action.calls().stream().anyMatch(call -> call.site().call().equals(site.call()))) {
                    boolean alone = action.calls().size() == 1
                            && site.callbacks().isEmpty()
                            && action.items().stream().noneMatch(item -> isRead(item.touch()));
                    visit(new Point(site.function(), block, alone ? step + 1 : step, true));
                }
            }
        }
    }

    private void visit(Point point) {
        if (seen.add(point)) {
            work.add(point);
        }
    }
}
