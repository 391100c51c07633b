package advise.parallel.pipeline;

import advise.c.syntax.Node;
import advise.findings.Location;
import advise.findings.Staging;
import advise.parallel.draft.LoopCode;
import java.util.List;

/** The way from the syntax of a loop to the stages of its pieces. */
record Placements(LoopCode loop, List<Staging.Placement> all) {
    List<Staging.Placement> in(Node node) {
        return node.last() < node.first()
                ? List.of()
                : all.stream()
                        .filter(placement -> holds(node, placement.statement()))
                        .toList();
    }

    boolean holds(Node node, Location place) {
        return loop.code().locate(node.first()).compareTo(place) <= 0
                && place.compareTo(loop.code().locate(node.last())) <= 0;
    }
}
