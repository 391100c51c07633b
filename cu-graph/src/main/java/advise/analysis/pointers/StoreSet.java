package advise.analysis.pointers;

import java.util.BitSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some abstract objects, by their numbers in one {@link PointsTo}. */
public final class StoreSet {
    public static final StoreSet EMPTY = new StoreSet(new BitSet());

    private final BitSet bits;
    private final int hash;

    /** The bits must not change afterwards. */
    StoreSet(BitSet bits) {
        this.bits = bits;
        hash = bits.hashCode();
    }

    public static StoreSet of(int number) {
        var bits = new BitSet();
        bits.set(number);
        return new StoreSet(bits);
    }

    public static StoreSet union(Stream<StoreSet> sets) {
        var all = new BitSet();
        sets.forEach(set -> all.or(set.bits));
        return new StoreSet(all);
    }

    public StoreSet plus(StoreSet other) {
        return combined(other, BitSet::or);
    }

    public StoreSet within(StoreSet other) {
        return equals(other) ? this : combined(other, BitSet::and);
    }

    public StoreSet minus(StoreSet other) {
        return combined(other, BitSet::andNot);
    }

    public boolean meets(StoreSet other) {
        return bits.intersects(other.bits);
    }

    public boolean isEmpty() {
        return bits.isEmpty();
    }

    public int size() {
        return bits.cardinality();
    }

    public IntStream numbers() {
        return bits.stream();
    }

    private StoreSet combined(StoreSet other, BiConsumer<BitSet, BitSet> operation) {
        BitSet result = (BitSet) bits.clone();
        operation.accept(result, other.bits);
        return result.equals(bits) ? this : new StoreSet(result);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof StoreSet set && hash == set.hash && bits.equals(set.bits);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
