package advise.reports;

import advise.findings.Advice;
import advise.findings.Blocker;
import advise.findings.Findings;
import advise.findings.Judgement;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Share;
import advise.findings.VariableRole;
import advise.profile.Run;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiConsumer;

/** The report for programs. docs/verdicts.md lists its fields. */
public final class JsonReport {
    private static final int FORMAT_VERSION = 1;

    // Escaping all but ASCII keeps the text right in any locale, and control characters away from a terminal.
    private static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private JsonReport() {}

    public static String render(Findings findings) {
        ObjectNode root = JSON.createObjectNode().put("formatVersion", FORMAT_VERSION);
        findings.threshold().ifPresent(share -> root.put("threshold", share));
        OverlapJson.plan(root.putObject("plan"), findings.overlaps().plan());
        array(root, "runs", findings.runs(), JsonReport::run);
        array(
                root,
                "leftOut",
                findings.leftOut(),
                (node, left) -> run(node.put("changedFile", left.changedFile()), left.run()));
        array(
                root,
                "untraced",
                findings.untraced(),
                (node, function) -> place(node.put("name", function.name()), function.location())
                        .put("reason", function.reason()));
        array(
                root,
                "functions",
                findings.functions(),
                (node, function) ->
                        share(place(node.put("name", function.name()), function.location()), function.share()));
        array(root, "loops", findings.loops(), JsonReport::loop);
        OverlapJson.overlaps(root, findings.overlaps());
        try {
            // DEL is the one control character that Jackson leaves as it is.
            return JSON.writerWithDefaultPrettyPrinter()
                            .writeValueAsString(root)
                            .replace("\177", "\\u007F") + "\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void run(ObjectNode node, Run run) {
        node.put("name", run.name()).put("started", run.started().toString());
        run.command().forEach(node.putArray("command")::add);
        run.cutShort().ifPresent(why -> node.put("partial", why));
    }

    private static void loop(ObjectNode node, LoopFinding loop) {
        Judgement judgement = loop.judgement();
        place(node, loop.location())
                .put("endLine", loop.endLine())
                .put("function", loop.function())
                .put("verdict", Words.of(judgement.verdict()))
                .put("evidence", "observed");
        share(node, loop.share());
        node.put("instances", loop.instances()).put("iterations", loop.iterations());
        loop.uncoveredLines().forEach(node.putArray("uncoveredLines")::add);
        array(node, "variables", judgement.variables(), JsonReport::variable);
        array(node, "blockers", judgement.blockers(), (item, blocker) -> blocker(item, blocker, loop.location()));
        judgement.advice().ifPresent(advice -> advice(node, advice));
        OverlapJson.prospect(node, loop.prospect());
    }

    private static void variable(ObjectNode node, VariableRole variable) {
        node.put("name", variable.name()).put("role", Words.of(variable.role()));
        variable.operator().ifPresent(operator -> node.put("operator", operator.symbol()));
        variable.step().ifPresent(step -> node.put("step", step));
    }

    static void blocker(ObjectNode node, Blocker blocker, Location loop) {
        Blocker.Kind kind = blocker.kind();
        node.put("kind", kind.isDependence() ? kind.name() : Words.of(kind));
        switch (kind) {
            case RAW, WAR, WAW -> node.put("variable", blocker.subject()).put("distance", blocker.distance());
            case UNSEEN_READS, OTHER_THREADS, THREAD_LOCAL, STACK_ALLOCATION -> node.put("variable", blocker.subject());
            case IO, HIDDEN_STATE, NO_RETURN, UNKNOWN_CALL -> node.put("call", blocker.subject());
            default -> {}
        }
        place(node.putObject("from"), blocker.from());
        place(node.putObject("to"), blocker.to());
        node.put("message", Words.explain(blocker, loop));
    }

    private static void advice(ObjectNode node, Advice advice) {
        node.put("pragma", Pragma.of(advice));
        array(
                node,
                "edits",
                advice.edits(),
                (item, edit) -> remark(item, edit.kind(), edit.subject(), Words.explain(edit)));
        array(
                node,
                "caveats",
                advice.caveats(),
                (item, caveat) -> remark(item, caveat.kind(), caveat.subject(), Words.explain(caveat)));
    }

    private static void remark(ObjectNode node, Enum<?> kind, String subject, String message) {
        node.put("kind", Words.of(kind)).put("subject", subject).put("message", message);
    }

    static ObjectNode place(ObjectNode node, Location location) {
        return node.put("file", location.file()).put("line", location.line()).put("column", location.column());
    }

    private static void share(ObjectNode node, Share share) {
        node.put("share", share.inclusive()).put("exclusiveShare", share.exclusive());
    }

    static <T> void array(ObjectNode parent, String name, List<T> items, BiConsumer<ObjectNode, T> fill) {
        ArrayNode array = parent.putArray(name);
        items.forEach(item -> fill.accept(array.addObject(), item));
    }
}
