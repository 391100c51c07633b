package lib;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;

/** Stands for code that the user leaves out. */
public class Library {
    private static int calls;

    public static final class Counting implements Comparator<Integer> {
        public int compare(Integer one, Integer other) {
            calls++;
            return one - other;
        }
    }

    public static int next() {
        return calls++;
    }

    public static IntConsumer adder(List<Integer> list) {
        return list::add;
    }

    public static List<Integer> view(List<Integer> list) {
        return Collections.unmodifiableList(list);
    }
}
