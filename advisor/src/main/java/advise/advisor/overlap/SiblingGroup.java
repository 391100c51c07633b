package advise.advisor.overlap;

import advise.findings.Evidence;
import advise.findings.Gain;
import advise.findings.Span;
import advise.findings.TaskGroup;
import advise.findings.TaskLayout;
import advise.profile.Ref;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes the members that {@link Sections} has grown as a finding: their places, their data and their gain. */
final class SiblingGroup {
    private final Subject subject;
    private final RegionGraph graph;
    private final Sections sections;
    private final List<Sections.Member> members;

    SiblingGroup(Subject subject, Sections sections) {
        this.subject = subject;
        this.sections = sections;
        graph = subject.graph();
        members = sections.members();
    }

    Tasks.Found found(TaskGroup.Kind kind) {
        List<Piece> seeds = members.stream().map(Sections.Member::seed).toList();
        boolean recursive = seeds.stream().allMatch(seed -> seed.kind() == Piece.Kind.CALL && graph.recurs(seed));
        Optional<Speedups.Tree> tree = recursive ? Optional.of(tree(seeds)) : Optional.empty();
        var group = new TaskGroup(
                kind,
                subject.function(),
                members.stream().map(this::span).toList(),
                Optional.empty(),
                sections.join().map(piece -> subject.locate(piece.start())),
                List.of(),
                privateData(),
                names(sections.updates().stream().flatMap(update -> update.writes().stream())),
                tree.stream()
                        .mapToInt(shape -> Recursions.cutoff(subject, shape))
                        .findFirst(),
                tree.map(shape -> new Gain(
                                Recursions.share(subject), subject.speedups().recursion(shape)))
                        .orElseGet(this::gain),
                Evidence.OBSERVED,
                layout());
        List<Ref> entered = members.stream()
                .flatMap(member -> code(member).stream())
                .flatMap(piece -> graph.entered(piece).stream())
                .toList();
        int last = members.get(members.size() - 1).last();
        return new Tasks.Found(
                group, new Footprint(graph.region(), members.get(0).first(), last, entered));
    }

    private TaskLayout layout() {
        return new TaskLayout(
                members.stream()
                        .map(member -> subject.task(member.seed(), code(member).stream()))
                        .toList(),
                subject.starts(graph.pieces().stream()
                        .filter(piece -> members.stream().noneMatch(member -> member.holds(piece)))),
                false,
                List.of(),
                List.of(),
                subject.starts(sections.updates().stream()));
    }

    private Speedups.Tree tree(List<Piece> calls) {
        long innerNodes = calls.stream().mapToLong(Piece::runs).max().orElseThrow();
        return Recursions.tree(
                subject, (double) calls.stream().mapToLong(Piece::runs).sum() / innerNodes, innerNodes);
    }

    List<Double> works() {
        return members.stream()
                .map(member -> code(member).stream().mapToDouble(Piece::work).sum())
                .toList();
    }

    private Gain gain() {
        List<Double> works = works();
        long runs =
                members.stream().mapToLong(member -> member.seed().runs()).max().orElseThrow();
        return new Gain(
                subject.share(works.stream().mapToDouble(work -> work).sum()),
                subject.speedups().sections(works, runs));
    }

    private List<Piece> code(Sections.Member member) {
        return graph.pieces().subList(member.first(), member.last() + 1);
    }

    private Span span(Sections.Member member) {
        boolean oneStatement = code(member).stream()
                .allMatch(piece -> piece.statement() == member.seed().statement());
        return subject.span(code(member), oneStatement ? subject.callee(member.seed()) : "");
    }

    /** The scalars that a member uses, and that other code assigns before the join. */
    private List<String> privateData() {
        int end = sections.join()
                .map(Piece::id)
                .orElse(members.get(members.size() - 1).last() + 1);
        List<Piece> window = graph.pieces().subList(members.get(0).first(), end);
        Set<Integer> shared = new HashSet<>();
        for (Sections.Member member : members) {
            Set<Integer> used = code(member).stream()
                    .flatMap(piece -> Stream.concat(piece.reads().stream(), piece.writes().stream()))
                    .collect(Collectors.toSet());
            Set<Integer> assigned = code(member).stream()
                    .flatMap(piece -> piece.writes().stream())
                    .collect(Collectors.toSet());
            for (Piece other : window) {
                if (other.id() > member.last()) {
                    other.writes().stream().filter(used::contains).forEach(shared::add);
                    other.reads().stream().filter(assigned::contains).forEach(shared::add);
                }
            }
        }

        sections.updates().forEach(update -> shared.removeAll(update.writes()));
        return names(shared.stream());
    }

    private List<String> names(Stream<Integer> variables) {
        return variables
                .flatMap(variable -> subject.name(variable).stream())
                .distinct()
                .sorted()
                .toList();
    }
}
