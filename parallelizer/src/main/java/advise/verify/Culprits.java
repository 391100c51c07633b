package advise.verify;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Finds the changes behind a fault of all of them, by halving. */
final class Culprits {
    /** Builds and runs a program with only some changes. */
    interface Test<T> {
        boolean fails(List<T> changes) throws IOException;
    }

    private Culprits() {}

    /** Each list fails, and does not without any one of its changes. Most hold one change. */
    static <T> List<List<T>> among(List<T> failing, Test<T> test) throws IOException {
        if (failing.size() == 1) {
            return List.of(failing);
        }
        int middle = failing.size() / 2;
        List<List<T>> found = new ArrayList<>();
        for (List<T> half : List.of(failing.subList(0, middle), failing.subList(middle, failing.size()))) {
            if (test.fails(half)) {
                found.addAll(among(half, test));
            }
        }
        return found.isEmpty() ? List.of(together(failing, test)) : found;
    }

    private static <T> List<T> together(List<T> failing, Test<T> test) throws IOException {
        List<T> needed = failing;
        for (T change : failing) {
            List<T> rest =
                    needed.stream().filter(other -> !other.equals(change)).toList();
            if (rest.size() > 1 && test.fails(rest)) {
                needed = rest;
            }
        }
        return needed;
    }
}
