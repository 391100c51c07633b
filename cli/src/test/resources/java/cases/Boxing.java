import java.util.List;

/** A boxed local variable counts as its number. The expectations are model-labelled. */
public class Boxing {
    public static void main(String[] args) {
        List<Integer> values = List.of(3, 1, 4, 1, 5, 9, 2, 6);
        Long total = 0L;
        Double mean = 0.0;
        Integer largest = 0;
        for (Integer value : values) { // expect: reduction reduce(+:total) reduce(+:mean) reduce(max:largest)
            total += value;
            mean += value / 8.0;
            largest = Math.max(largest, value);
        }
        Integer hash = 1;
        for (int value : values) { // expect: blocked raw(hash)
            hash = 31 * hash + value;
        }
        Object[] sums = new Object[8];
        for (int i = 0; i < 8; i++) { // expect: blocked raw(total)
            total += values.get(i);
            sums[i] = total;
        }
        for (int i = 0; i < 8; i++) { // expect: blocked raw(mean)
            sums[i] = mean += i;
        }
        Integer first = null;
        for (Integer value : values) { // expect: blocked raw(first)
            first = first == null ? value : first;
        }
        System.out.println(total + " " + mean + " " + largest + " " + hash + " " + sums[7] + first);
    }
}
