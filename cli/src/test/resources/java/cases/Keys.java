import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A lookup reads the keys that it is compared with. The expectations are model-labelled. */
public class Keys {
    static final class Key implements Comparable<Key> {
        int id;
        int visits;

        Key(int id) {
            this.id = id;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && key.id == id;
        }

        @Override
        public int hashCode() {
            return id;
        }

        @Override
        public int compareTo(Key other) {
            return Integer.compare(id, other.id);
        }
    }

    static Key[] keys() {
        return new Key[] {new Key(0), new Key(1), new Key(2)};
    }

    static List<List<Integer>> lists() {
        return List.of(new ArrayList<>(List.of(0)), new ArrayList<>(List.of(1)), new ArrayList<>(List.of(2)));
    }

    static Date[] dates() {
        return new Date[] {new Date(0), new Date(1), new Date(2)};
    }

    public static void main(String[] args) {
        boolean[] found = new boolean[3];
        Key[] keys = keys();
        Set<Key> hashed = new HashSet<>(List.of(keys));
        for (int i = 0; i < 3; i++) { // expect: doall
            found[i] = hashed.contains(new Key((i + 1) % 3));
            keys[i].visits++;
        }
        for (int i = 0; i < 3; i++) { // expect: blocked
            found[i] ^= hashed.contains(new Key((i + 1) % 3));
            keys[i].id += 10;
        }
        Set<Key> sorted = new TreeSet<>(List.of(keys));
        for (int i = 0; i < 3; i++) { // expect: blocked
            found[i] ^= sorted.contains(new Key(10 + (i + 1) % 3));
            keys[i].id -= 10;
        }
        List<List<Integer>> lists = lists();
        Set<List<Integer>> set = new HashSet<>(lists);
        for (int i = 0; i < 3; i++) { // expect: doall
            found[i] ^= set.contains(List.of((i + 1) % 3));
        }
        for (int i = 0; i < 3; i++) { // expect: blocked
            found[i] ^= set.contains(List.of((i + 1) % 3));
            lists.get(i).clear();
        }
        List<List<Integer>> names = lists();
        List<List<Integer>> values = lists();
        Map<List<Integer>, List<Integer>> map = new HashMap<>();
        for (int i = 0; i < 3; i++) { // expect: blocked raw(map)
            map.put(names.get(i), values.get(i));
        }
        for (int i = 0; i < 3; i++) { // expect: doall
            map.get(List.of(i)).set(0, i);
        }
        Collection<List<Integer>> held = map.values();
        for (int i = 0; i < 3; i++) { // expect: blocked
            found[i] ^= held.contains(List.of((i + 1) % 3));
            values.get(i).add(i);
        }
        Set<List<Integer>> second = Set.copyOf(names);
        for (int i = 0; i < 3; i++) { // expect: blocked
            found[i] ^= second.contains(List.of((i + 1) % 3));
            names.get(i).add(i);
        }
        List<List<Integer>> late = lists();
        set.addAll(late);
        for (int i = 0; i < 3; i++) { // expect: blocked
            found[i] ^= Collections.unmodifiableSet(set).contains(List.of((i + 1) % 3));
            late.get(i).add(i);
        }
        Integer[][] rows = {{0}, {1}, {2}};
        Set<List<Integer>> views = Set.of(Arrays.asList(rows[0]), Arrays.asList(rows[1]), Arrays.asList(rows[2]));
        for (int i = 0; i < 3; i++) { // expect: blocked
            found[i] ^= views.contains(List.of((i + 1) % 3));
            rows[i][0] = -1;
        }
        Date[] days = dates();
        TreeMap<Date, Integer> calendar = new TreeMap<>(Map.of(days[0], 0, days[1], 1, days[2], 2));
        for (int i = 0; i < 3; i++) { // expect: blocked
            found[i] ^= calendar.floorKey(new Date(1)) == null;
            days[i].setTime(9);
        }
        Date[] searched = dates();
        for (int i = 0; i < 3; i++) { // expect: blocked
            found[i] ^= Arrays.binarySearch(searched, 0, 3, new Date(1)) < 0;
            searched[i].setTime(9);
        }
        Date[] queued = dates();
        for (int i = 0; i < 3; i++) { // expect: blocked
            PriorityQueue<Date> queue = new PriorityQueue<>();
            queue.add(queued[0]);
            queue.add(queued[2]);
            found[i] ^= queue.peek() == queued[0];
            queued[i].setTime(9 - i);
        }
        Date[] ordered = dates();
        for (int i = 0; i < 3; i++) { // expect: blocked
            Date[] own = {ordered[0], ordered[2], null};
            Arrays.sort(own, 0, 2);
            found[i] ^= own[0] == ordered[0];
            ordered[i].setTime(9 - i);
        }
        System.out.println(Arrays.toString(found));
    }
}
