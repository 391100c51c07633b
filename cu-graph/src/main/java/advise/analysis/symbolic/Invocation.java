package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.effects.Code;
import advise.analysis.effects.Effects;
import advise.analysis.effects.Order;
import advise.analysis.effects.OutsideCalls;
import advise.analysis.effects.Summary;
import advise.analysis.effects.Touch;
import advise.analysis.effects.Use;
import advise.analysis.pointers.CallSite;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.PointsTo;
import advise.analysis.pointers.Store;
import advise.analysis.pointers.StoreSet;
import advise.analysis.pointers.Target;
import advise.flow.Expressions;
import advise.library.Effect;
import advise.model.Annotation;
import advise.model.Callee;
import advise.model.Contract;
import advise.model.Expr;
import advise.model.Field;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Part;
import advise.profile.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call. The walk enters a callee that is the only one possible; the summaries stand for all others. */
final class Invocation {
    private static final int DEEPEST = 8;
    /** A callee that may lead to more functions than this is too general for its details to help. */
    private static final int WIDEST = 150;

    private final Evaluator caller;
    private final Walk walk;
    private final State state;
    private final Expr.Invoke invoke;
    private final Ref ref;
    private List<Value> arguments = List.of();
    /** The time of the last write that the result may depend on; negative once the call has any effect. */
    private int dependsOn;

    Invocation(Evaluator caller, Expr.Invoke invoke) {
        this.caller = caller;
        this.invoke = invoke;
        walk = caller.walk;
        state = caller.state;
        ref = caller.frame.code.ref().sibling(invoke.call());
    }

    Value run() {
        List<Value> operands = invoke.operands().stream().map(caller::value).toList();
        Optional<OutsideCalls> call = caller.frame.code.call(invoke.call());
        if (call.isEmpty()) {
            return caller.unknown(invoke);
        }
        arguments =
                operands.subList(operands.size() - call.get().site().arguments().size(), operands.size());
        Callee callee = walk.pointsTo.program().call(ref).callee();
        Part part = walk.part;
        boolean commutative = walk.commutative;
        if (caller.frame.isRoot() && walk.nest == null && callee.kind() != Callee.Kind.LIBRARY) {
            walk.part = new Part(Part.Kind.CALL, invoke.call());
        }
        Contract contract = caller.frame.code.unit().annotations().contracts().get(callee.name());
        walk.commutative |=
                contract != null && callee.kind() != Callee.Kind.INDIRECT && contract.has(Annotation.Kind.COMMUTATIVE);
        Value result = enterable(call.get().site()).map(this::enter).orElseGet(() -> summarize(call.get(), operands));
        walk.part = part;
        walk.commutative = commutative;
        return result;
    }

    private Optional<Code> enterable(CallSite site) {
        return PointsTo.defined(site.targets().stream())
                .findFirst()
                .filter(callee -> site.targets().size() == 1
                        && caller.frame.stack().count() <= DEEPEST
                        && caller.frame
                                .stack()
                                .noneMatch(frame -> frame.code.ref().equals(callee)))
                .filter(callee -> walk.shapes.effects().reach(callee).size() <= WIDEST)
                .map(walk.shapes.effects()::code)
                .filter(callee -> walk.hasTimeLeft() && (walk.recording || walk.shapes.isTiny(callee)));
    }

