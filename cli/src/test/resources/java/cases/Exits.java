/** Jumps out of a loop count whether they are taken or not. The expectations are model-labelled. */
public class Exits {
    static int find(int[] a, int wanted) {
        for (int i = 0; i < a.length; i++) { // expect: blocked
            if (a[i] == wanted) {
                return i;
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        int[] a = new int[30];
        for (int i = 0; i < a.length; i++) { // expect: doall
            if (i % 3 == 0) {
                continue;
            }
            a[i] = i;
        }
        for (int i = 0; i < a.length; i++) { // expect: blocked
            if (a[i] < 0) {
                break;
            }
            a[i]++;
        }
        rows:
        for (int i = 0; i < 5; i++) { // expect: doall
            for (int j = 0; j < 6; j++) { // expect: blocked
                if (j > i) {
                    continue rows;
                }
                a[i * 6 + j]++;
            }
        }
        for (int i = 0; i < a.length; i++) { // expect: doall
            switch (i % 3) {
                case 0:
                    a[i] *= 2;
                    break;
                case 1:
                    continue;
                default:
                    a[i]--;
            }
        }
        for (int i = 0; i < a.length; i++) { // expect: blocked
            if (a[i] > 999) {
                throw new IllegalStateException("too large");
            }
            a[i]++;
        }
        for (int i = 0; i < a.length; i++) { // expect: doall
            assert a[i] < 999;
            a[i]++;
        }
        System.out.println(find(a, -1) + " " + a[29]);
    }
}
