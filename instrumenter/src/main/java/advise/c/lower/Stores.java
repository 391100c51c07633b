package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.Expression;
import advise.model.Expr;
import advise.model.Operator;

/** Lowers assignments, increments and decrements. */
final class Stores {
    private enum Use {
        VALUE,
        TYPE,
        DISCARDED
    }

    private final Body body;

    Stores(Body body) {
        this.body = body;
    }

    Expr value(Expression store) {
        return ModelTypes.convert(lower(store, Use.VALUE), ModelTypes.ofValue(store));
    }

    void effect(Expression store, boolean discarded) {
        lower(store, discarded ? Use.DISCARDED : Use.TYPE);
    }

    /** Moves a {@code va_list} on, and returns what it held. */
    Expr advance(Expression list) {
        Locations.Location location = settled(body.locations.locate(list));
        int read = body.locations.readSite(location);
        int write = body.locations.writeSite(location);
        body.probe(new Probe.ListAccess(location.lvalue(), read, write));
        Expr before = body.keep(location.at(read), list.first());
        body.assign(location.at(write), ModelTypes.operation(location.type(), Operator.OTHER, before));
        return before;
    }

    /** Gives a {@code va_list} a value. */
    void start(Expression list, Expr value) {
        Locations.Location location = body.locations.locate(list);
        int write = body.locations.writeSite(location);
        body.probe(new Probe.ListAccess(location.lvalue(), NONE, write));
        body.assign(location.at(write), value);
    }

    /** An output of assembly, which may also be an input. */
    void output(Expression lvalue, Expr value) {
        Locations.Location location = settled(body.locations.locate(lvalue));
        int read = body.locations.readSite(location);
        int write = body.locations.writeSite(location);
        if (location.inMemory() && lvalue.type().isComplete()) {
            body.probe(new Probe.Touch(location.lvalue(), read, write));
        }
        body.assign(
                location.at(write), ModelTypes.operation(location.type(), Operator.OTHER, location.at(read), value));
    }

    private Expr lower(Expression store, Use use) {
        Locations.Location target = body.locations.locate(store.operands().get(0));
        boolean simple = store instanceof Expression.Assignment assignment
                && assignment.operator().isEmpty();
        boolean reads = !simple || target.isPartial();
        Locations.Location location = reads ? settled(target) : target;
        int read = reads ? body.locations.readSite(location) : NONE;
        boolean postfix = store instanceof Expression.IncDec step && !step.prefix();
        Expr before = use == Use.VALUE && postfix ? body.keep(location.at(read), store.first()) : location.at(read);
        Expr computed = ModelTypes.convert(newValue(store, before), location.type());
        Expr after = use == Use.VALUE && !postfix ? body.keep(computed, store.first()) : computed;
        int write = body.locations.writeSite(location);
        body.assign(
                location.at(write),
                simple && reads ? ModelTypes.operation(location.type(), Operator.OTHER, before, after) : after);
        if (location.inMemory()) {
            body.probe(new Probe.Store(store, location.lvalue(), read, write, use == Use.DISCARDED));
        }
        return postfix ? before : after;
    }

    private Expr newValue(Expression store, Expr before) {
        if (!(store instanceof Expression.Assignment assignment)) {
            return Arithmetic.step(before, store.type(), ((Expression.IncDec) store).increment(), body.geometry);
        }
        return assignment
                .operator()
                .map(operator -> Arithmetic.apply(
                        operator,
                        assignment.operationType(),
                        before,
                        body.values.value(assignment.right()),
                        body.geometry))
                .orElseGet(() -> body.values.valueAs(assignment.right(), assignment.type()));
    }

    /** An address that is used twice must not repeat its calls. */
    private Locations.Location settled(Locations.Location location) {
        return location.where().walk().anyMatch(Expr.Invoke.class::isInstance)
                ? new Locations.Location(
                        location.lvalue(),
                        body.keep(location.where(), location.lvalue().first()),
                        true,
                        location.size())
                : location;
    }
}
