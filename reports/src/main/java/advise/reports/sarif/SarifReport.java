package advise.reports.sarif;

import advise.findings.AnnotationCheck;
import advise.findings.BlockedTasks;
import advise.findings.Blocker;
import advise.findings.Diagnosis;
import advise.findings.Evidence;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Overlaps;
import advise.findings.Span;
import advise.findings.Suggestion;
import advise.findings.Survey;
import advise.findings.TaskGroup;
import advise.reports.json.Json;
import advise.reports.sarif.Results.Related;
import advise.reports.wording.AnnotationWords;
import advise.reports.wording.BlockerWords;
import advise.reports.wording.EvidenceWords;
import advise.reports.wording.LoopWords;
import advise.reports.wording.Remark;
import advise.reports.wording.RunWords;
import advise.reports.wording.StepWords;
import advise.reports.wording.TaskWords;
import advise.reports.wording.Words;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One result for each loop that ran, each group of tasks, and each annotation that is suggested or false. */
public final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private final Results results;

    private SarifReport(Results results) {
        this.results = results;
    }

    public static String render(Survey survey) {
        ObjectNode log = Json.object().put("$schema", SCHEMA).put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        ObjectNode driver = run.putObject("tool").putObject("driver").put("name", "advise");
        Json.array(driver, "rules", List.of(Rule.values()), (node, rule) -> rule.describe(node));
        Json.array(
                run.putArray("invocations").addObject().put("executionSuccessful", true),
                "toolExecutionNotifications",
                RunWords.warnings(survey.findings()),
                (node, warning) -> Results.message(node.put("level", "warning"), warning));
        run.put("columnKind", "unicodeCodePoints")
                .putObject("originalUriBaseIds")
                .putObject(Results.ROOT)
                .putObject("description")
                .put("text", "The deepest directory that holds the sources and the build.");
        var report = new SarifReport(new Results(survey, run.putArray("results")));
        Overlaps overlaps = survey.findings().overlaps();
        inSourceOrder(survey.diagnoses(), diagnosis -> diagnosis.loop().location())
                .filter(diagnosis -> !LoopWords.isOutOfFocus(diagnosis.loop()))
                .forEach(report::loop);
        inSourceOrder(overlaps.tasks(), group -> TaskWords.start(group.members()))
                .forEach(report::tasks);
        inSourceOrder(overlaps.blockedTasks(), group -> TaskWords.start(group.members()))
                .forEach(report::blocked);
        survey.findings().annotations().stream()
                .filter(check -> check.outcome().isFault())
                .forEach(report::fault);
        return Json.document(log);
    }

    /** Like results are numbered in their fingerprints, so their order must not depend on the input of the runs. */
    private static <T> Stream<T> inSourceOrder(List<T> items, Function<T, Location> place) {
        return items.stream().sorted(Comparator.comparing(place));
    }

    private void loop(Diagnosis diagnosis) {
        LoopFinding loop = diagnosis.loop();
        Location near = loop.location();
        Rule.of(loop.judgement().verdict()).ifPresent(rule -> {
            List<Blocker> blockers = loop.judgement().blockers();
            Stream<String> sentences = Stream.of(
                            Stream.of(LoopWords.title(loop) + ".", LoopWords.summary(loop)),
                            reasons(blockers, near),
                            LoopWords.remarks(loop).stream().map(SarifReport::sentence),
                            diagnosis.steps().stream().limit(1).map(step -> "Next: " + StepWords.explain(step, loop)))
                    .flatMap(part -> part);
            Stream<Related> related = Stream.concat(ends(blockers), doubts(loop.evidence(), near));
            ObjectNode properties = results.add(
                            rule, new Span(near, loop.endLine(), ""), loop.function(), sentences, related)
                    .put("evidence", EvidenceWords.level(loop.evidence()))
                    .put("share", loop.share().inclusive());
            loop.prospect().gain().ifPresent(gain -> properties.put("speedup", gain.speedup()));
        });
        loop.annotations().suggestions().forEach(suggestion -> suggestion(suggestion, loop));
    }

    private void suggestion(Suggestion suggestion, LoopFinding loop) {
        Stream<Related> critical = loop.annotations().criticalDependences().stream()
                .filter(dependence -> dependence.data().equals(suggestion.subject()))
                .flatMap(dependence -> Stream.of(
                        new Related(dependence.from(), dependence.data() + " might be written here"),
                        new Related(dependence.to(), dependence.data() + " might then be read here")));
        results.add(
                        Rule.SUGGESTED_ANNOTATION,
                        new Span(suggestion.place(), suggestion.place().line(), ""),
                        loop.function(),
                        Stream.of(AnnotationWords.explain(suggestion, suggestion.place())),
                        Stream.concat(Stream.of(new Related(loop.location(), "the loop")), critical))
                .put("share", loop.share().inclusive());
    }

    private void fault(AnnotationCheck check) {
        results.add(
                        Rule.FALSE_ANNOTATION,
                        new Span(check.location(), check.location().line(), ""),
                        "",
                        Stream.of(check.message()),
                        check.notes().stream().map(note -> new Related(note.location(), note.message())))
                .put("outcome", Words.of(check.outcome()));
    }

    private void tasks(TaskGroup group) {
        Stream<String> sentences = Stream.concat(
                Stream.of(
                        TaskWords.title(group) + ".",
                        TaskWords.summary(group.gain().share())),
                TaskWords.remarks(group).stream().map(Remark::text));
        Stream<Related> related = Stream.concat(
                group.members().stream().map(member -> new Related(member.start(), "a task")),
                doubts(group.evidence(), TaskWords.start(group.members())));
        results.add(Rule.TASKS, group.members().get(0), group.function(), sentences, related)
                .put("evidence", EvidenceWords.level(group.evidence()))
                .put("share", group.gain().share())
                .put("speedup", group.gain().speedup());
    }

    private void blocked(BlockedTasks group) {
        Stream<String> sentences = Stream.concat(
                Stream.of(TaskWords.title(group) + ".", TaskWords.summary(group.share())),
                reasons(group.blockers(), TaskWords.start(group.members())));
        results.add(Rule.BLOCKED_TASKS, group.members().get(0), group.function(), sentences, ends(group.blockers()))
                .put("share", group.share());
    }

    private static String sentence(Remark remark) {
        return remark.kind() == Remark.Kind.CODE ? "`" + remark.text() + "`." : remark.text();
    }

    private static Stream<String> reasons(List<Blocker> blockers, Location near) {
        return BlockerWords.onePerSubject(blockers, blocker -> blocker).stream()
                .limit(3)
                .map(blocker -> "Blocker: " + BlockerWords.explain(blocker, near) + ".");
    }

    private static Stream<Related> ends(List<Blocker> blockers) {
        return blockers.stream().flatMap(blocker -> {
            List<String> ends = BlockerWords.ends(blocker);
            String subject =
                    blocker.kind().isDependence() ? blocker.kind() + " on " + blocker.subject() : blocker.subject();
            return IntStream.range(0, ends.size())
                    .mapToObj(end -> new Related(
                            end == 0 ? blocker.from() : blocker.to(),
                            (subject.isEmpty() ? "" : subject + ": ") + ends.get(end) + " here"));
        });
    }

    private static Stream<Related> doubts(Evidence evidence, Location near) {
        return evidence.doubts().stream()
                .map(doubt -> new Related(doubt.from(), "Unproven: " + EvidenceWords.explain(doubt, near)));
    }
}