    private Value enter(Code callee) {
        var frame = new Frame(callee, caller.frame, walk.symbols.tick());
        State inside = state.copy();
        List<Integer> parameters = callee.graph().function().parameters();
        for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
            Variable parameter = frame.variable(parameters.get(i));
            if (parameter.type() == arguments.get(i).type() && parameter.inMemory()) {
                frame.arguments.put(parameters.get(i), arguments.get(i));
            } else if (parameter.type() == arguments.get(i).type()) {
                inside.values.put(frame.slot(parameters.get(i)), arguments.get(i));
            }
        }
        new RegionWalker(walk, frame, callee.ref().index()).run(inside);
        if (frame.returns.isEmpty()) {
            return caller.unknown(invoke);
        }
        List<Joins.Arm> results = frame.returns.stream()
                .flatMap(exit -> Stream.ofNullable(exit.value())
                        .filter(value -> value.type() == invoke.type())
                        .map(value -> new Joins.Arm(value, exit.state().facts)))
                .toList();
        State after =
                walk.joins.of(frame.returns.stream().map(Frame.Return::state).toList());
        after.values.keySet().removeIf(slot -> slot instanceof Slot.Local local && local.frame() == frame.born);
        after.entered = state.entered;
        state.become(after);
        return results.size() == frame.returns.size() ? walk.joins.value(results) : caller.unknown(invoke);
    }

    private Value summarize(OutsideCalls call, List<Value> operands) {
        walk.pointsTo
                .program()
                .statementAnnotation(ref)
                .ifPresent(
                        annotation -> kill(annotation, call.site().arguments().get(0)));
        call.uses().stream().filter(use -> !use.touch().write()).forEach(this::use);
        Effects.entered(call).map(walk.shapes.effects()::of).forEach(this::absolute);
        for (Code.Item item : walk.shapes.effects().passed(call)) {
            int argument = IntStream.range(0, arguments.size())
                    .filter(i -> call.site().arguments().get(i) == item.address())
                    .findFirst()
                    .orElseThrow();
            use(new Use(item.touch(), item.spot(), argument, Optional.empty()));
        }
        call.uses().stream().filter(use -> use.touch().write()).forEach(this::use);
        call.orders().forEach(this::order);
        if (allocates(call.site())) {
            Value block = caller.unknown(invoke);
            if (call.uses().stream().noneMatch(use -> use.touch().write() && use.argument() != Unit.NONE)) {
                walk.symbols.comesFrom(block, new Symbols.Source.Own(false));
            }
            return block;
        }
        // A traced callee may allocate, which is no effect but gives a new result each time.
        boolean repeatable = dependsOn >= 0
                && (Effects.entered(call).findAny().isEmpty() || invoke.type().isInteger());
        return repeatable
                ? walk.symbols.opaque(
                        invoke.type(),
                        call.site().targets(),
                        operands.stream().map(Value::poly).toList(),
                        dependsOn,
                        () -> walk.pointsTo.of(invoke))
                : caller.unknown(invoke);
    }

    private boolean allocates(CallSite site) {
        return invoke.type() == Type.POINTER
                && site.targets().stream()
                        .allMatch(target -> target instanceof Target.Contracted contracted
                                ? contracted.contract().has(Annotation.Kind.CONSTRUCTOR)
                                : target instanceof Target.Modelled modelled
                                        && !modelled.row().effects().contains(Effect.Flag.IO)
                                        && modelled.row().effects().stream()
                                                .anyMatch(effect -> effect instanceof Effect.Allocate
                                                        || effect instanceof Effect.AllocateOnStack
                                                        || effect instanceof Effect.Move));
    }

    private void kill(Annotation annotation, Expr pointer) {
        Poly address = arguments.get(0).poly();
        StoreSet objects = walk.symbols.narrow(walk.pointsTo.of(pointer), address);
        state.written = state.written.with(
                annotation.kind() == Annotation.Kind.SCRATCH
                        ? new Section.Whole(
                                null,
                                walk.pointsTo
                                        .reach(objects)
                                        .within(walk.pointsTo.matching(Store.Heap.class::isInstance)),
                                Members.ANY,
                                true,
                                false)
                        : new Section.Whole(
                                walk.symbols.base(address).orElse(null),
                                objects,
                                Members.of(Expressions.unconverted(pointer)),
                                false,
                                true));
    }

    private void use(Use use) {
        Value pointer = use.argument() == Unit.NONE ? null : arguments.get(use.argument());
        Touch touch = pointer == null
                ? use.touch()
                : use.touch().on(walk.symbols.narrow(use.touch().objects(), pointer.poly()));
        Use.Extent extent = use.extent().orElse(null);
        if (pointer == null) {
            walk.record(touch, use.spot(), null, Poly.ONE, List.of(), state);
        } else if (extent instanceof Use.Exactly exactly) {
            Poly size = exactly.arguments().stream()
                    .map(index -> walk.integers.index(arguments.get(index), state.facts))
                    .reduce(Poly.of(exactly.factor()), Poly::times);
            walk.record(touch, use.spot(), Value.of(Type.POINTER, pointer.poly()), size, List.of(), state);
            if (touch.write()
                    && caller.frame
                                    .code
                                    .call(invoke.call())
                                    .orElseThrow()
                                    .site()
                                    .targets()
                                    .size()
                            == 1) {
                walk.filled(pointer.poly(), size, state);
            }
        } else {
            Poly offset = extent instanceof Use.Onwards || extent instanceof Use.Text
                    ? Poly.ZERO
                    : Poly.of(walk.symbols.fresh(Type.I64));
            Poly size = Poly.of(walk.symbols.fresh(Type.U64));
            List<Fact> bounds = extent instanceof Use.Text
                    ? room(use.argument()).map(room -> Fact.atMost(size, room)).stream()
                            .toList()
                    : List.of();
            walk.record(touch, use.spot(), Value.of(Type.POINTER, pointer.poly().plus(offset)), size, bounds, state);
            if (extent instanceof Use.Whole) {
                overwrite(use.argument(), touch.objects());
            }
        }
        note(
                touch.write() ? new Writes.Batch(touch.objects(), List.of(touch)) : null,
                touch.write() ? StoreSet.EMPTY : touch.objects());
    }

    /** Through a pointer into the midst of an object, KILLS speaks only of that member or element. */
    private void overwrite(int argument, StoreSet objects) {
        Poly address = arguments.get(argument).poly();
        Expr start = written(argument);
        Members members = Members.of(start);
        while (start instanceof Expr.Member member) {
            start = member.base();
        }
        boolean whole = !(start instanceof Expr.Element)
                && (!members.path().isEmpty() || address.expanded().symbol().isPresent());
        if (whole) {
            state.written = state.written.with(
                    new Section.Whole(walk.symbols.base(address).orElse(null), objects, members, false, false));
        }
    }

    private Expr written(int argument) {
        return Expressions.unconverted(invoke.operands().get(invoke.operands().size() - arguments.size() + argument));
    }

    /** The length of the row of characters, or of the member, that an argument is. */
    private Optional<Poly> room(int argument) {
        Expr array = written(argument);
        if (array instanceof Expr.Member member
                && member.field().array()
                && member.field().bytes() > 0) {
            Field.Measures measures = member.field().measures();
            return Optional.of(
                    measures == null
                            ? Poly.of(member.field().bytes())
                            : caller.memory().number(measures.bytes()));
        }
        return array instanceof Expr.Element row
                        && row.stride().unit() == 1
                        && row.stride().lengths().size() == 1
                ? Optional.of(
                        walk.integers.index(caller.value(row.stride().lengths().get(0)), state.facts))
                : Optional.empty();
    }

    private void absolute(Summary summary) {
        if (walk.recording) {
            List<Section> kills = state.written.items().stream()
                    .filter(Section.Whole.class::isInstance)
                    .toList();
            if (walk.summarized.add(List.of(
                    walk.shapes.writesOf(summary), walk.part, walk.statement, walk.commutative, kills, state.facts))) {
                walk.steps += summary.touches().size() / 8;
                summary.touches().forEach((touch, spot) -> walk.record(touch, spot, null, Poly.ONE, List.of(), state));
            }
        }
        summary.orders().forEach(this::order);
        Shapes.Footprint footprint = walk.shapes.writesOf(summary);
        note(footprint.writes().objects().isEmpty() ? null : footprint.writes(), footprint.reads());
    }

    private void note(Writes.@Nullable Batch written, StoreSet read) {
        if (written != null) {
            walk.writes.add(written, state);
            dependsOn = -1;
        } else if (dependsOn >= 0) {
            dependsOn = Math.max(dependsOn, walk.writes.last(new Touch(false, read, Members.ANY)));
        }
    }

    private void order(Order order) {
        if (order.kind() != Order.Kind.STACK_ALLOCATION || caller.frame.isRoot()) {
            walk.record(order, state);
        }
        dependsOn = order.kind() == Order.Kind.SETS_ERRNO ? dependsOn : -1;
    }
}
