import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A collection that a loop changes blocks it. One that it reads, or makes, does not. The expectations are model-labelled. */
public class SharedCollections {
    static void note(Set<Integer> seen, int value) {
        seen.add(value);
    }

    public static void main(String[] args) {
        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < 30; i++) { // expect: blocked raw(list)
            list.add(i * i);
        }
        Map<Integer, String> names = new HashMap<>();
        for (int value : list) { // expect: blocked raw(names)
            names.put(value, "n" + value);
        }
        int[] lengths = new int[30];
        for (int i = 0; i < list.size(); i++) { // expect: doall
            lengths[i] = names.get(list.get(i)).length();
        }
        long sum = 0;
        for (Map.Entry<Integer, String> entry : names.entrySet()) { // expect: reduction reduce(+:sum)
            sum += entry.getKey() + entry.getValue().length();
        }
        Set<Integer> seen = new HashSet<>();
        for (int length : lengths) { // expect: blocked raw(seen)
            note(seen, length);
        }
        List<List<Integer>> rows = new ArrayList<>(List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
        for (int i = 0; i < rows.size(); i++) { // expect: doall
            rows.get(i).add(i);
        }
        for (int i = 0; i < 30; i++) { // expect: blocked raw(rows)
            rows.get(i % 3).add(i);
        }
        for (int i = 0; i < 30; i++) { // expect: doall
            Deque<Integer> own = new ArrayDeque<>(list);
            own.push(i);
            lengths[i] += own.size();
        }
        System.out.println(sum + " " + seen + " " + rows + lengths[3]);
    }
}
