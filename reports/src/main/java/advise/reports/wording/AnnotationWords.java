package advise.reports.wording;

import advise.findings.CriticalDependence;
import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.LoopAnnotations;
import advise.findings.Reliance;
import advise.findings.Suggestion;
import advise.model.Annotation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentences on the annotations that a loop has, and on those that it could use. */
public final class AnnotationWords {
    private AnnotationWords() {}

    public static String explain(Reliance reliance, Location near) {
        return "It rests on %s for %s, at %s."
                .formatted(reliance.kind().macro(), reliance.subject(), Words.place(reliance.location(), near));
    }

    /** They all have the same data and reader. */
    private static String explain(List<CriticalDependence> alike, Location near) {
        return "Critical: %s might flow from %s to %s of a later iteration, though no run showed it."
                .formatted(
                        alike.get(0).data(),
                        Words.names(alike.stream()
                                .map(critical -> Words.place(critical.from(), near))
                                .distinct()
                                .toList()),
                        Words.place(alike.get(0).to(), near));
    }

    /** Whether it is a statement of its own, to go before its place. */
    public static boolean isStatement(Suggestion suggestion) {
        return suggestion.kind() == Annotation.Kind.KILL || suggestion.kind() == Annotation.Kind.SCRATCH;
    }

    public static String brief(Suggestion suggestion, Location near) {
        String place = Words.place(suggestion.place(), near);
        return "Suggested: `" + suggestion.text() + "` "
                + (isStatement(suggestion) ? "before " + place : "for " + suggestion.subject() + " (" + place + ")")
                + suggestion
                        .gain()
                        .filter(Gain::pays)
                        .map(gain -> ", towards " + Words.times(gain.speedup()) + " here")
                        .orElse("")
                + ".";
    }

    public static String explain(Suggestion suggestion, Location near) {
        return brief(suggestion, near) + " " + suggestion.promise() + " " + suggestion.evidence();
    }

    /** The critical dependences, then the suggestions in full. */
    public static List<Remark> remarks(LoopAnnotations annotations, Location near) {
        Map<List<Object>, List<CriticalDependence>> byReader = annotations.criticalDependences().stream()
                .collect(Collectors.groupingBy(
                        critical -> List.of(critical.data(), critical.to()), LinkedHashMap::new, Collectors.toList()));
        return Stream.concat(
                        byReader.values().stream().map(alike -> explain(alike, near)),
                        annotations.suggestions().stream().map(suggestion -> explain(suggestion, near)))
                .map(text -> new Remark(Remark.Kind.ANNOTATION, text))
                .toList();
    }
}
