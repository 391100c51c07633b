package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Site;
import advise.model.Type;
import org.jspecify.annotations.Nullable;

/** Lowers lvalues: where the object is, and the sites of reading and writing it. */
final class Locations {
    /**
     * An lvalue whose address has been evaluated.
     *
     * @param where the variable, or an operation that picks a member of it, if that is not in memory, and else the address
     * @param size of an array or a record in memory, if it follows from macros
     */
    record Location(
            Expression lvalue,
            Expr where,
            boolean inMemory,
            @Nullable Expr size) {
        /** Whether a store rewrites the bytes around it too, as for a bit-field. */
        boolean isPartial() {
            return isBitField()
                    || (lvalue instanceof Expression.Subscript element
                            && element.base().type() instanceof CType.Vector);
        }

        Type type() {
            return isBitField() ? Type.OTHER : ModelTypes.of(lvalue.type());
        }

        Expr at(int site) {
            return inMemory ? new Expr.Memory(type(), site, where, Geometry.bytes(lvalue), size) : where;
        }

        private boolean isBitField() {
            return lvalue instanceof Expression.Member member && member.field().bitField();
        }
    }

    private final Body body;

    Locations(Body body) {
        this.body = body;
    }

    private Location inMemory(Expression lvalue, Expr address) {
        return new Location(lvalue, address, true, body.geometry.sizeByMacros(lvalue.type()));
    }

    Location locate(Expression wrapped) {
        Expression lvalue = body.unwrap(wrapped);
        if (lvalue instanceof Expression.Name name && name.symbol() instanceof Symbol.Variable symbol) {
            int variable = body.file.variables.indexOf(symbol, name.first());
            return body.file.variables.inMemory(variable)
                    ? inMemory(lvalue, new Expr.AddressOf(variable))
                    : new Location(lvalue, new Expr.Scalar(ModelTypes.of(symbol.type()), variable), false, null);
        }
        if (lvalue instanceof Expression.Member member && member.isLvalue() && !member.arrow()) {
            return ofMember(member, locate(member.operand()));
        }
        return inMemory(lvalue, address(lvalue));
    }

    private Location ofMember(Expression.Member member, Location owner) {
        String name = member.field().name();
        if (owner.inMemory()) {
            return inMemory(member, new Expr.Member(owner.where(), name, body.geometry.field(member)));
        }
        Type type = member.field().bitField() ? Type.OTHER : ModelTypes.of(member.type());
        Expr label = new Expr.Constant(Type.OTHER, "." + name);
        return new Location(member, ModelTypes.operation(type, Operator.OTHER, owner.where(), label), false, null);
    }

    Expr load(Expression lvalue) {
        Location location = locate(lvalue);
        int site = readSite(location);
        if (site != NONE) {
            body.probe(new Probe.Touch(location.lvalue(), site, NONE));
        }
        return ModelTypes.convert(location.at(site), ModelTypes.of(lvalue.type()));
    }

    /** None for a variable that is not in memory, and for data that cannot change. */
    int readSite(Location location) {
        return site(Site.Kind.READ, location);
    }

    int writeSite(Location location) {
        return site(Site.Kind.WRITE, location);
    }

    private int site(Site.Kind kind, Location location) {
        if (!location.inMemory()) {
            return NONE;
        }
        Expression lvalue = location.lvalue();
        Naming naming = Naming.ofObject(lvalue);
        return naming.inert() && kind == Site.Kind.READ ? NONE : body.site(kind, naming, lvalue.first(), lvalue.type());
    }

    private Expr address(Expression lvalue) {
        if (lvalue instanceof Expression.Dereference target) {
            Expr pointer = body.values.value(target.operand());
            // The array and its first element have one address, and only this step tells them apart.
            return target.type() instanceof CType.Array
                    ? new Expr.Element(
                            pointer, ModelTypes.integer(0, Type.I32), body.geometry.subscript(target.operand()))
                    : pointer;
        } else if (lvalue instanceof Expression.Subscript element) {
            return body.values.asOperands(() -> element(element));
        } else if (lvalue instanceof Expression.Member member && member.isLvalue()) {
            return new Expr.Member(
                    body.values.value(member.operand()), member.field().name(), body.geometry.field(member));
        } else if (lvalue instanceof Expression.ComplexPart part && part.isLvalue()) {
            return new Expr.Member(
                    locate(part.operand()).where(), part.imaginary() ? "__imag__" : "__real__", Geometry.field(part));
        } else if (lvalue instanceof Expression.CompoundLiteral literal) {
            return body.declarations.literal(literal);
        }
        return body.values.value(lvalue);
    }

    private Expr element(Expression.Subscript element) {
        Expression base = element.base();
        Expr start = base.type() instanceof CType.Vector ? locate(base).where() : body.values.value(base);
        return new Expr.Element(start, body.values.value(element.index()), body.geometry.subscript(base));
    }
}
