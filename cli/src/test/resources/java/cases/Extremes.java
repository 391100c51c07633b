/** Minima and maxima, and one with its position, which is no reduction. The expectations are model-labelled. */
public class Extremes {
    static int larger(int a, int b) {
        return a > b ? a : b;
    }

    public static void main(String[] args) {
        double[] x = new double[50];
        for (int i = 0; i < x.length; i++) {
            x[i] = Math.sin(i) * i;
        }
        double high = Double.NEGATIVE_INFINITY;
        double low = Double.POSITIVE_INFINITY;
        double far = 0;
        int whole = 0;
        for (double value : x) { // expect: reduction reduce(max:high) reduce(min:low) reduce(max:far) reduce(max:whole)
            if (value > high) {
                high = value;
            }
            low = value < low ? value : low;
            far = Math.max(far, Math.abs(value));
            whole = larger(whole, (int) value);
        }
        double best = -1;
        int where = -1;
        for (int i = 0; i < x.length; i++) { // expect: blocked raw(best)
            if (x[i] > best) {
                best = x[i];
                where = i;
            }
        }
        System.out.println(high + " " + low + " " + far + " " + whole + " " + where);
    }
}
