package advise.analysis.algebra;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Fourier-Motzkin elimination over the integers, in which each product of symbols is one unknown. It may miss that a
 * system has no solution, but never claims so wrongly.
 */
final class Elimination {
    private static final int MOST_ROWS = 160;

    /** The coefficients of a row, without its constant. */
    private static final class Direction {
        private final long[] row;

        Direction(long[] row) {
            this.row = row;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Direction direction
                    && Arrays.equals(row, 1, row.length, direction.row, 1, row.length);
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (int i = 1; i < row.length; i++) {
                hash = hash * 61 + (int) row[i];
            }
            return hash;
        }
    }

    /** Each is a constant and then coefficients, whose sum is not negative. Only the tightest of a direction is kept. */
    private Map<Direction, long[]> rows = new LinkedHashMap<>();

    private boolean contradiction;

    private Elimination() {}

    /** Whether no integers make all of the polynomials non-negative. */
    static boolean isInfeasible(List<Poly> system) {
        Map<List<Symbol>, Integer> columns = new HashMap<>();
        system.forEach(poly ->
                poly.terms().keySet().forEach(product -> columns.putIfAbsent(product, columns.size() + 1)));
        var elimination = new Elimination();
        for (Poly poly : system) {
            long[] row = new long[columns.size() + 1];
            row[0] = poly.constant();
            poly.terms().forEach((product, factor) -> row[requireNonNull(columns.get(product))] = factor);
            elimination.add(row);
        }
        while (!elimination.contradiction && !elimination.rows.isEmpty()) {
            elimination.eliminate(elimination.cheapest(columns.size()));
        }
        return elimination.contradiction;
    }

    /** Dividing by the common divisor and rounding the constant down is what makes use of integers. */
    private void add(long[] row) {
        long common = 0;
        for (int i = 1; i < row.length && common != 1; i++) {
            common = Poly.gcd(common, row[i]);
        }
        if (common == 0) {
            contradiction |= row[0] < 0;
            return;
        }
        for (int i = 0; i < row.length && common > 1; i++) {
            row[i] = Math.floorDiv(row[i], common);
        }
        if (rows.size() < MOST_ROWS) {
            rows.merge(new Direction(row), row, (one, other) -> one[0] <= other[0] ? one : other);
        }
    }

    /** An unknown whose coefficients on one side are all 1 goes without loss, so such come first. */
    private int cheapest(int columns) {
        int best = 0;
        long least = Long.MAX_VALUE;
        for (int column = 1; column <= columns && least > 0; column++) {
            int[] counts = new int[2];
            boolean[] coarse = new boolean[2];
            for (long[] row : rows.values()) {
                if (row[column] != 0) {
                    int side = row[column] > 0 ? 0 : 1;
                    counts[side]++;
                    coarse[side] |= row[column] != 1 && row[column] != -1;
                }
            }
            long cost = (long) counts[0] * counts[1] + (coarse[0] && coarse[1] ? (long) MOST_ROWS * MOST_ROWS : 0);
            if (counts[0] + counts[1] > 0 && cost < least) {
                best = column;
                least = cost;
            }
        }
        return best;
    }

    private void eliminate(int column) {
        List<long[]> lower = new ArrayList<>();
        List<long[]> upper = new ArrayList<>();
        rows.values().removeIf(row -> row[column] != 0 && (row[column] > 0 ? lower : upper).add(row));
        for (long[] low : lower) {
            for (long[] high : upper) {
                combine(low, high, column);
            }
        }
    }

    /** A row that would overflow is left out, which only loses knowledge. */
    private void combine(long[] low, long[] high, int column) {
        long[] sum = new long[low.length];
        for (int i = 0; i < sum.length; i++) {
            if (Math.abs((double) low[i] * high[column]) + Math.abs((double) high[i] * low[column])
                    > Long.MAX_VALUE / 2.0) {
                return;
            }
            sum[i] = high[i] * low[column] - low[i] * high[column];
        }
        add(sum);
    }
}
