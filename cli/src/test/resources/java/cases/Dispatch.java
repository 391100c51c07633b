/** Virtual calls are followed to whatever they reach. The expectations are model-labelled. */
public class Dispatch {
    interface Shape {
        double area();

        default double doubled() {
            return 2 * area();
        }
    }

    record Square(double side) implements Shape {
        public double area() {
            return side * side;
        }
    }

    static final class Growing implements Shape {
        double size = 1;

        public double area() {
            size *= 1.5;
            return size;
        }
    }

    abstract static class Grid {
        abstract int rows();
    }

    static final class Small extends Grid {
        int rows = 12;

        int rows() {
            return rows;
        }
    }

    public static void main(String[] args) {
        Shape[] shapes = new Shape[12];
        Grid grid = new Small();
        for (int i = 0; i < grid.rows(); i++) { // expect: doall
            shapes[i] = i % 2 == 0 ? new Square(i) : new Growing();
        }
        double total = 0;
        for (Shape shape : shapes) { // expect: reduction reduce(+:total)
            total += shape.doubled();
        }
        shapes[3] = shapes[1];
        for (Shape shape : shapes) { // expect: blocked raw(size)
            total += shape.area();
        }
        System.out.println(total + " " + shapes[0]);
    }
}
