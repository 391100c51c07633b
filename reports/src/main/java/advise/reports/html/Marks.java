package advise.reports.html;

import advise.findings.CriticalDependence;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Span;
import advise.findings.Suggestion;
import advise.findings.TaskGroup;
import advise.reports.html.PageData.Mark;
import advise.reports.html.PageData.Place;
import advise.reports.wording.AnnotationWords;
import advise.reports.wording.Pragma;
import advise.reports.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The text that the page sets among the lines of the source: code to insert before a line, and notes below one. */
final class Marks {
    private Marks() {}

    static List<Mark> of(LoopFinding loop) {
        List<Mark> marks = new ArrayList<>();
        // A directive that needs an edit first must not look ready to be copied.
        loop.judgement()
                .advice()
                .filter(advice -> advice.edits().isEmpty() && !loop.location().isJava())
                .ifPresent(advice -> marks.add(mark(loop.location(), "insert", Pragma.of(advice))));
        loop.prospect()
                .doacross()
                .filter(found -> loop.prospect().pipeline().isEmpty())
                .ifPresent(doacross -> {
                    Span post = doacross.postAfter();
                    marks.add(mark(doacross.waitBefore().start(), "insert", "/* wait for earlier iterations */"));
                    marks.add(new Mark(new Place(post.start().file(), post.endLine()), "note", "↑ then post"));
                });
        for (Suggestion suggestion : loop.annotations().suggestions()) {
            marks.add(
                    AnnotationWords.isStatement(suggestion)
                            ? mark(suggestion.place(), "insert", suggestion.text() + " /* suggested */")
                            : mark(
                                    suggestion.place(),
                                    "note",
                                    "↑ suggested for " + suggestion.subject() + ": " + suggestion.text()));
        }
        loop.annotations().criticalDependences().stream()
                .collect(Collectors.groupingBy(
                        CriticalDependence::to,
                        TreeMap::new,
                        Collectors.mapping(CriticalDependence::data, Collectors.toCollection(TreeSet::new))))
                .forEach((reader, data) -> marks.add(
                        mark(reader, "critical", "↑ critical: might read an older " + Words.names(List.copyOf(data)))));
        return marks;
    }

    static List<Mark> of(TaskGroup group) {
        List<Mark> marks = new ArrayList<>(ofMembers(group.members(), "task"));
        group.joinBefore().ifPresent(join -> marks.add(mark(join, "insert", "/* join */")));
        return marks;
    }

    static List<Mark> ofMembers(List<Span> members, String noun) {
        return members.stream()
                .map(member -> mark(
                        member.start(), "insert", "/* " + noun + ": " + Words.span(member, member.start()) + " */"))
                .toList();
    }

    private static Mark mark(Location place, String kind, String text) {
        return new Mark(Place.of(place), kind, text);
    }
}
