package advise.reports.json;

import static advise.reports.json.Json.array;
import static advise.reports.json.Json.place;
import static advise.reports.json.Json.rows;

import advise.findings.CallSite;
import advise.findings.RegionDependences;
import advise.findings.Slice;
import advise.findings.SourceText;
import advise.findings.Survey;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The bulk of the export: the tree of time, the calls, the raw dependences and the sources. */
final class SurveyJson {
    private SurveyJson() {}

    static void survey(ObjectNode root, Survey survey) {
        array(root, "tree", survey.tree(), SurveyJson::slice);
        rows(
                root,
                "definitions",
                survey.definitions(),
                (node, function) -> place(node.put("name", function.name()), function.location())
                        .put("endLine", function.endLine()));
        rows(root, "calls", survey.calls(), SurveyJson::call);
        array(root, "dependences", survey.dependences(), (node, region) -> {
            Json.region(node, region.loop(), region.location(), region.function(), region.share());
            rows(node, "items", region.items(), SurveyJson::dependence);
        });
        array(root, "sources", survey.sources(), SurveyJson::source);
    }

    private static void slice(ObjectNode node, Slice slice) {
        Json.region(node, slice.loop(), slice.location(), slice.function(), slice.share());
        array(node, "children", slice.children(), SurveyJson::slice);
    }

    private static void call(ObjectNode node, CallSite call) {
        place(node, call.location())
                .put("caller", call.caller())
                .put("callee", call.callee().name())
                .put("count", call.count())
                .put("share", call.share());
    }

    private static void dependence(ObjectNode node, RegionDependences.Item item) {
        node.put("kind", item.kind().name()).put("data", item.data()).put("distance", item.distance());
        Json.ends(node, item.from().access(), item.to().access());
        item.from().via().ifPresent(call -> place(node.putObject("fromVia"), call));
        item.to().via().ifPresent(call -> place(node.putObject("toVia"), call));
    }

    private static void source(ObjectNode node, SourceText source) {
        Json.names(node.put("file", source.file()), "lines", source.lines());
        rows(
                node,
                "heat",
                source.heat(),
                (item, heat) -> Json.share(item.put("line", heat.line()).put("runs", heat.runs()), heat.share()));
    }
}
