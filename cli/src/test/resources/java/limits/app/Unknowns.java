package app;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import lib.Library;

/** What is neither traced nor modelled leaves a loop undecided. The expectations are model-labelled. */
public class Unknowns {
    interface Counter {
        int next();
    }

    static class Bag extends ArrayList<Integer> {}

    record Holder(Bag bag) {}

    static native int absent();

    public static int twice(int value) {
        return 2 * value;
    }

    static void fill(int[] out) {
        for (int i = 0; i < out.length; i++) { // expect: undecided because(ran-untraced)
            out[i] = i;
        }
    }

    public static void main(String[] args) throws Exception {
        int[] out = new int[4];
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            out[i] = Library.next();
        }
        TreeSet<Integer> sorted = new TreeSet<>(new Library.Counting());
        sorted.add(1);
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            out[i] += sorted.contains(i) ? 1 : 0;
        }
        List<Integer> list = new ArrayList<>();
        IntConsumer adder = Library.adder(list);
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            IntStream.of(i).forEach(adder);
        }
        List<Integer> view = Library.view(list);
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            out[i] += view.get(i);
        }
        Method method = Unknowns.class.getMethod("twice", int.class);
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            out[i] += (Integer) method.invoke(null, i);
        }
        ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 0);
        local.set(5);
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            out[i] += local.get();
        }
        Map<String, Integer> weak = new WeakHashMap<>(Map.of("a", 1));
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            out[i] += weak.get("a");
        }
        Counter proxy = (Counter) Proxy.newProxyInstance(
                Unknowns.class.getClassLoader(), new Class<?>[] {Counter.class}, (self, called, arguments) -> 1);
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            out[i] += proxy.next();
        }
        Holder holder = new Holder(new Bag());
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            out[i] += holder.hashCode();
        }
        CRC32 checksum = new CRC32();
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            new CheckedOutputStream(new ByteArrayOutputStream(), checksum);
        }
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            try {
                out[i] += absent();
            } catch (UnsatisfiedLinkError e) {
                out[i]++;
            }
        }
        for (int i = 0; i < 4; i++) { // expect: undecided because(unknown-call)
            out[i] += IntStream.range(0, 9).parallel().sum();
        }
        fill(new int[9]);
        Thread other = new Thread(() -> fill(new int[9]));
        other.start();
        other.join();
        System.out.println(java.util.Arrays.toString(out));
        System.exit(3);
    }
}
