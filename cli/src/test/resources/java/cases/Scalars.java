/** Local variables that are private, live after the loop, linear or carried. The expectations are model-labelled. */
public class Scalars {
    public static void main(String[] args) {
        int[] a = new int[80];
        int t;
        for (int i = 0; i < 40; i++) { // expect: doall private(t)
            t = i * 3;
            a[i] = t * t;
        }
        int last = 0;
        for (int i = 0; i < 40; i++) { // expect: doall lastprivate(last)
            last = a[i] + 1;
            a[i] = last;
        }
        int k = 0;
        for (int i = 0; i < 40; i++) { // expect: doall
            a[k] = i;
            k += 2;
        }
        int previous = 0;
        for (int i = 0; i < 40; i++) { // expect: blocked raw(previous)
            int current = a[i];
            a[i] = current - previous;
            previous = current;
        }
        int found = -1;
        for (int i = 0; i < 40; i++) { // expect: blocked
            if (a[i] > 20) {
                found = i;
            }
        }
        System.out.println(last + " " + k + " " + found);
    }
}
