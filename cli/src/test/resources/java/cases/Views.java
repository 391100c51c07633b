import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** A change through a view, an iterator or an entry is a change of what lies behind it. The expectations are model-labelled. */
public class Views {
    public static void main(String[] args) {
        int[] out = new int[10];
        List<Integer> list = new ArrayList<>(Collections.nCopies(10, 1));
        List<Integer> readOnly = Collections.unmodifiableList(list);
        for (int i = 0; i < 10; i++) { // expect: doall
            out[i] = readOnly.get(i) + list.subList(0, 5).size();
        }
        Iterator<Integer> cursor = list.iterator();
        for (int i = 0; i < 10; i++) { // expect: blocked raw(cursor)
            out[i] += cursor.next();
        }
        for (int i = 1; i < 10; i++) { // expect: blocked raw(readOnly)
            list.set(i, readOnly.get(i - 1) + 1);
        }
        Integer[] boxes = {1, 2, 3, 4};
        List<Integer> overArray = Arrays.asList(boxes);
        for (int i = 1; i < 4; i++) { // expect: blocked raw(overArray)
            boxes[i] = overArray.get(i - 1) * 2;
        }
        Map<Integer, Integer> recent = new LinkedHashMap<>(16, 0.75f, true);
        recent.putAll(Map.of(1, 1));
        recent.put(2, 2);
        for (int i = 0; i < 10; i++) { // expect: blocked raw(recent)
            out[i] += recent.get(1 + i % 2);
        }
        Map.Entry<Integer, Integer> first = recent.entrySet().iterator().next();
        for (int i = 0; i < 10; i++) { // expect: blocked
            first.setValue(first.getValue() * 2);
        }
        TreeSet<Integer> sorted = new TreeSet<>(list);
        java.util.SortedSet<Integer> small = sorted.headSet(5);
        for (int i = 0; i < 3; i++) { // expect: blocked raw(small)
            out[i] += small.size();
            sorted.pollFirst();
        }
        ByteBuffer bytes = ByteBuffer.allocate(16);
        byte[] behind = bytes.array();
        for (int i = 1; i < 10; i++) { // expect: blocked raw(bytes)
            behind[i] = (byte) (bytes.get(i - 1) + 1);
        }
        StringBuilder inner = new StringBuilder();
        List<StringBuilder> holder = List.of(inner);
        for (int i = 0; i < 3; i++) { // expect: blocked raw(holder)
            out[i] += holder.toString().length();
            inner.append(i);
        }
        Map<Integer, Integer> counts = new java.util.HashMap<>(Map.of(0, 1, 1, 2, 2, 3));
        List<Map.Entry<Integer, Integer>> entries = new ArrayList<>(counts.entrySet());
        entries.sort(Map.Entry.comparingByValue());
        for (int i = 0; i < 3; i++) { // expect: doall
            out[i] += entries.get(i).getValue() + counts.entrySet().stream().mapToInt(e -> e.getValue()).sum();
        }
        for (int i = 0; i < 3; i++) { // expect: blocked raw(entries)
            out[i] += entries.iterator().next().getValue();
            counts.put(0, i);
        }
        System.out.println(Arrays.toString(out) + Arrays.toString(boxes) + recent + behind[9]);
    }
}
