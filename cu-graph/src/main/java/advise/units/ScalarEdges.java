package advise.units;

import advise.flow.LoopGraph;
import advise.profile.Dependence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The dependences through variables outside memory, from reaching definitions. Two assignments are ordered only where
 * one read may see either; otherwise they just reuse a name.
 */
final class ScalarEdges {
    /** A definition is a piece's assignment. For the head, it stands for the value from before the iteration. */
    private record Definition(int piece, int variable) {}

    private final List<Piece> pieces;
    private final List<Definition> definitions = new ArrayList<>();
    private final Map<Definition, Integer> numbers = new HashMap<>();
    private final Map<Integer, BitSet> ofVariables = new TreeMap<>();
    private final Map<Integer, List<Integer>> exposedReads = new HashMap<>();
    private final Map<Integer, BitSet> reaching = new HashMap<>();
    private final Set<Edge> edges = new LinkedHashSet<>();

    ScalarEdges(Skeleton skeleton, List<Piece> pieces) {
        this.pieces = pieces;
        var atStart = new BitSet();
        pieces.forEach(piece -> piece.writes().forEach(variable -> {
            atStart.set(define(0, variable));
            define(piece.id(), variable);
        }));
        reaching.put(skeleton.order().get(0), atStart);
        Map<Integer, List<Piece>> byBlock = pieces.stream().collect(Collectors.groupingBy(Piece::block));
        for (int vertex : skeleton.order()) {
            BitSet current = reaching(vertex);
            byBlock.getOrDefault(vertex, List.of()).forEach(piece -> pass(piece, current));
            skeleton.successors(vertex).forEach(target -> reaching(target).or(current));
        }
    }

    Set<Edge> within() {
        return edges;
    }

    /** Adds what crosses the end of an iteration. */
    Set<Edge> around(LoopGraph loop, BitSet liveAfter) {
        ofVariables.forEach((variable, all) -> {
            List<Integer> readers = exposedReads.getOrDefault(variable, List.of());
            if (!loop.declares(variable) && (!readers.isEmpty() || liveAfter.get(variable))) {
                chain(sources(variable, reaching(Skeleton.OUTSIDE)), variable);
                carry(variable, sources(variable, reaching(Skeleton.NEXT)), readers);
            }
        });
        return edges;
    }

    private void carry(int variable, List<Integer> last, List<Integer> readers) {
        chain(last, variable);
        int latest = last.isEmpty() ? 0 : last.get(last.size() - 1);
        if (latest != 0) {
            readers.forEach(reader -> add(latest, reader, 1, Dependence.Kind.RAW, variable));
            if (last.get(0) == 0) {
                // An iteration may keep an older value, so it matters which one assigned last.
                add(latest, last.get(1), 1, Dependence.Kind.WAW, variable);
            }
        }
    }

    private int define(int piece, int variable) {
        return numbers.computeIfAbsent(new Definition(piece, variable), definition -> {
            ofVariables.computeIfAbsent(variable, key -> new BitSet()).set(definitions.size());
            definitions.add(definition);
            return definitions.size() - 1;
        });
    }

    private BitSet reaching(int vertex) {
        return reaching.computeIfAbsent(vertex, key -> new BitSet());
    }

    private void pass(Piece piece, BitSet current) {
        for (int variable : piece.reads()) {
            List<Integer> sources = sources(variable, current);
            chain(sources, variable);
            for (int source : sources) {
                if (source == 0) {
                    exposedReads
                            .computeIfAbsent(variable, key -> new ArrayList<>())
                            .add(piece.id());
                } else {
                    add(source, piece.id(), 0, Dependence.Kind.RAW, variable);
                }
            }
        }
        for (int variable : piece.writes()) {
            if (piece.kind() != Piece.Kind.LOOP) {
                current.andNot(ofVariables.getOrDefault(variable, new BitSet()));
            }
            current.set(define(piece.id(), variable));
        }
    }

    /** The pieces whose definitions of the variable are among those given, in their order. */
    private List<Integer> sources(int variable, BitSet given) {
        return ofVariables.getOrDefault(variable, new BitSet()).stream()
                .filter(given::get)
                .mapToObj(number -> definitions.get(number).piece())
                .toList();
    }

    private void chain(List<Integer> writers, int variable) {
        for (int i = 1; i < writers.size(); i++) {
            if (writers.get(i - 1) != 0) {
                add(writers.get(i - 1), writers.get(i), 0, Dependence.Kind.WAW, variable);
            }
        }
    }

    private void add(int from, int to, long distance, Dependence.Kind kind, int variable) {
        edges.add(new Edge(pieces.get(from).id(), to, distance, new Edge.Scalar(kind, variable)));
    }
}
