/** Heat on a square plate with one hot edge, by Jacobi iteration. Usage: Heat [SIZE [STEPS]] */
public final class Heat {
    private double[][] now;
    private double[][] next;

    private Heat(int size) {
        now = new double[size][size];
        next = new double[size][size];
        for (int j = 0; j < size; j++) {
            now[0][j] = 100;
            next[0][j] = 100;
        }
    }

    /** Returns the largest change. */
    private double relax() {
        double change = 0;
        for (int i = 1; i < now.length - 1; i++) {
            double[] above = now[i - 1];
            double[] row = now[i];
            double[] below = now[i + 1];
            double[] target = next[i];
            for (int j = 1; j < row.length - 1; j++) {
                double value = 0.25 * (above[j] + below[j] + row[j - 1] + row[j + 1]);
                change = Math.max(change, Math.abs(value - row[j]));
                target[j] = value;
            }
        }
        double[][] old = now;
        now = next;
        next = old;
        return change;
    }

    public static void main(String[] args) {
        int size = args.length > 0 ? Integer.parseInt(args[0]) : 300;
        int steps = args.length > 1 ? Integer.parseInt(args[1]) : 600;
        Heat plate = new Heat(size);
        double change = 1;
        for (int step = 0; step < steps && change > 1e-6; step++) {
            change = plate.relax();
        }
        System.out.printf("last change %.6f, near the edge %.4f%n", change, plate.now[size / 20][size / 2]);
    }
}
