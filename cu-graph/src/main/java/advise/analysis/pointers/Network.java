package advise.analysis.pointers;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Sets of objects that flow along edges until nothing changes. A watcher may add edges for each object that arrives. */
final class Network {
    /** A value that may hold addresses. */
    final class Node {
        private final BitSet objects = new BitSet();
        private final List<Node> successors = new ArrayList<>(2);
        private final List<IntPredicate> watchers = new ArrayList<>(0);
        private @Nullable BitSet arrived;

        BitSet objects() {
            return objects;
        }

        int size() {
            return objects.cardinality();
        }

        void add(int object) {
            var single = new BitSet();
            single.set(object);
            receive(single);
        }

        /** Takes all that the source holds, now and later. */
        void from(@Nullable Node source) {
            if (source != null && source != this) {
                source.successors.add(this);
                receive(source.objects);
            }
        }

        /** Shows the watcher each object once. */
        void forEach(IntConsumer watcher) {
            until(object -> {
                watcher.accept(object);
                return false;
            });
        }

        /** The same, but a watcher that returns true needs to see no more. */
        void until(IntPredicate watcher) {
            BitSet known = (BitSet) objects.clone();
            if (arrived != null) {
                known.andNot(arrived);
            }
            watchers.add(watcher);
            if (!known.isEmpty()) {
                late.add(() -> show(known, watcher));
            }
        }

        private void show(BitSet news, IntPredicate watcher) {
            for (int object = news.nextSetBit(0); object >= 0; object = news.nextSetBit(object + 1)) {
                if (watcher.test(object)) {
                    watchers.remove(watcher);
                    return;
                }
            }
        }

        private void receive(BitSet offered) {
            scratch.clear();
            scratch.or(offered);
            scratch.andNot(objects);
            if (!scratch.isEmpty()) {
                if (arrived == null) {
                    arrived = new BitSet();
                    changed.add(this);
                }
                arrived.or(scratch);
                objects.or(scratch);
            }
        }

        private void passOn() {
            BitSet news = requireNonNull(arrived);
            arrived = null;
            for (IntPredicate watcher : List.copyOf(watchers)) {
                show(news, watcher);
            }
            successors.forEach(successor -> successor.receive(news));
        }
    }

    private final Deque<Node> changed = new ArrayDeque<>();
    private final Deque<Runnable> late = new ArrayDeque<>();
    private final BitSet scratch = new BitSet();

    Node node() {
        return new Node();
    }

    @Nullable
    Node union(@Nullable Node one, @Nullable Node other) {
        if (one == null || other == null || one == other) {
            return one == null ? other : one;
        }
        Node both = node();
        both.from(one);
        both.from(other);
        return both;
    }

    /** Puts off work that would otherwise nest as deeply as the program's calls do. */
    void later(Runnable work) {
        late.add(work);
    }

    void solve() {
        while (!changed.isEmpty() || !late.isEmpty()) {
            if (late.isEmpty()) {
                changed.remove().passOn();
            } else {
                late.remove().run();
            }
        }
    }
}
