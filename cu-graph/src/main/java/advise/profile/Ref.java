package advise.profile;

import java.util.Comparator;

/**
 * A region, site, call, statement or variable of a program.
 *
 * @param unit index into {@link Program#units()}
 * @param index index into that unit's list of such things
 */
public record Ref(int unit, int index) implements Comparable<Ref> {
    private static final Comparator<Ref> ORDER =
            Comparator.comparingInt(Ref::unit).thenComparingInt(Ref::index);

    /** Something else of the same unit. */
    public Ref sibling(int other) {
        return new Ref(unit, other);
    }

    /** A record's own hash is a small sum of small numbers, and collides once it is part of another. */
    @Override
    public int hashCode() {
        return Integer.rotateLeft((unit * 0x10001 + index) * 0x9e3779b9, 15);
    }

    @Override
    public int compareTo(Ref other) {
        return ORDER.compare(this, other);
    }
}
