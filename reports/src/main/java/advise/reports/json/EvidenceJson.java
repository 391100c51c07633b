package advise.reports.json;

import static advise.reports.json.Json.array;
import static advise.reports.json.Json.ends;
import static advise.reports.json.Json.place;

import advise.findings.AnnotationCheck;
import advise.findings.Evidence;
import advise.findings.Location;
import advise.findings.LoopAnnotations;
import advise.findings.Suggestion;
import advise.model.Annotation;
import advise.reports.wording.EvidenceWords;
import advise.reports.wording.GuardWords;
import advise.reports.wording.Words;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The fields on proofs, doubts and annotations. */
final class EvidenceJson {
    private EvidenceJson() {}

    static void evidence(ObjectNode node, Evidence evidence, Location near) {
        node.put("evidence", EvidenceWords.level(evidence));
        array(node, "doubts", evidence.doubts(), (item, doubt) -> {
            LoopJson.remark(item, doubt.kind(), doubt.subject(), EvidenceWords.explain(doubt, near));
            ends(item.put("other", doubt.other()), doubt.from(), doubt.to()).put("neverRan", doubt.neverRan());
        });
        Json.names(
                node, "guards", evidence.guards().stream().map(GuardWords::of).toList());
        array(
                node,
                "premises",
                evidence.premises(),
                (item, premise) ->
                        place(item.put("macro", premise.macro()).put("value", premise.value()), premise.location()));
    }

    static void annotations(ObjectNode loop, LoopAnnotations annotations) {
        array(
                loop,
                "criticalDependences",
                annotations.criticalDependences(),
                (item, critical) -> ends(item.put("data", critical.data()), critical.from(), critical.to()));
        List<Suggestion> all = annotations.suggestions();
        array(loop, "kills", all.stream().filter(EvidenceJson::isKill).toList(), (item, kill) -> {
            place(item.put("data", kill.subject()).putObject("before"), kill.place());
            suggestion(item, kill);
        });
        array(loop, "suggestions", all.stream().filter(other -> !isKill(other)).toList(), (item, other) -> {
            place(
                    item.put("kind", Words.of(other.kind()))
                            .put("subject", other.subject())
                            .putObject("at"),
                    other.place());
            suggestion(item, other);
        });
        array(
                loop,
                "reliances",
                annotations.reliances(),
                (item, reliance) -> place(
                        item.put("kind", Words.of(reliance.kind()))
                                .put("subject", reliance.subject())
                                .putObject("at"),
                        reliance.location()));
    }

    static void check(ObjectNode node, AnnotationCheck check) {
        place(node, check.location())
                .put("outcome", Words.of(check.outcome()))
                .put("trusted", check.outcome().isTrusted())
                .put("message", check.message());
        array(
                node,
                "notes",
                check.notes(),
                (item, note) -> place(item, note.location()).put("message", note.message()));
    }

    private static boolean isKill(Suggestion suggestion) {
        return suggestion.kind() == Annotation.Kind.KILL;
    }

    private static void suggestion(ObjectNode node, Suggestion suggestion) {
        node.put("text", suggestion.text()).put("promise", suggestion.promise()).put("seen", suggestion.evidence());
        suggestion.gain().ifPresent(gain -> OverlapJson.gain(node, gain));
    }
}
