package advise.reports;

import static advise.reports.JsonReport.array;
import static advise.reports.JsonReport.place;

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
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The JSON fields on gains, pipelines, DOACROSS loops, tasks and computational units. docs/verdicts.md and tasks.md list them. */
final class OverlapJson {
    private OverlapJson() {}

    static void plan(ObjectNode node, Plan plan) {
        node.put("threads", plan.threads()).put("speedup", plan.speedup());
        array(node, "changes", plan.changes(), (item, change) -> {
            place(item.put("kind", Words.of(change.kind())), change.location())
                    .put("function", change.function())
                    .put("share", change.gain().share());
            gain(item, change.gain());
        });
    }

    static void prospect(ObjectNode loop, Prospect prospect) {
        prospect.gain().ifPresent(gain -> gain(loop, gain));
        prospect.pipeline().ifPresent(pipeline -> {
            array(loop, "stages", pipeline.stages(), OverlapJson::stage);
            names(loop, "privatize", pipeline.privateData());
            loop.put("readsAhead", pipeline.splitsStreams()).put("queuesOutput", pipeline.queuesOutput());
        });
        prospect.doacross().ifPresent(doacross -> doacross(loop.putObject("doacross"), doacross));
    }

    static void overlaps(ObjectNode root, Overlaps overlaps) {
        array(root, "tasks", overlaps.tasks(), OverlapJson::group);
        array(root, "blockedTasks", overlaps.blockedTasks(), OverlapJson::blocked);
        array(root, "graphs", overlaps.graphs(), OverlapJson::graph);
    }

    private static void gain(ObjectNode node, Gain gain) {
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
        gain(node.put("overlap", doacross.overlap()), doacross.gain());
    }

    private static void group(ObjectNode node, TaskGroup group) {
        node.put("kind", Words.of(group.kind()))
                .put("function", group.function())
                .put("evidence", "observed")
                .put("share", group.gain().share());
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
        Location start = group.members().get(0).start();
        array(node, "blockers", group.blockers(), (item, blocker) -> JsonReport.blocker(item, blocker, start));
    }

    private static void graph(ObjectNode node, UnitGraph graph) {
        place(node.put("region", graph.loop() ? "loop" : "function"), graph.location())
                .put("function", graph.function())
                .put("share", graph.share());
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

    private static void names(ObjectNode node, String field, List<String> names) {
        names.forEach(node.putArray(field)::add);
    }
}
