import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;

/** Builds a k-d tree by recursion, and finds the nearest neighbours of queries. Usage: KdTree [POINTS [QUERIES]] */
public final class KdTree {
    private static final int DIMENSIONS = 3;

    private final double[] point;
    private final int axis;
    private final KdTree left;
    private final KdTree right;

    private KdTree(double[] point, int axis, KdTree left, KdTree right) {
        this.point = point;
        this.axis = axis;
        this.left = left;
        this.right = right;
    }

    private static KdTree build(double[][] points, int from, int to, int axis) {
        if (from == to) {
            return null;
        }
        Arrays.sort(points, from, to, Comparator.comparingDouble(point -> point[axis]));
        int middle = (from + to) >>> 1;
        KdTree left = build(points, from, middle, (axis + 1) % DIMENSIONS);
        KdTree right = build(points, middle + 1, to, (axis + 1) % DIMENSIONS);
        return new KdTree(points[middle], axis, left, right);
    }

    /** The least of the squared distance so far and those within the tree. */
    private static double nearest(KdTree tree, double[] query, double best) {
        if (tree == null) {
            return best;
        }
        double square = 0;
        for (int d = 0; d < DIMENSIONS; d++) {
            double gap = query[d] - tree.point[d];
            square += gap * gap;
        }
        double across = query[tree.axis] - tree.point[tree.axis];
        double near = nearest(across < 0 ? tree.left : tree.right, query, Math.min(best, square));
        return across * across < near ? nearest(across < 0 ? tree.right : tree.left, query, near) : near;
    }

    private static double[][] scatter(int count, Random random) {
        double[][] points = new double[count][DIMENSIONS];
        for (double[] point : points) {
            Arrays.setAll(point, d -> random.nextDouble());
        }
        return points;
    }

    public static void main(String[] args) {
        Random random = new Random(3);
        double[][] points = scatter(args.length > 0 ? Integer.parseInt(args[0]) : 30_000, random);
        double[][] queries = scatter(args.length > 1 ? Integer.parseInt(args[1]) : 150_000, random);
        KdTree tree = build(points, 0, points.length, 0);
        double sum = 0;
        for (double[] query : queries) {
            sum += Math.sqrt(nearest(tree, query, Double.POSITIVE_INFINITY));
        }
        System.out.printf("mean distance %.6f%n", sum / queries.length);
    }
}
