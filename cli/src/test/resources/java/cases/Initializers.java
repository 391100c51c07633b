/** Loops in constructors and class initializers, and statics that are set on first use. The expectations are model-labelled. */
public class Initializers {
    static final int[] SQUARES = new int[20];
    static int[] lazy;

    static {
        for (int i = 0; i < SQUARES.length; i++) { // expect: doall
            SQUARES[i] = i * i;
        }
    }

    static final class Holder {
        static int scale = 3;
        static final int[] SUMS = new int[20];

        static {
            for (int i = 1; i < SUMS.length; i++) { // expect: blocked raw(SUMS)
                SUMS[i] = SUMS[i - 1] + i;
            }
        }
    }

    enum Sign {
        PLUS,
        MINUS
    }

    class Row {
        final int[] cells;

        Row(int seed) {
            this(new int[seed > 0 ? 5 : 6], seed);
        }

        Row(int[] cells, int seed) {
            this.cells = cells;
            for (int i = 0; i < cells.length; i++) { // expect: doall
                cells[i] = seed + i + offset;
            }
        }
    }

    int offset = 2;

    static int[] table() {
        if (lazy == null) {
            lazy = SQUARES.clone();
        }
        return lazy;
    }

    public static void main(String[] args) {
        int[] out = new int[20];
        for (int i = 0; i < out.length; i++) { // expect: doall
            out[i] = Holder.SUMS[i] * Holder.scale;
        }
        for (int i = 0; i < out.length; i++) { // expect: blocked raw(lazy)
            out[i] += table()[i];
        }
        Initializers outer = new Initializers();
        for (int i = 0; i < out.length; i++) { // expect: doall
            out[i] += outer.new Row(i).cells[4];
            switch (Sign.values()[i % 2]) {
                case PLUS -> out[i]++;
                case MINUS -> out[i]--;
            }
        }
        System.out.println(java.util.Arrays.toString(out));
    }
}
