package advise.advisor.overlap;

import advise.findings.TaskGroup;
import advise.flow.Step;
import advise.model.Expr;
import advise.profile.Gap;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds pieces of one call or iteration that meet Bernstein's conditions: calls of one function are SPMD tasks, and
 * any other heavy code MPMD tasks.
 */
final class SiblingRule {
    private final Subject subject;
    private final RegionGraph graph;
    private final List<Piece> seeds;
    private final Precedence precedence;
    private final List<Set<Piece>> taken = new ArrayList<>();
    private final List<List<Sections.Member>> offered = new ArrayList<>();
    private final List<Tasks.Found> groups = new ArrayList<>();

    private SiblingRule(Subject subject, List<Piece> seeds) {
        this.subject = subject;
        this.seeds = seeds;
        graph = subject.graph();
        precedence = new Precedence(graph);
    }

    static Tasks find(Subject subject) {
        RegionGraph graph = subject.graph();
        List<Piece> seeds = Seeds.of(subject);
        Set<Gap> gaps = graph.observed().gaps();
        if (seeds.size() < 2
                || gaps.contains(Gap.RAN_UNTRACED)
                || gaps.contains(Gap.PARTIAL_RUN)
                || readsErrno(graph)
                || !graph.isComplete()) {
            return new Tasks(List.of(), List.of());
        }
        var rule = new SiblingRule(subject, seeds);
        rule.findCalls();
        rule.findSections();
        return new Tasks(rule.groups, new NearMisses(subject, rule.precedence).among(seeds, rule::isTaken));
    }

    /** Each thread has its own, so the caller would not see what a task left there. */
    private static boolean readsErrno(RegionGraph graph) {
        return graph.function().function().blocks().stream()
                .flatMap(block -> Step.of(block).stream())
                .flatMap(Step::walk)
                .anyMatch(expr -> expr instanceof Expr.Invoke invoke
                        && graph.unit()
                                .calls()
                                .get(invoke.call())
                                .callee()
                                .name()
                                .equals("__errno_location"));
    }

    private void findCalls() {
        for (Piece seed : seeds) {
            if (seed.kind() == Piece.Kind.CALL && !isTaken(seed)) {
                offer(TaskGroup.Kind.SPMD, grow(seed, other -> subject.callAlike(seed, other)));
            }
        }
    }

    private void findSections() {
        List<Set<Piece>> spmd = List.copyOf(taken);
        Set<Piece> eligible = seeds.stream()
                .filter(seed -> !(graph.recurs(seed) && isTaken(seed)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        for (Piece seed : eligible) {
            Sections sections = grow(seed, eligible::contains);
            if (!sections.members().stream().allMatch(member -> subject.callAlike(seed, member.seed()))
                    && Seeds.isBalanced(new SiblingGroup(subject, sections).works())
                    && !isCovered(sections)
                    && spmd.stream().noneMatch(group -> isDivided(group, sections))) {
                offer(TaskGroup.Kind.MPMD, sections);
            }
        }
    }

    /** Whether an earlier group has each of the seeds in another of its members. */
    private boolean isCovered(Sections sections) {
        return offered.stream()
                .anyMatch(earlier -> sections.members().size()
                        == earlier.stream()
                                .filter(member -> sections.members().stream()
                                        .anyMatch(own -> own.seed().id() >= member.first()
                                                && own.seed().id() <= member.last()))
                                .count());
    }

    private static boolean isDivided(Set<Piece> group, Sections sections) {
        long within = sections.members().stream()
                .filter(member -> group.contains(member.seed()))
                .count();
        return within > 0 && within < group.size();
    }

    private Sections grow(Piece first, Predicate<Piece> fits) {
        Set<Integer> ids = seeds.stream().filter(fits).map(Piece::id).collect(Collectors.toSet());
        return new Sections(graph, precedence, first, piece -> ids.contains(piece.id()));
    }

    private boolean isTaken(Piece seed) {
        return taken.stream().anyMatch(group -> group.contains(seed));
    }

    private void offer(TaskGroup.Kind kind, Sections sections) {
        List<Sections.Member> members = sections.members();
        Set<Piece> own = members.stream().map(Sections.Member::seed).collect(Collectors.toSet());
        if (own.size() < 2) {
            return;
        }
        taken.add(own);
        offered.add(members);
        groups.add(new SiblingGroup(subject, sections).found(kind));
    }
}
