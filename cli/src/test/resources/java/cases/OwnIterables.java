import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;

/** A for-each is counted over the JDK's collections, but an iterator of the program's has state. The expectations are model-labelled. */
public class OwnIterables {
    record Countdown(int start) implements Iterable<Integer> {
        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                int left = start;

                public boolean hasNext() {
                    return left > 0;
                }

                public Integer next() {
                    return left--;
                }
            };
        }
    }

    static final class Bag extends LinkedList<int[]> {}

    public static void main(String[] args) {
        Bag bag = new Bag();
        for (int size : new Countdown(9)) { // expect: blocked raw(left) raw(bag)
            bag.add(new int[size]);
        }
        for (int[] item : bag) { // expect: doall
            item[0] = item.length;
        }
        Iterator<Integer> once = List.of(1, 2, 3, 4).iterator();
        Iterable<Integer> rest = () -> once;
        int sum = 0;
        for (int value : rest) { // expect: blocked
            sum += value;
        }
        for (Iterator<int[]> items = bag.iterator(); items.hasNext(); ) { // expect: blocked
            if (items.next().length % 2 == 0) {
                items.remove();
            }
        }
        System.out.println(sum + " " + bag.size());
    }
}
