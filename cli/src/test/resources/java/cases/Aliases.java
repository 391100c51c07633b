import java.util.Arrays;

/** Two names for one array, and an index array that may repeat. The expectations are model-labelled. */
public class Aliases {
    static void apart(int[] to, int[] from) {
        for (int i = 1; i < to.length; i++) { // expect: doall
            to[i] = from[i - 1] + 1;
        }
    }

    static void sometimesOne(int[] to, int[] from) {
        for (int i = 1; i < to.length; i++) { // expect: blocked raw(from)
            to[i] = from[i - 1] + 1;
        }
    }

    public static void main(String[] args) {
        int[] a = new int[50];
        int[] b = new int[50];
        apart(a, b);
        sometimesOne(b, a);
        sometimesOne(a, a);
        int[] index = new int[50];
        for (int i = 0; i < 50; i++) { // expect: doall
            index[i] = i * 7 % 50;
        }
        for (int i = 0; i < 50; i++) { // expect: doall
            b[index[i]] = a[i];
        }
        int[][] rows = new int[4][];
        Arrays.fill(rows, b);
        for (int i = 0; i < rows.length; i++) { // expect: blocked raw(rows)
            rows[i][0] = rows[i][0] * 3 + 1;
        }
        System.out.println(Arrays.toString(b));
    }
}
