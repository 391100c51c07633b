/** Each field of each object is a location of its own. The expectations are model-labelled. */
public class Fields {
    static class Point {
        double x;
        double y;
    }

    static final class Particle extends Point {
        double speed;
        Particle ahead;

        Particle(double x) {
            this.x = x;
        }

        void move() {
            y += speed;
        }
    }

    public static void main(String[] args) {
        Particle[] all = new Particle[30];
        for (int i = 0; i < all.length; i++) { // expect: doall
            all[i] = new Particle(i);
        }
        for (int i = 0; i < all.length; i++) { // expect: doall
            all[i].ahead = all[(i + 1) % all.length];
        }
        for (Particle p : all) { // expect: doall
            p.speed = p.ahead.x - p.x;
        }
        for (Particle p : all) { // expect: doall
            p.move();
        }
        for (Particle p : all) { // expect: blocked raw(x)
            Point other = p.ahead;
            other.x = p.x * 0.5 + 1;
        }
        System.out.println(all[7].x + " " + all[29].y);
    }
}
