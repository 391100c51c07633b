/** Recursive calls that are independent, and calls that shared state orders. The expectations are model-labelled. */
public class Recursion {
    static long trail;

    static long fib(int n) {
        if (n < 2) {
            return n;
        }
        long a = fib(n - 1); // expect: spmd(fib)
        long b = fib(n - 2); // expect: spmd(fib)
        return a + b;
    }

    static void sort(int[] a, int[] spare, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(a, spare, from, middle); // expect: spmd(sort)
        sort(a, spare, middle, to); // expect: spmd(sort)
        for (int k = from, i = from, j = middle; k < to; k++) { // expect: blocked
            spare[k] = j >= to || (i < middle && a[i] <= a[j]) ? a[i++] : a[j++];
        }
        System.arraycopy(spare, from, a, from, to - from);
    }

    static void walk(int depth) {
        if (depth > 0) {
            trail = trail * 31 + depth;
            walk(depth - 1); // expect: ordered(walk)
            walk(depth - 1); // expect: ordered(walk)
        }
    }

    static void list(int depth, StringBuilder text) {
        text.append(depth);
        if (depth > 0) {
            list(depth - 1, text); // expect: ordered(list)
            list(depth - 1, text); // expect: ordered(list)
        }
    }

    public static void main(String[] args) {
        int[] a = new int[2000];
        for (int i = 0; i < a.length; i++) {
            a[i] = i * 7919 % 2003;
        }
        sort(a, new int[a.length], 0, a.length);
        walk(12);
        StringBuilder text = new StringBuilder();
        list(10, text);
        System.out.println(fib(20) + " " + a[1000] + " " + trail + " " + text.length());
    }
}
