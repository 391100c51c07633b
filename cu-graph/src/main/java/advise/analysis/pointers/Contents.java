package advise.analysis.pointers;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The addresses that objects hold. A load sees every store to its object whose members it may overlap. */
final class Contents {
    /** An object with more links than this is used as many types; further members of it are not told apart. */
    private static final int MOST_LINKS = 600;

    /** Addresses with more objects than this say little, and are all taken for one, without members: the crowd. */
    private static final int MOST_TARGETS = 48;

    private static final class Cells {
        final Map<Members, Network.Node> loaded = new LinkedHashMap<>();
        final Map<Members, Network.Node> stored = new LinkedHashMap<>();
        int links;
    }

    private record Access(Network.Node address, Members members) {}

    private final Network network;
    private final IntPredicate writable;
    private final Network.Node crowd;
    private final Set<Network.Node> crowded = new HashSet<>();
    private final Map<Integer, Cells> cells = new HashMap<>();
    private final Map<Access, Network.Node> loads = new HashMap<>();
    private final Map<Access, Network.Node> stores = new HashMap<>();

    Contents(Network network, IntPredicate writable) {
        this.network = network;
        this.writable = writable;
        crowd = network.node();
    }

    Network.Node load(Network.Node address, Members members) {
        return loads.computeIfAbsent(new Access(address, members), key -> {
            Network.Node value = network.node();
            watch(address, object -> value.from(loaded(object, members)), () -> value.from(load(crowd, Members.ANY)));
            return value;
        });
    }

    void store(Network.@Nullable Node address, Members members, Network.@Nullable Node value) {
        if (address != null && value != null) {
            stores.computeIfAbsent(new Access(address, members), key -> {
                        Network.Node all = network.node();
                        IntConsumer link = object -> stored(object, members).from(writable.test(object) ? all : null);
                        watch(address, link, () -> store(crowd, Members.ANY, all));
                        return all;
                    })
                    .from(value);
        }
    }

    /** Links an access to each object at an address, until the address joins the crowd. */
    private void watch(Network.Node address, IntConsumer link, Runnable linkToCrowd) {
        address.until(object -> {
            if (address != crowd && address.size() > MOST_TARGETS) {
                if (crowded.add(address)) {
                    crowd.from(address);
                }
                linkToCrowd.run();
                return true;
            }
            link.accept(object);
            return false;
        });
    }

    /** The objects that a pointer leads to, over any number of steps. */
    Network.Node reach(Network.@Nullable Node start) {
        Network.Node reached = network.node();
        reached.from(start);
        reached.from(load(reached, Members.ANY));
        return reached;
    }

    Network.Node stored(int object, Members members) {
        Cells own = cells.computeIfAbsent(object, key -> new Cells());
        return cell(own, own.stored, own.loaded, members, (store, load) -> load.from(store));
    }

    /** What the solved network says that some part of an object holds. */
    void addHeld(int object, Members members, BitSet all) {
        Cells own = cells.get(object);
        if (own != null) {
            own.stored.forEach((stored, node) -> {
                if (stored.mayOverlap(members)) {
                    all.or(node.objects());
                }
            });
        }
    }

    private Network.Node loaded(int object, Members members) {
        Cells own = cells.computeIfAbsent(object, key -> new Cells());
        return cell(own, own.loaded, own.stored, members, Network.Node::from);
    }

    private Network.Node cell(
            Cells own,
            Map<Members, Network.Node> side,
            Map<Members, Network.Node> opposite,
            Members wanted,
            BiConsumer<Network.Node, Network.Node> link) {
        Members members = own.links > MOST_LINKS && !side.containsKey(wanted) ? Members.ANY : wanted;
        return side.computeIfAbsent(members, key -> {
            Network.Node cell = network.node();
            opposite.forEach((other, node) -> {
                if (other.mayOverlap(members)) {
                    own.links++;
                    link.accept(cell, node);
                }
            });
            return cell;
        });
    }
}
