package advise.reports.json;

import static advise.reports.json.Json.array;
import static advise.reports.json.Json.names;
import static advise.reports.json.Json.place;

import advise.findings.BlockedTasks;
import advise.findings.Doacross;
import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.Overlaps;
import advise.findings.Plan;
import advise.findings.Prospect;
import advise.findings.Span;
import advise.findings.Stage;
import advise.findings.TaskGroup;
import advise.findings.UnitGraph;
import advise.reports.wording.TaskWords;
import advise.reports.wording.Words;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The JSON fields on gains, pipelines, DOACROSS loops, tasks and computational units. */
final class OverlapJson {
    private OverlapJson() {}

    static void plan(ObjectNode node, Plan plan, List<Plan> scaling) {
        node.put("threads", plan.threads()).put("speedup", plan.speedup());
        array(node, "changes", plan.changes(), (item, change) -> {
            place(item.put("kind", Words.of(change.kind())), change.location())
                    .put("function", change.function())
                    .put("share", change.gain().share());
            gain(item, change.gain());
        });
        array(
                node,
                "scaling",
                scaling,
                (item, other) -> item.put("threads", other.threads()).put("speedup", other.speedup()));
    }

    static void prospect(ObjectNode loop, Prospect prospect) {
        prospect.gain().ifPresent(gain -> gain(loop, gain));
        prospect.pipeline().ifPresent(pipeline -> {
            array(loop, "stages", pipeline.stages(), OverlapJson::stage);
            names(loop, "privatize", pipeline.privateData());
            loop.put("readsAhead", pipeline.splitsStreams()).put("queuesOutput", pipeline.queuesOutput());
        });
        prospect.speculation()
                .ifPresent(found -> gain(loop.putObject("speculation").put("chunk", found.chunk()), found.gain()));
        prospect.doacross().ifPresent(doacross -> doacross(loop.putObject("doacross"), doacross));
    }

    static void overlaps(ObjectNode root, Overlaps overlaps) {
        array(root, "tasks", overlaps.tasks(), OverlapJson::group);
        array(root, "blockedTasks", overlaps.blockedTasks(), OverlapJson::blocked);
        array(root, "graphs", overlaps.graphs(), OverlapJson::graph);
    }

    static void gain(ObjectNode node, Gain gain) {
        node.put("speedup", gain.speedup())
                .put("programSpeedup", gain.programSpeedup())
                .put("worthIt", gain.pays());
    }

    private static void stage(ObjectNode node, Stage stage) {
        node.put("share", stage.share()).put("replicable", stage.replicable());
        array(node, "code", stage.code(), OverlapJson::span);
        names(node, "receives", stage.receives());
        names(node, "orderedBy", stage.orderedBy());
    }

    private static void doacross(ObjectNode node, Doacross doacross) {
        doacross.distances().forEach(node.putArray("distances")::add);
        span(node.putObject("waitBefore"), doacross.waitBefore());
        span(node.putObject("postAfter"), doacross.postAfter());
        array(node, "variables", doacross.variables(), LoopJson::variable);
        gain(node.put("overlap", doacross.overlap()), doacross.gain());
    }

    private static void group(ObjectNode node, TaskGroup group) {
        node.put("kind", Words.of(group.kind()))
                .put("function", group.function())
                .put("share", group.gain().share());
        EvidenceJson.evidence(node, group.evidence(), TaskWords.start(group.members()));
        gain(node, group.gain());
        array(node, "members", group.members(), OverlapJson::span);
        group.loop().ifPresent(loop -> {
            place(node.putObject("loop"), loop);
            array(node, "followers", group.followers(), OverlapJson::span);
        });
        group.joinBefore().ifPresent(join -> place(node.putObject("joinBefore"), join));
        names(node, "privatize", group.privateData());
        names(node, "guard", group.guarded());
        group.cutoffDepth().ifPresent(depth -> node.put("cutoffDepth", depth));
    }

    private static void blocked(ObjectNode node, BlockedTasks group) {
        node.put("kind", Words.of(group.kind()))
                .put("function", group.function())
                .put("share", group.share());
        array(node, "members", group.members(), OverlapJson::span);
        Location start = TaskWords.start(group.members());
        array(node, "blockers", group.blockers(), (item, blocker) -> LoopJson.blocker(item, blocker, start));
    }

    private static void graph(ObjectNode node, UnitGraph graph) {
        Json.region(node, graph.loop(), graph.location(), graph.function(), graph.share());
        array(node, "units", graph.units(), OverlapJson::unit);
        array(node, "edges", graph.edges(), (item, link) -> {
            item.put("from", link.from()).put("to", link.to()).put("kind", link.kind());
            names(item.put("distance", link.distance()), "data", link.data());
        });
    }

    private static void unit(ObjectNode node, UnitGraph.Node unit) {
        span(node.put("kind", Words.of(unit.kind())), unit.code());
        node.put("share", unit.share());
        names(node, "readSet", unit.readSet());
        names(node, "writeSet", unit.writeSet());
        unit.readPhase().forEach(node.putArray("readPhase")::add);
        unit.writePhase().forEach(node.putArray("writePhase")::add);
    }

    private static void span(ObjectNode node, Span span) {
        place(node, span.start()).put("endLine", span.endLine());
        if (!span.call().isEmpty()) {
            node.put("call", span.call());
        }
    }
}
