package advise.reports.html;

import advise.findings.Findings;
import advise.findings.Plan;
import advise.findings.Slice;
import advise.findings.SourceText;
import advise.findings.Survey;
import advise.profile.Run;
import advise.reports.wording.OverlapWords;
import advise.reports.wording.RunWords;
import advise.reports.wording.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The data of the whole page: the plan, the tree of time and the files, around the entries. */
record Overview(Survey survey, Entries entries) {
    static PageData.Report of(Survey survey) {
        return new Overview(survey, new Entries(survey)).report();
    }

    private PageData.Report report() {
        Findings findings = survey.findings();
        List<Run> runs = findings.runs();
        return new PageData.Report(
                runs.stream()
                                .limit(1)
                                .map(run -> String.join(" ", run.command()).replaceFirst("^\\S*/", ""))
                                .collect(Collectors.joining())
                        + (runs.size() > 1 ? " and " + Words.count(runs.size() - 1, "other run") : ""),
                Stream.concat(
                                runs.stream().map(RunWords::describe),
                                findings.leftOut().stream().map(left -> "Left out: " + RunWords.describe(left)))
                        .toList(),
                RunWords.warnings(findings),
                plan(findings.overlaps().plan()),
                slices(survey.tree()),
                survey.sources().stream().map(this::file).toList(),
                entries.all());
    }

    private PageData.Plan plan(Plan plan) {
        return new PageData.Plan(
                OverlapWords.headline(plan),
                plan.threads(),
                plan.changes().stream()
                        .map(change -> new PageData.Change(
                                entries.idOf(change),
                                Words.of(change.kind()),
                                change.gain().share(),
                                change.gain().speedup()))
                        .toList(),
                survey.scaling().stream()
                        .map(other -> new PageData.Point(other.threads(), other.speedup()))
                        .toList());
    }

    private List<PageData.Slice> slices(List<Slice> slices) {
        return slices.stream()
                .map(slice -> {
                    Optional<PageData.Entry> entry = entries.at(slice.loop(), slice.location());
                    return new PageData.Slice(
                            entry.map(PageData.Entry::id).orElse(Ids.ofRegion(slice.loop(), slice.location())),
                            slice.loop()
                                    ? "loop " + slice.location().line() + " in " + slice.function()
                                    : slice.function(),
                            entry.map(PageData.Entry::kind).orElse("function"),
                            slice.share(),
                            slices(slice.children()));
                })
                .toList();
    }

    private PageData.SourceFile file(SourceText source) {
        return new PageData.SourceFile(
                source.file(),
                source.lines(),
                survey.definitions().stream()
                        .filter(function -> function.location().file().equals(source.file()))
                        .map(function -> new PageData.Lines(function.location().line(), function.endLine()))
                        .toList(),
                source.heat().stream()
                        .map(heat -> new PageData.Heat(
                                heat.line(), heat.runs(), (float) heat.share().inclusive()))
                        .toList());
    }
}
