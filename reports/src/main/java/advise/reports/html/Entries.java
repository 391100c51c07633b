package advise.reports.html;

import advise.findings.BlockedTasks;
import advise.findings.Definition;
import advise.findings.Findings;
import advise.findings.FunctionFinding;
import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Plan;
import advise.findings.Span;
import advise.findings.Speculation;
import advise.findings.Survey;
import advise.findings.TaskGroup;
import advise.reports.html.PageData.Entry;
import advise.reports.html.PageData.Place;
import advise.reports.wording.EvidenceWords;
import advise.reports.wording.LoopWords;
import advise.reports.wording.TaskWords;
import advise.reports.wording.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The rows of the page's table, and the way from a place or a planned change to its row. */
final class Entries {
    private record Region(boolean loop, Location location) {}

    private final Ids ids = new Ids();
    private final List<Entry> all = new ArrayList<>();
    private final Map<Region, Entry> regions = new HashMap<>();
    private final Map<Plan.Change, String> groups = new HashMap<>();

    Entries(Survey survey) {
        var details = new Details(survey);
        Findings findings = survey.findings();
        survey.diagnoses().stream()
                .filter(diagnosis -> !LoopWords.isOutOfFocus(diagnosis.loop()))
                .forEach(diagnosis -> addLoop(diagnosis.loop(), details.of(diagnosis)));
        findings.overlaps().tasks().forEach(group -> addTasks(group, details.of(group)));
        findings.overlaps().blockedTasks().forEach(group -> addBlocked(group, details.of(group)));
        Map<List<Object>, Definition> definitions = survey.definitions().stream()
                .collect(Collectors.toMap(it -> List.of(it.name(), it.location()), it -> it, (one, other) -> one));
        for (FunctionFinding function : findings.functions()) {
            Definition definition =
                    Objects.requireNonNull(definitions.get(List.<Object>of(function.name(), function.location())));
            addFunction(function, definition.endLine(), details.of(function, definition));
        }
    }

    List<Entry> all() {
        return all;
    }

    Optional<Entry> at(boolean loop, Location location) {
        return Optional.ofNullable(regions.get(new Region(loop, location)));
    }

    /** A change below the threshold has no entry, and goes by its place. */
    String idOf(Plan.Change change) {
        String place = Words.place(change.location());
        return change.isLoop()
                ? at(true, change.location()).map(Entry::id).orElse(place)
                : groups.getOrDefault(change, Ids.ofTasks(change.location()));
    }

    private void addLoop(LoopFinding loop, PageData.Detail detail) {
        var entry = new Entry(
                ids.unique(Ids.ofRegion(true, loop.location())),
                "loops",
                Words.of(loop.judgement().verdict()),
                LoopWords.offersSomething(loop) ? EvidenceWords.level(loop.evidence()) : "",
                loop.function(),
                Place.of(loop.location()),
                loop.endLine(),
                loop.share().inclusive(),
                loop.share().exclusive(),
                loop.prospect()
                        .betterSpeculation()
                        .map(Speculation::gain)
                        .or(loop.prospect()::gain)
                        .map(Gain::speedup)
                        .orElse(null),
                detail);
        all.add(entry);
        regions.putIfAbsent(new Region(true, loop.location()), entry);
    }

    private void addFunction(FunctionFinding function, int endLine, PageData.Detail detail) {
        var entry = new Entry(
                ids.unique(Ids.ofRegion(false, function.location())),
                "functions",
                "function",
                "",
                function.name(),
                Place.of(function.location()),
                endLine,
                function.share().inclusive(),
                function.share().exclusive(),
                null,
                detail);
        all.add(entry);
        regions.putIfAbsent(new Region(false, function.location()), entry);
    }

    private void addTasks(TaskGroup group, PageData.Detail detail) {
        Location start = TaskWords.start(group.members());
        String id = ids.unique(Ids.ofTasks(start));
        groups.putIfAbsent(new Plan.Change(group.kind(), start, group.function(), group.gain()), id);
        all.add(new Entry(
                id,
                "tasks",
                Words.of(group.kind()),
                EvidenceWords.level(group.evidence()),
                group.function(),
                Place.of(start),
                endLine(group.members()),
                group.gain().share(),
                null,
                group.gain().speedup(),
                detail));
    }

    private void addBlocked(BlockedTasks group, PageData.Detail detail) {
        Location start = TaskWords.start(group.members());
        all.add(new Entry(
                ids.unique(Ids.ofTasks(start)),
                "tasks",
                "blocked",
                "",
                group.function(),
                Place.of(start),
                endLine(group.members()),
                group.share(),
                null,
                null,
                detail));
    }

    private static int endLine(List<Span> members) {
        return members.get(members.size() - 1).endLine();
    }
}
