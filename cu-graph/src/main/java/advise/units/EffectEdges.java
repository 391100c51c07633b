package advise.units;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The order that side effects impose on the pieces of a region. */
public final class EffectEdges {
    private EffectEdges() {}

    /**
     * For iterations that overlap: the pieces on each channel form a cycle. A piece that may end the program does not
     * count, as for a parallel loop, unless it did.
     */
    public static List<Edge> acrossIterations(RegionGraph graph) {
        List<Edge> edges = new ArrayList<>();
        Map<String, Integer> first = new HashMap<>();
        Map<String, Edge> closing = new TreeMap<>();
        List<String> streams = List.of(SideEffect.INPUT, SideEffect.OUTPUT);
        for (Piece piece : graph.pieces()) {
            List<String> used = graph.effects(piece).stream()
                    .filter(SideEffect::usesStream)
                    .map(SideEffect::channel)
                    .distinct()
                    .toList();
            streams = used.isEmpty() ? streams : used;
            for (SideEffect effect : graph.effects(piece)) {
                for (String channel : channels(effect, streams)) {
                    var cause = new Edge.Unseen(effect);
                    int start = first.computeIfAbsent(channel, key -> piece.id());
                    Edge before = closing.put(channel, new Edge(piece.id(), start, 1, cause));
                    if (before != null && before.from() != piece.id()) {
                        edges.add(new Edge(before.from(), piece.id(), 0, cause));
                    }
                }
            }
        }
        edges.addAll(closing.values());
        return edges;
    }

    /** A test for errors goes with the streams that were used last. If it asks another, it only learns of an error at another time. */
    private static List<String> channels(SideEffect effect, List<String> lastUsed) {
        if (effect.kind() == SideEffect.Kind.NO_RETURN) {
            return List.of();
        }
        return effect.channel().equals(SideEffect.STATUS) ? lastUsed : List.of(effect.channel());
    }

    /** For pieces of one call or iteration that overlap: all I/O keeps its order, and nothing passes an unknown call. */
    public static List<Edge> withinInstance(RegionGraph graph) {
        List<Edge> edges = new ArrayList<>();
        Map<String, Piece> latest = new HashMap<>();
        int barrier = 0;
        Edge.@Nullable Unseen holdsBack = null;
        int holder = 0;
        for (Piece piece : graph.pieces()) {
            if (holdsBack != null) {
                edges.add(new Edge(holder, piece.id(), 0, holdsBack));
            }
            for (SideEffect effect : graph.effects(piece)) {
                var cause = new Edge.Unseen(effect);
                boolean local = effect.kind() == SideEffect.Kind.HIDDEN_STATE;
                Piece before = latest.put(local ? effect.channel() : "", piece);
                if (before != null && before.id() != piece.id()) {
                    edges.add(new Edge(before.id(), piece.id(), 0, cause));
                }
                if (effect.isBarrier()) {
                    IntStream.range(barrier, piece.id()).forEach(id -> edges.add(new Edge(id, piece.id(), 0, cause)));
                    barrier = piece.id();
                }
                if (!local && effect.kind() != SideEffect.Kind.IO) {
                    holdsBack = cause;
                    holder = piece.id();
                }
            }
        }
        return edges;
    }
}
