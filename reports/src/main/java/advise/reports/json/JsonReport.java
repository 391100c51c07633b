package advise.reports.json;

import static advise.reports.json.Json.array;
import static advise.reports.json.Json.place;

import advise.findings.Findings;
import advise.findings.Survey;
import advise.profile.Run;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The report for programs: the findings first, then the bulk that they rest on. */
public final class JsonReport {
    private static final int FORMAT_VERSION = 1;

    private JsonReport() {}

    public static String render(Survey survey) {
        Findings findings = survey.findings();
        ObjectNode root = Json.object().put("formatVersion", FORMAT_VERSION);
        findings.threshold().ifPresent(share -> root.put("threshold", share));
        OverlapJson.plan(root.putObject("plan"), findings.overlaps().plan(), survey.scaling());
        array(root, "runs", findings.runs(), JsonReport::run);
        array(
                root,
                "leftOut",
                findings.leftOut(),
                (node, left) ->
                        run(node.put("changedFile", left.changedFile()).put("edited", left.edited()), left.run()));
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
                        Json.share(place(node.put("name", function.name()), function.location()), function.share()));
        if (!findings.withoutDebugging().isEmpty()) {
            Json.names(root, "withoutDebugging", findings.withoutDebugging());
        }
        array(root, "annotations", findings.annotations(), EvidenceJson::check);
        array(root, "loops", survey.diagnoses(), LoopJson::loop);
        OverlapJson.overlaps(root, findings.overlaps());
        SurveyJson.survey(root, survey);
        return Json.document(root);
    }

    private static void run(ObjectNode node, Run run) {
        node.put("name", run.name()).put("started", run.started().toString());
        Json.names(node, "command", run.command());
        run.cutShort().ifPresent(why -> node.put("partial", why));
        node.put("focused", run.focused());
    }
}
