/** An exception that leaves a loop is an early exit. One that an iteration catches is not. The expectations are model-labelled. */
public class Exceptions {
    static int checked(int value) {
        if (value % 7 == 6) {
            throw new IllegalArgumentException("bad " + value);
        }
        return value * 2;
    }

    static void fillUntilBad(int[] a) {
        for (int i = 0; i < a.length; i++) { // expect: blocked
            a[i] = checked(i);
        }
    }

    public static void main(String[] args) {
        int[][] rows = new int[6][20];
        for (int[] row : rows) { // expect: doall
            try {
                fillUntilBad(row);
            } catch (IllegalArgumentException e) {
                row[19] = e.getMessage().length();
            }
        }
        int[] a = new int[20];
        int failures = 0;
        for (int i = 0; i < a.length; i++) { // expect: reduction reduce(+:failures)
            try {
                a[i] = checked(i);
            } catch (IllegalArgumentException e) {
                failures++;
            } finally {
                a[i]++;
            }
        }
        int next = 0;
        int[] good = new int[20];
        for (int i = 0; i < a.length; i++) { // expect: blocked raw(next)
            try {
                good[next] = checked(i);
                next++;
            } catch (IllegalArgumentException e) {
                a[i] = 0;
            }
        }
        try {
            for (int i = 0; i < 25; i++) { // expect: blocked
                a[i] = i;
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e.getMessage());
        }
        try {
            for (int i = 0; i < a.length; i++) { // expect: doall
                a[i] = checked(i % 5);
            }
        } catch (IllegalArgumentException e) {
            System.out.println("never");
        }
        for (int i = 0; i < a.length; i++) { // expect: blocked
            try {
                if (a[i] < 0) {
                    throw new IllegalStateException();
                }
            } finally {
                good[i]++;
            }
        }
        for (int i = 0; i < a.length; i++) { // expect: doall
            try {
                if (a[i] < 3) {
                    throw new IllegalStateException();
                }
            } catch (IllegalStateException e) {
                good[i]--;
            } finally {
                good[i]++;
            }
        }
        int carried = 0;
        for (int i = 0; i < 5; i++) { // expect: blocked raw(carried)
            try {
                while (checked(a[i]++) >= 0) {
                    good[i]++;
                }
            } catch (IllegalArgumentException e) {
                carried = carried * 3 + i;
            }
        }
        System.out.println(rows[5][19] + " " + failures + " " + good[3] + " " + carried);
    }
}
