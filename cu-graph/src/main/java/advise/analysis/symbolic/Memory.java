package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.effects.Order;
import advise.analysis.effects.Spot;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.PointsTo;
import advise.analysis.pointers.StoreSet;
import advise.flow.CallGraph;
import advise.model.Expr;
import advise.model.Field;
import advise.model.Stride;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Addresses, loads and stores. */
record Memory(Evaluator evaluator) {
    /** An access whose address is evaluated. The bounds are those of the arrays that it subscripts. */
    private record Located(Expr.Memory access, Value address, Touch touch, List<Fact> bounds) {
        Slot.Cell cell() {
            return new Slot.Cell(address.poly().expanded(), access.type(), touch);
        }
    }

    /** @param bounds takes what must hold if the address is accessed */
    Value address(Expr expr, @Nullable List<Fact> bounds) {
        List<Fact> inner = Members.staysWithin(expr) ? bounds : null;
        if (expr instanceof Expr.AddressOf address) {
            return variable(address);
        } else if (expr instanceof Expr.Member member) {
            Value base = address(member.base(), inner);
            Path path = base.path() == null || member.name().startsWith("__")
                    ? null
                    : new Path.Member(
                            base.path().target(), member.name(), member.field().array());
            return new Value(Type.POINTER, base.poly().plus(offset(member.field())), path);
        }
        return expr instanceof Expr.Element element
                ? element(element, address(element.base(), inner), inner)
                : evaluator.value(expr);
    }

    Value load(Expr.Memory access) {
        Walk walk = evaluator.walk;
        Located located = locate(access);
        if (access.site() != Unit.NONE) {
            record(located, false);
        }
        if (evaluator.frame.code.isSpecial(access)) {
            return evaluator.unknown(access);
        }
        Value value = isKept(access) ? evaluator.state.values.get(located.cell()) : null;
        int writtenAt = value == null ? walk.writes.last(located.touch()) : Integer.MAX_VALUE;
        if (value == null) {
            // Bit-fields share their address, and only their names differ.
            Object what = access.type() == Type.OTHER && access.address() instanceof Expr.Member member
                    ? member.name()
                    : "load";
            value = walk.symbols.opaque(
                    access.type(), what, List.of(located.address().poly()), writtenAt, () -> targets(located));
            walk.symbols.noteLoaded(value);
        }
        Path from = located.address().path();
        walk.names.loaded(
                value,
                located.cell(),
                writtenAt,
                from == null ? null : from.target(),
                walk.recording ? evaluator.state.entered : null);
        return value;
    }

    void store(Expr.Memory access, Value value) {
        Located located = locate(access);
        record(located, true);
        Touch written =
                new Touch(true, located.touch().objects(), located.touch().members());
        evaluator.walk.writes.add(new Writes.Batch(written.objects(), List.of(written)), evaluator.state);
        if (isKept(access) && value.type() == access.type()) {
            evaluator.state.values.put(located.cell(), value);
        }
        if (access.type() != Type.OTHER && access.bytes() > 0) {
            evaluator.walk.filled(located.address().poly(), size(access), evaluator.state);
        }
    }

    /** Where the walk keeps the value of an access. */
    Slot.Cell cell(Expr.Memory access) {
        return locate(access).cell();
    }

    boolean isKept(Expr.Memory access) {
        return (Symbols.isInteger(access.type()) || access.type() == Type.POINTER)
                && !evaluator.frame.code.isSpecial(access);
    }

    private StoreSet targets(Located located) {
        PointsTo pointsTo = evaluator.walk.pointsTo;
        StoreSet possible = pointsTo.of(located.access());
        return located.access().site() == Unit.NONE
                ? possible
                : possible.within(pointsTo.held(
                        evaluator.walk.symbols.narrow(
                                pointsTo.of(located.access().address()),
                                located.address().poly()),
                        located.touch().members()));
    }

    private Located locate(Expr.Memory access) {
        List<Fact> bounds = new ArrayList<>();
        Value address = address(access.address(), bounds);
        StoreSet objects =
                evaluator.walk.symbols.narrow(evaluator.walk.pointsTo.touched(access.address()), address.poly());
        return new Located(access, address, new Touch(false, objects, Members.of(access.address())), bounds);
    }

    private void record(Located located, boolean write) {
        Walk walk = evaluator.walk;
        if (!walk.recording) {
            return;
        }
        Expr.Memory access = located.access();
        Spot spot = evaluator.frame.code.spot(evaluator.block, evaluator.statement(), access);
        Poly size = access.bytes() > 0 ? size(access) : Poly.of(walk.symbols.fresh(Type.U64));
        Path path = located.address().path();
        boolean nameable = path != null && access.type() != Type.OTHER && access.type() != Type.ARRAY;
        var address =
                new Value(Type.POINTER, located.address().poly(), path != null && nameable ? path.target() : null);
        walk.record(
                new Touch(write, located.touch().objects(), located.touch().members()),
                spot,
                address,
                size,
                located.bounds(),
                evaluator.state);
        if (evaluator.frame.code.isSpecial(access)) {
            walk.record(new Order(Order.Kind.SPECIAL_MEMORY, spot), evaluator.state);
        }
    }

    private Value variable(Expr.AddressOf address) {
        Walk walk = evaluator.walk;
        Frame frame = evaluator.frame;
        Variable variable = frame.variable(address.variable());
        boolean automatic = CallGraph.automatic(variable);
        int age = automatic ? frame.entries.getOrDefault(variable.region(), frame.born) : 0;
        Ref identity = walk.pointsTo.canonical(frame.code.ref().sibling(address.variable()));
        Value pointer = walk.symbols.opaque(Type.POINTER, identity, List.of(), age, () -> walk.pointsTo.of(address));
        if (!frame.code.unit().linkage().aliases().contains(variable.name())) {
            walk.symbols.comesFrom(pointer, new Symbols.Source.Own(automatic));
        }
        return new Value(
                Type.POINTER,
                pointer.poly(),
                walk.nameOf(frame, address.variable()).orElse(null));
    }

    private Value element(Expr.Element element, Value base, @Nullable List<Fact> bounds) {
        Stride stride = element.stride();
        Poly index = number(element.index());
        if (bounds != null && stride.bound() != null) {
            bounds.addAll(Fact.between(Poly.ZERO, index, number(stride.bound()).plus(-1)));
        }
        if (stride.unit() == 0) {
            return Value.of(Type.POINTER, base.poly().plus(Poly.of(evaluator.walk.symbols.fresh(Type.I64))));
        }
        Poly bytes = stride.record() == null ? Poly.of(stride.unit()) : number(stride.record());
        for (Expr length : stride.lengths()) {
            bytes = bytes.times(number(length));
        }
        Path path = base.path() == null
                ? null
                : base.path().step(index, stride.lengths().size(), stride.unit());
        return new Value(Type.POINTER, base.poly().plus(index.times(bytes)), path);
    }

    private Poly size(Expr.Memory access) {
        return access.size() == null ? Poly.of(access.bytes()) : number(access.size());
    }

    private Poly offset(Field field) {
        Field.Measures measures = field.measures();
        if (measures == null) {
            return Poly.of(field.offset());
        }
        Poly offset = number(measures.offset());
        Poly whole = number(measures.whole());
        Fact within = Fact.atMost(offset.plus(number(measures.bytes())), whole);
        if (evaluator.walk.stated.add(within)) {
            whole.symbol().ifPresent(size -> size.assume(() -> List.of(within)));
        }
        return offset;
    }

    Poly number(Expr expr) {
        return evaluator.walk.integers.index(evaluator.value(expr), evaluator.facts());
    }
}
