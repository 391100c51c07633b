/** Different pieces of work that are independent, and pieces that output or an exception orders. The expectations are model-labelled. */
public class Sections {
    interface Step {
        double run(double[] x);
    }

    static double mean(double[] x) {
        double sum = 0;
        for (double value : x) {
            sum += Math.sqrt(value);
        }
        return sum / x.length;
    }

    static double spread(double[] x) {
        double sum = 0;
        for (double value : x) {
            sum += Math.sqrt(value * value + 1);
        }
        return sum / x.length;
    }

    static void independent(double[] x) {
        double mean = mean(x); // expect: mpmd(free)
        double spread = spread(x); // expect: mpmd(free)
        System.out.println(mean + spread);
    }

    static void printing(double[] x, Step one, Step other) {
        one.run(x); // expect: ordered(print)
        other.run(x); // expect: ordered(print)
    }

    static double shown(double value) {
        System.out.println(value);
        return value;
    }

    static double refuse(double[] x) {
        throw new IllegalStateException("mean " + mean(x));
    }

    static double throwing(double[] x) {
        double first = refuse(x); // expect: ordered(throw)
        double second = spread(x); // expect: ordered(throw)
        return first + second;
    }

    public static void main(String[] args) {
        double[] x = new double[20000];
        java.util.Arrays.fill(x, 2);
        independent(x);
        printing(x, values -> shown(mean(values)), values -> shown(spread(values)));
        try {
            throwing(x);
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
    }
}
