import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lambdas, method references and streams, and the loops within them. The expectations are model-labelled. */
public class Lambdas {
    public static void main(String[] args) {
        int[] out = new int[12];
        IntUnaryOperator triangle = n -> {
            int sum = 0;
            for (int k = 0; k <= n; k++) { // expect: reduction reduce(+:sum)
                sum += k;
            }
            return sum;
        };
        IntUnaryOperator both = triangle.andThen(Math::negateExact);
        for (int i = 0; i < out.length; i++) { // expect: doall
            out[i] = both.applyAsInt(i);
        }
        int[] state = {1};
        IntUnaryOperator stateful = n -> state[0] = state[0] * 3 + n;
        for (int i = 0; i < out.length; i++) { // expect: blocked raw(state)
            out[i] += stateful.applyAsInt(i);
        }
        List<Integer> sink = new ArrayList<>();
        IntConsumer keep = sink::add;
        for (int i = 0; i < 3; i++) { // expect: blocked raw(sink)
            IntStream.range(0, 3).forEach(keep);
        }
        Supplier<List<Integer>> maker = ArrayList::new;
        for (int i = 0; i < out.length; i++) { // expect: doall
            int limit = i;
            List<Integer> own = sink.stream().filter(value -> value < limit).collect(Collectors.toCollection(maker));
            own.sort(Comparator.comparing(Integer::intValue).reversed());
            out[i] += own.size() + IntStream.range(0, i).map(triangle).sum();
        }
        List<Integer> gathered = new ArrayList<>();
        for (int i = 0; i < 3; i++) { // expect: blocked
            sink.stream().collect(Collectors.toCollection(() -> gathered));
        }
        System.out.println(java.util.Arrays.toString(out) + gathered.size());
    }
}
