package advise.analysis.pointers;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The addresses that objects hold. A load sees every store to its object whose members it may overlap. */
final class Contents {
    /** An object with more links than this is used as many types; further members of it are not told apart. */
    private static final int MOST_LINKS = 600;

    private static final class Cells {
        final Map<Members, Network.Node> loaded = new LinkedHashMap<>();
        final Map<Members, Network.Node> stored = new LinkedHashMap<>();
        int links;
    }

    private record Access(Network.Node address, Members members) {}

    private final Network network;
    private final IntPredicate writable;
    private final Map<Integer, Cells> cells = new HashMap<>();
    private final Map<Access, Network.Node> loads = new HashMap<>();
    private final Map<Access, Network.Node> stores = new HashMap<>();

    Contents(Network network, IntPredicate writable) {
        this.network = network;
        this.writable = writable;
    }

    Network.Node load(Network.Node address, Members members) {
        return loads.computeIfAbsent(new Access(address, members), key -> {
            Network.Node value = network.node();
            address.forEach(object -> value.from(loaded(object, members)));
            return value;
        });
    }

    void store(Network.@Nullable Node address, Members members, Network.@Nullable Node value) {
        if (address != null && value != null) {
            stores.computeIfAbsent(new Access(address, members), key -> {
                        Network.Node all = network.node();
                        address.forEach(object -> {
                            if (writable.test(object)) {
                                stored(object, members).from(all);
                            }
                        });
                        return all;
                    })
                    .from(value);
        }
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
