import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The JDK also works on objects that are no arguments: results of lambdas, and components of records. The expectations are model-labelled. */
public class Handovers {
    record Pair<A, B>(A first, B second) {}

    record Shelf(List<Integer> items) implements Iterable<Integer> {
        @Override
        public Iterator<Integer> iterator() {
            return items.iterator();
        }
    }

    public static void main(String[] args) {
        int[] out = new int[8];
        StringBuilder[] parts = {new StringBuilder("a")};
        for (int i = 0; i < 8; i++) { // expect: blocked
            out[i] = IntStream.range(0, 1).mapToObj(k -> parts[k]).collect(Collectors.joining()).length();
            if (i == 3) {
                parts[0].append('b');
            }
        }
        List<Integer> into = new ArrayList<>();
        for (int i = 0; i < 8; i++) { // expect: blocked
            Stream.of(i).collect(Collectors.groupingBy(k -> 0, Collectors.toCollection(() -> into)));
        }
        Supplier<List<Integer>> same = new Supplier<>() {
            @Override
            public List<Integer> get() {
                return into;
            }
        };
        for (int i = 0; i < 8; i++) { // expect: blocked
            Stream.of(i).collect(Collectors.toCollection(same));
        }
        for (int i = 0; i < 8; i++) { // expect: doall
            out[i] += same.get().size() + into.stream().map(k -> into).collect(Collectors.toCollection(ArrayList::new)).size();
            out[i] += into.stream().flatMap(k -> Stream.of(k, k)).toArray(Integer[]::new).length;
        }
        Integer[] last = {0};
        for (int i = 0; i < 8; i++) { // expect: blocked raw(last)
            out[i] += last[0];
            List.of(i).toArray(size -> last);
        }
        Pair<String, List<Integer>> pair = new Pair<>("a", into);
        for (int i = 0; i < 8; i++) { // expect: doall
            out[i] += pair.hashCode() + (new Pair<>(i, "x").equals(pair) ? 1 : 0);
        }
        for (int i = 0; i < 8; i++) { // expect: blocked raw(into)
            out[i] += pair.toString().length();
            into.add(i);
        }
        for (int i = 2; i < 8; i++) { // expect: doall
            out[i] += Arrays.copyOf(out, 2)[1];
        }
        for (int i = 0; i < 8; i++) { // expect: blocked raw(out)
            out[i] = Arrays.stream(out).sum();
        }
        for (int i = 0; i < 8; i++) { // expect: doall
            out[i] += Stream.concat(into.stream(), Stream.of(i).flatMap(k -> into.stream())).toList().size();
        }
        StringWriter text = new StringWriter();
        for (int i = 0; i < 8; i++) { // expect: blocked raw(text)
            new PrintWriter(text).print(i);
        }
        Shelf shelf = new Shelf(into);
        int sum = 0;
        for (int item : shelf) { // expect: reduction reduce(+:sum)
            sum += item;
        }
        Iterator<Integer> cursor = shelf.iterator();
        for (int i = 0; i < 8; i++) { // expect: blocked raw(cursor)
            out[i] += cursor.next();
        }
        Iterable<Integer> rest = () -> cursor;
        for (int item : rest) { // expect: blocked
            sum += item;
        }
        long[] sorted = LongStream.range(0, 5000).toArray();
        for (int i = 0; i < sorted.length; i++) { // expect: reduction reduce(+:sum)
            sum += Arrays.binarySearch(sorted, 2L * i);
        }
        for (int i = 0; i < 8; i++) { // expect: blocked raw(sorted)
            out[i] += Arrays.binarySearch(sorted, 4, 20, 7);
            if (i == 3) {
                sorted[7] = 8;
            }
        }
        System.out.println(Arrays.toString(out) + into + sum);
    }
}
