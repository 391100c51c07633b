package advise.analysis.pointers;

import advise.model.Expr;
import advise.model.Field;
import advise.model.Stride;
import java.util.ArrayList;
import java.util.List;

/**
 * The members that an access names on its way to the data, outermost first. Two records of one kind coincide or are
 * disjoint, so accesses through different members of such a record never meet, wherever the records lie.
 */
public final class Members {
    /** An access that may touch any part of its object. */
    public static final Members ANY = new Members(List.of());

    private final List<Field> path;
    private final int hash;

    private Members(List<Field> path) {
        this.path = path;
        hash = path.hashCode();
    }

    public List<Field> path() {
        return path;
    }

    public static Members of(Expr address) {
        List<Field> path = new ArrayList<>();
        for (Expr part = address; staysWithin(part); part = part.operands().get(0)) {
            if (part instanceof Expr.Member member) {
                if (member.field().overlaid()) {
                    // In a union, two records of one kind can overlap in part.
                    path.clear();
                }
                path.add(0, member.field());
            }
        }
        return path.isEmpty() ? ANY : new Members(path);
    }

    /** Whether the address is that of a part of what its base points to. */
    public static boolean staysWithin(Expr address) {
        return address instanceof Expr.Member
                || (address instanceof Expr.Element element && element.stride().form() == Stride.Form.ARRAY_SUBSCRIPT);
    }

    public boolean mayOverlap(Members other) {
        for (Field own : path) {
            for (Field field : other.path) {
                if (own.isApartFrom(field)) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Members members && hash == members.hash && path.equals(members.path);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
