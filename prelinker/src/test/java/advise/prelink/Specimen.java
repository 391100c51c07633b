package advise.prelink;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every form of lambda and of record component, and what comes of each. */
public final class Specimen implements Supplier<List<Object>> {
    private record Mixed(boolean z, char c, byte b, short s, int i, long l, float f, double d, String text) {}

    private record Empty() {}

    private interface Greeter {
        String name();

        default Supplier<String> later(String word) {
            return () -> word + " " + name();
        }
    }

    private final List<Object> results = new ArrayList<>();

    @Override
    public List<Object> get() {
        lambdas(7, 0.5);
        conversions();
        records();
        return results;
    }

    private void lambdas(long wide, double fraction) {
        Consumer<Object> note = results::add;
        Function<Integer, Supplier<String>> nested = n -> () -> wide + " " + n + " " + fraction + " " + results.size();
        Function<String, StringBuilder> constructor = StringBuilder::new;
        Function<Integer, int[]> array = int[]::new;
        Function<List<String>, Integer> unbound = List::size;
        Greeter greeter = () -> "you";
        note.accept(nested.apply(3).get());
        note.accept(constructor.apply("ab").reverse().toString());
        note.accept(array.apply(2).length + unbound.apply(List.of("a")));
        note.accept(greeter.later("hello").get());
    }

    private void conversions() {
        BiFunction<Integer, Character, Long> unboxing = Specimen::sum;
        IntToLongFunction widening = Specimen::twice;
        LongSupplier generic = List.of(5).iterator()::next;
        Consumer<Long> dropping = Specimen::twice;
        dropping.accept(1L);
        results.addAll(List.of(unboxing.apply(-1, 'a'), widening.applyAsLong(Integer.MAX_VALUE), generic.getAsLong()));
    }

    private void records() {
        List<Record> values = List.of(
                new Mixed(true, 'c', (byte) -1, (short) 2, 3, 1L << 40, Float.NaN, 0.0, "a"),
                new Mixed(true, 'c', (byte) -1, (short) 2, 3, 1L << 40, Float.NaN, 0.0, "a"),
                new Mixed(true, 'c', (byte) -1, (short) 2, 3, 1L << 40, Float.NaN, -0.0, "a"),
                new Mixed(true, 'c', (byte) -1, (short) 2, 3, 1L << 40, Float.NaN, 0.0, null),
                new Mixed(false, 'c', (byte) -1, (short) 2, 3, 1L << 40, Float.NaN, 0.0, "a"),
                new Empty(),
                new Empty());
        for (Record value : values) {
            results.add(value.hashCode());
            Stream.concat(values.stream(), Stream.of((Record) null)).forEach(other -> results.add(value.equals(other)));
        }
    }

    private static long sum(long a, int b) {
        return a + b;
    }

    private static long twice(long n) {
        return 2 * n;
    }
}
