package advise.analysis.symbolic;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list that only grows at its front, so that the paths of a branch share what came before it. */
final class Chain<T> {
    private final @Nullable T head;
    private final @Nullable Chain<T> tail;
    private final int length;

    Chain() {
        this(null, null, 0);
    }

    private Chain(@Nullable T head, @Nullable Chain<T> tail, int length) {
        this.head = head;
        this.tail = tail;
        this.length = length;
    }

    Chain<T> with(T item) {
        return new Chain<>(item, this, length + 1);
    }

    Chain<T> withAll(List<T> items) {
        Chain<T> longer = this;
        for (T item : items) {
            longer = longer.with(item);
        }
        return longer;
    }

    /** Newest first. */
    List<T> items() {
        return since(0);
    }

    /** The items that were added to an earlier form of it. */
    List<T> since(Chain<T> earlier) {
        return since(earlier.length);
    }

    private List<T> since(int earlier) {
        List<T> items = new ArrayList<>();
        for (Chain<T> link = this; link.length > earlier; link = requireNonNull(link.tail)) {
            items.add(requireNonNull(link.head));
        }
        return items;
    }

    /** The items of both. */
    Chain<T> common(Chain<T> other) {
        Chain<T> one = this;
        Chain<T> two = other;
        while (one != two && one.length + two.length > 0) {
            if (one.length >= two.length) {
                one = requireNonNull(one.tail);
            } else {
                two = requireNonNull(two.tail);
            }
        }
        List<T> both = since(one);
        both.retainAll(new HashSet<>(other.since(two)));
        Collections.reverse(both);
        return one.withAll(both);
    }
}
