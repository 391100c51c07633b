import java.util.Random;

/** Bodies under their mutual gravity, each an object. Usage: NBody [BODIES [STEPS]] */
public final class NBody {
    private static final double STEP = 0.001;
    private static final double SOFTENING = 0.01;

    private static final class Body {
        final double mass;
        double x;
        double y;
        double z;
        double vx;
        double vy;
        double vz;

        Body(Random random) {
            mass = 0.5 + random.nextDouble();
            x = random.nextGaussian();
            y = random.nextGaussian();
            z = random.nextGaussian();
        }

        void accelerate(Body[] all) {
            double ax = 0;
            double ay = 0;
            double az = 0;
            for (Body other : all) {
                double dx = other.x - x;
                double dy = other.y - y;
                double dz = other.z - z;
                double square = dx * dx + dy * dy + dz * dz + SOFTENING;
                double pull = other.mass / (square * Math.sqrt(square));
                ax += dx * pull;
                ay += dy * pull;
                az += dz * pull;
            }
            vx += STEP * ax;
            vy += STEP * ay;
            vz += STEP * az;
        }

        void move() {
            x += STEP * vx;
            y += STEP * vy;
            z += STEP * vz;
        }
    }

    public static void main(String[] args) {
        Body[] bodies = new Body[args.length > 0 ? Integer.parseInt(args[0]) : 1000];
        int steps = args.length > 1 ? Integer.parseInt(args[1]) : 40;
        Random random = new Random(7);
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = new Body(random);
        }
        for (int step = 0; step < steps; step++) {
            for (Body body : bodies) {
                body.accelerate(bodies);
            }
            for (Body body : bodies) {
                body.move();
            }
        }
        double energy = 0;
        for (Body body : bodies) {
            energy += 0.5 * body.mass * (body.vx * body.vx + body.vy * body.vy + body.vz * body.vz);
        }
        System.out.printf("kinetic energy %.4f%n", energy);
    }
}
