import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** Code whose behaviour tracing could easily change. It is compiled without debug information. */
public class Oddities {
    static class Base {
        long size;

        Base(long size) {
            this.size = size;
        }
    }

    static final class Derived extends Base {
        int[] cells;

        Derived(int n) {
            super(n > 2 ? checked(n) : switch (n) {
                case 0 -> {
                    int sum = 0;
                    for (int i = 0; i < 4; i++) {
                        sum += i;
                    }
                    yield sum;
                }
                default -> new Base(n < 2 ? 7 : 8).size;
            });
        }
    }

    public static final class Plugin implements Supplier<String> {
        public String get() {
            return List.of("a", "b").stream().map(String::toUpperCase).toList().toString();
        }
    }

    static int checked(int n) {
        if (n > 5) {
            throw new IllegalArgumentException("" + n);
        }
        return n;
    }

    static int descend(Object lock, int[] depth) {
        synchronized (lock) {
            depth[0]++;
            return descend(lock, depth) + 1;
        }
    }

    static boolean collected(WeakReference<?> reference) {
        for (int tries = 0; tries < 10 && reference.get() != null; tries++) {
            System.gc();
        }
        return reference.get() == null;
    }

    static WeakReference<Object> garbage() {
        List<int[]> list = new ArrayList<>(List.of(new int[] {1}));
        for (int[] item : list.subList(0, 1)) {
            item[0]++;
        }
        return new WeakReference<>(list.get(0));
    }

    static WeakReference<Object> plugin() throws Exception {
        URL classes = Oddities.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
            Supplier<?> plugin = (Supplier<?>) loader.loadClass("Oddities$Plugin").getConstructor().newInstance();
            System.out.println(plugin.get());
            return new WeakReference<>(loader);
        }
    }

    static void show(Runnable failing) {
        try {
            failing.run();
        } catch (RuntimeException e) {
            System.out.println(e + " in " + e.getStackTrace()[0].getMethodName());
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        System.out.println(new Derived(0).size + " " + new Derived(1).size + " " + new Derived(4).size);
        Derived empty = new Derived(2);
        show(() -> new Derived(9));
        show(() -> empty.cells[1] = 2);
        show(() -> ((List<String>) null).add("x"));
        show(() -> (new int[2][3])[1][3] += 1);
        try {
            descend(new Object(), new int[1]);
        } catch (StackOverflowError e) {
            System.out.println("too deep");
        }
        System.out.println(collected(garbage()) + " " + collected(plugin()));

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject((Function<String, Integer> & Serializable) String::length);
        }
        Object back = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        IntFunction<long[]> maker = long[]::new;
        long[] values = maker.apply(((Function<String, Integer>) back).apply("four"));
        for (int i = 1; i < values.length; i++) {
            values[i] = values[i - 1] + (empty.size++ > 8 ? 1 : 2);
        }

        ClassWriter writer = new ClassWriter(0);
        new ClassReader("Oddities$Base").accept(writer, 0);
        System.out.println(values[3] + " " + writer.toByteArray().length);
        System.out.println(ClassLoader.getSystemResource("com/fasterxml/jackson/core/JsonFactory.class"));
    }
}
