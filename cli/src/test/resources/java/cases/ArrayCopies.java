import java.util.Arrays;

/** The JDK's methods on arrays touch just the range that they are given. The expectations are model-labelled. */
public class ArrayCopies {
    public static void main(String[] args) {
        int[] from = new int[64];
        int[] to = new int[64];
        Arrays.setAll(from, i -> i * 29 % 64);
        for (int row = 0; row < 8; row++) { // expect: doall
            System.arraycopy(from, row * 8, to, row * 8, 8);
        }
        for (int row = 0; row < 8; row++) { // expect: doall
            Arrays.sort(to, row * 8, row * 8 + 8);
        }
        for (int row = 0; row < 7; row++) { // expect: blocked raw(to)
            Arrays.sort(to, row * 8, row * 8 + 9);
        }
        for (int row = 1; row < 8; row++) { // expect: blocked raw(from)
            System.arraycopy(from, row * 8 - 1, from, row * 8, 8);
        }
        int[] sums = new int[8];
        for (int row = 0; row < 8; row++) { // expect: doall
            int[] copy = to.clone();
            copy[0] = row;
            sums[row] = Arrays.hashCode(copy);
        }
        for (int row = 0; row < 8; row++) { // expect: blocked raw(to)
            sums[row] += to.clone()[0];
            to[0] = row;
        }
        System.out.println(Arrays.toString(sums) + from[63]);
    }
}
