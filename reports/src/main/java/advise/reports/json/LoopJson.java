package advise.reports.json;

import static advise.reports.json.Json.array;
import static advise.reports.json.Json.names;
import static advise.reports.json.Json.place;

import advise.findings.Advice;
import advise.findings.Blocker;
import advise.findings.CallSite;
import advise.findings.Characteristics;
import advise.findings.Diagnosis;
import advise.findings.Judgement;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.VariableRole;
import advise.reports.wording.AdviceWords;
import advise.reports.wording.BlockerWords;
import advise.reports.wording.ParallelStream;
import advise.reports.wording.Pragma;
import advise.reports.wording.StepWords;
import advise.reports.wording.Words;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The fields of a loop. */
final class LoopJson {
    private LoopJson() {}

    static void loop(ObjectNode node, Diagnosis diagnosis) {
        LoopFinding loop = diagnosis.loop();
        Judgement judgement = loop.judgement();
        place(node, loop.location())
                .put("endLine", loop.endLine())
                .put("function", loop.function())
                .put("verdict", Words.of(judgement.verdict()));
        EvidenceJson.evidence(node, loop.evidence(), loop.location());
        Json.share(node, loop.share());
        node.put("instances", loop.instances()).put("iterations", loop.iterations());
        loop.uncoveredLines().forEach(node.putArray("uncoveredLines")::add);
        array(node, "variables", judgement.variables(), LoopJson::variable);
        array(node, "blockers", diagnosis.trails(), (item, trail) -> {
            blocker(item, trail.blocker(), loop.location());
            array(item, "fromCalls", trail.fromCalls(), LoopJson::call);
            array(item, "toCalls", trail.toCalls(), LoopJson::call);
        });
        judgement
                .advice()
                .ifPresent(advice -> advice(node, advice, loop.location().isJava()));
        OverlapJson.prospect(node, loop.prospect());
        EvidenceJson.annotations(node, loop.annotations());
        characteristics(node.putObject("characteristics"), loop.characteristics());
        array(
                node,
                "nextSteps",
                diagnosis.steps(),
                (item, step) -> place(
                        remark(item, step.kind(), step.subject(), StepWords.explain(step, loop))
                                .putObject("at"),
                        step.place()));
    }

    static void variable(ObjectNode node, VariableRole variable) {
        node.put("name", variable.name()).put("role", Words.of(variable.role()));
        variable.operator().ifPresent(operator -> node.put("operator", operator.symbol()));
        variable.step().ifPresent(step -> node.put("step", step));
    }

    static void blocker(ObjectNode node, Blocker blocker, Location loop) {
        Blocker.Kind kind = blocker.kind();
        node.put("kind", kind.isDependence() ? kind.name() : Words.of(kind));
        switch (kind) {
            case RAW, WAR, WAW -> node.put("variable", blocker.subject()).put("distance", blocker.distance());
            case UNSEEN_READS, OTHER_THREADS, THREAD_LOCAL, SHARED_NODE, STACK_ALLOCATION ->
                node.put("variable", blocker.subject());
            case IO, HIDDEN_STATE, NO_RETURN, UNKNOWN_CALL -> node.put("call", blocker.subject());
            default -> {}
        }
        Json.ends(node, blocker.from(), blocker.to()).put("message", BlockerWords.explain(blocker, loop));
    }

    private static void call(ObjectNode node, CallSite call) {
        place(node, call.location()).put("callee", call.callee().name());
    }

    private static void advice(ObjectNode node, Advice advice, boolean java) {
        node.put(java ? "stream" : "pragma", java ? ParallelStream.of(advice) : Pragma.of(advice));
        array(
                node,
                "edits",
                advice.edits(),
                (item, edit) -> remark(item, edit.kind(), edit.subject(), AdviceWords.explain(edit)));
        array(
                node,
                "caveats",
                advice.caveats(),
                (item, caveat) -> remark(item, caveat.kind(), caveat.subject(), AdviceWords.explain(caveat)));
    }

    static ObjectNode remark(ObjectNode node, Enum<?> kind, String subject, String message) {
        return node.put("kind", Words.of(kind)).put("subject", subject).put("message", message);
    }

    private static void characteristics(ObjectNode node, Characteristics code) {
        node.put("lines", code.lines()).put("statements", code.statements());
        names(node, "controlVariables", code.controlVariables());
        names(node, "flaws", code.flaws().stream().map(Words::of).toList());
        node.put("pointerArithmetic", code.pointerArithmetic()).put("io", code.io());
        names(node, "onlyRead", code.onlyRead());
        names(node, "onlyWritten", code.onlyWritten());
        names(node, "readAndWritten", code.readAndWritten());
    }
}
