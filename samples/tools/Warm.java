import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;

/** Runs the main method of a class over and over, so that the JVM compiles it, and prints its fastest time in seconds. */
public final class Warm {
    private static final int ROUNDS = 8;

    public static void main(String[] args) throws ReflectiveOperationException {
        Method main = Class.forName(args[0]).getMethod("main", String[].class);
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        long fastest = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            main.invoke(null, (Object) new String[0]);
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        out.println(fastest / 1e9);
    }
}
