package advise.reports.html;

import advise.findings.BlockedTasks;
import advise.findings.Blocker;
import advise.findings.CallSite;
import advise.findings.Definition;
import advise.findings.Diagnosis;
import advise.findings.FunctionFinding;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Pipeline;
import advise.findings.Stage;
import advise.findings.Survey;
import advise.findings.TaskGroup;
import advise.reports.html.PageData.Detail;
import advise.reports.html.PageData.Link;
import advise.reports.html.PageData.Place;
import advise.reports.wording.AnnotationWords;
import advise.reports.wording.BlockerWords;
import advise.reports.wording.EvidenceWords;
import advise.reports.wording.LoopWords;
import advise.reports.wording.OverlapWords;
import advise.reports.wording.Remark;
import advise.reports.wording.StepWords;
import advise.reports.wording.TaskWords;
import advise.reports.wording.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the page shows of an entry once it is selected. */
final class Details {
    private static final int MOST_LINKS = 12;

    private final Survey survey;
    private final Arrows arrows;
    private final Graphs graphs;

    Details(Survey survey) {
        this.survey = survey;
        arrows = new Arrows(survey);
        graphs = new Graphs(survey);
    }

    Detail of(Diagnosis diagnosis) {
        LoopFinding loop = diagnosis.loop();
        Location near = loop.location();

        List<Remark> remarks = new ArrayList<>();
        if (LoopWords.offersSomething(loop)) {
            remarks.addAll(
                    EvidenceWords.remarks(loop.evidence(), loop.annotations().reliances(), near));
        }
        remarks.addAll(LoopWords.remarks(loop));
        remarks.addAll(AnnotationWords.remarks(loop.annotations(), near));
        remarks.add(LoopWords.characteristics(loop.characteristics()));
        return new Detail(
                LoopWords.meaning(loop.judgement().verdict()),
                LoopWords.summary(loop),
                diagnosis.steps().stream()
                        .map(step -> StepWords.explain(step, loop))
                        .toList(),
                sentences(remarks),
                loop.prospect()
                        .pipeline()
                        .map(pipeline -> stages(pipeline, near))
                        .orElse(List.of()),
                obstacles(diagnosis.trails(), near),
                LoopWords.roles(loop).entrySet().stream()
                        .map(role -> new PageData.Role(role.getKey(), role.getValue()))
                        .toList(),
                callees(new Definition(loop.function(), near, loop.endLine())).toList(),
                Marks.of(loop),
                arrows.of(diagnosis),
                graphs.of(true, near).orElse(null));
    }

    Detail of(FunctionFinding function, Definition definition) {
        Stream<Link> loops = survey.findings().loops().stream()
                .filter(loop -> definition.holds(loop.location()))
                .limit(MOST_LINKS)
                .map(loop -> link(
                        "Loops",
                        true,
                        loop.location(),
                        "line " + loop.location().line(),
                        loop.share().inclusive()));
        Stream<Link> callers = heaviest(call -> call.callee().equals(definition))
                .flatMap(call -> survey.definitions().stream()
                        .filter(caller -> caller.holds(call.location()))
                        .limit(1)
                        .map(caller -> link(
                                "Called from",
                                false,
                                caller.location(),
                                call.caller() + ", line " + call.location().line(),
                                call.share())));
        return new Detail(
                "",
                LoopWords.share(function.share()) + ".",
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Stream.of(loops, callees(definition), callers)
                        .flatMap(links -> links)
                        .toList(),
                List.of(),
                arrows.of(definition),
                graphs.of(false, function.location()).orElse(null));
    }

    Detail of(TaskGroup group) {
        List<Remark> remarks = new ArrayList<>(TaskWords.remarks(group));
        remarks.addAll(EvidenceWords.remarks(group.evidence(), List.of(), TaskWords.start(group.members())));
        return new Detail(
                "The members are independent of each other.",
                TaskWords.summary(group.gain().share()),
                List.of(),
                sentences(remarks),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Marks.of(group),
                List.of(),
                null);
    }

    Detail of(BlockedTasks group) {
        Location near = TaskWords.start(group.members());
        List<Diagnosis.Trail> trails = group.blockers().stream()
                .map(blocker -> new Diagnosis.Trail(blocker, List.of(), List.of()))
                .toList();
        return new Detail(
                "These look like tasks, but shared state orders them.",
                TaskWords.summary(group.share()),
                List.of(),
                List.of(),
                List.of(),
                obstacles(trails, near),
                List.of(),
                List.of(),
                Marks.ofMembers(group.members(), "would-be task"),
                List.of(),
                null);
    }

    private static List<PageData.Sentence> sentences(List<Remark> remarks) {
        return remarks.stream()
                .map(remark -> new PageData.Sentence(Words.of(remark.kind()), remark.text()))
                .toList();
    }

    private static List<PageData.Stage> stages(Pipeline pipeline, Location loop) {
        List<PageData.Stage> stages = new ArrayList<>();
        for (Stage stage : pipeline.stages()) {
            stages.add(new PageData.Stage(
                    stage.share(),
                    stage.replicable(),
                    OverlapWords.stage(stage, stages.size() + 1, loop),
                    stage.code().stream()
                            .filter(span -> span.start().file().equals(loop.file()))
                            .map(span -> new PageData.Lines(span.start().line(), span.endLine()))
                            .toList()));
        }
        return stages;
    }

    private static List<PageData.Obstacle> obstacles(List<Diagnosis.Trail> trails, Location near) {
        return BlockerWords.onePerSubject(trails, Diagnosis.Trail::blocker).stream()
                .map(trail -> {
                    Blocker blocker = trail.blocker();
                    List<String> labels = BlockerWords.ends(blocker);
                    return new PageData.Obstacle(
                            BlockerWords.explain(blocker, near),
                            IntStream.range(0, labels.size())
                                    .mapToObj(end -> end == 0
                                            ? end(labels.get(0), blocker.from(), trail.fromCalls())
                                            : end(labels.get(1), blocker.to(), trail.toCalls()))
                                    .toList());
                })
                .toList();
    }

    private static PageData.End end(String label, Location place, List<CallSite> calls) {
        return new PageData.End(
                label,
                Place.of(place),
                calls.stream()
                        .map(call -> new PageData.Call(call.callee().name(), Place.of(call.location())))
                        .toList());
    }

    private Stream<Link> callees(Definition code) {
        return heaviest(call -> code.holds(call.location()))
                .map(call -> link(
                        "Calls", false, call.callee().location(), call.callee().name(), call.share()));
    }

    private Stream<CallSite> heaviest(Predicate<CallSite> wanted) {
        return survey.calls().stream()
                .filter(wanted)
                .sorted(Comparator.comparingDouble(call -> -call.share()))
                .limit(MOST_LINKS);
    }

    private static Link link(String heading, boolean loop, Location target, String text, double share) {
        return new Link(heading, Ids.ofRegion(loop, target), text + ": " + Words.percent(share));
    }
}
