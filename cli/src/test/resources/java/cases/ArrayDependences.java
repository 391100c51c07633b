import java.util.Arrays;

/** Dependences through the elements of arrays. The expectations are model-labelled. */
public class ArrayDependences {
    public static void main(String[] args) {
        int n = 100;
        int[] a = new int[n + 4];
        int[] b = new int[n + 4];
        for (int i = 0; i < n; i++) { // expect: doall unproven
            a[i] = i * i;
        }
        for (int i = 1; i < n; i++) { // expect: blocked raw(a) distance(1)
            a[i] += a[i - 1];
        }
        for (int i = 3; i < n; i++) { // expect: blocked raw(b) distance(3)
            b[i] = b[i - 3] + a[i];
        }
        for (int i = 0; i < n; i++) { // expect: blocked war(a)
            a[i] = a[i + 1] * 2;
        }
        for (int i = 0; i < n; i++) { // expect: blocked waw(b)
            b[i / 2] = a[i];
        }
        for (int i = n - 1; i >= 0; i -= 2) { // expect: doall
            b[i] = a[i] + b[i + 1];
        }
        for (int i = 0; i < args.length; i++) { // expect: not-run
            b[i] = 0;
        }
        System.out.println(Arrays.hashCode(a) + " " + Arrays.hashCode(b));
    }
}
