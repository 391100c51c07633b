package advise.advisor.overlap;

import advise.findings.BlockedTasks;
import advise.findings.Blocker;
import advise.findings.Evidence;
import advise.findings.Gain;
import advise.findings.Span;
import advise.findings.TaskGroup;
import advise.flow.Step;
import advise.model.Expr;
import advise.profile.Gap;
import advise.profile.Ref;
import advise.units.Edge;
import advise.units.EffectEdges;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds pieces of one call or iteration that meet Bernstein's conditions: calls of one function are SPMD tasks, and
 * any other heavy code MPMD tasks.
 */
final class SiblingRule {
    private static final int MOST_SEEDS = 48;
    /** A call or a loop is a seed with this share of the region's work, or with so many cycles. */
    private static final double LEAST_SHARE = 0.01;

    private static final double AMPLE_CYCLES = 2000;
    /** A single statement is one only in a hot region, and with a fair part of its work. */
    private static final double HOT_REGION = 0.05;

    private static final double LEAST_STEP_SHARE = 0.08;
    private static final double LEAST_STEP_CYCLES = 4;

    private static final double LEAST_BALANCE = 0.03;

    private final Subject subject;
    private final RegionGraph graph;
    private final List<Piece> seeds;
    private final List<List<Edge>> neighbours = new ArrayList<>();
    private final List<Set<Piece>> taken = new ArrayList<>();
    private final List<List<Sections.Member>> offered = new ArrayList<>();
    private final Tasks tasks = new Tasks(new ArrayList<>(), new ArrayList<>());

    SiblingRule(Subject subject) {
        this.subject = subject;
        graph = subject.graph();
        seeds = graph.pieces().stream()
                .filter(this::isSeed)
                .sorted(Comparator.comparingDouble(piece -> -piece.work()))
                .limit(MOST_SEEDS)
                .sorted(Comparator.comparingInt(Piece::id))
                .toList();
    }

    private boolean isSeed(Piece piece) {
        double share = piece.work() / Math.max(1, subject.tally().work());
        if (piece.kind() == Piece.Kind.STEP) {
            return graph.loop().isEmpty()
                    && subject.share() >= HOT_REGION
                    && share >= LEAST_STEP_SHARE
                    && piece.workPerRun() >= LEAST_STEP_CYCLES;
        }
        return piece.runs() > 0
                && (graph.recurs(piece)
                        || piece.workPerRun() >= (share >= LEAST_SHARE ? PipelineRule.LEAST_CYCLES : AMPLE_CYCLES));
    }

    Tasks find() {
        Set<Gap> gaps = graph.observed().gaps();
        if (seeds.size() < 2
                || gaps.contains(Gap.RAN_UNTRACED)
                || gaps.contains(Gap.PARTIAL_RUN)
                || readsErrno()
                || !graph.isComplete()) {
            return tasks;
        }
        graph.pieces().forEach(piece -> neighbours.add(new ArrayList<>()));
        Stream.concat(graph.edges().stream(), EffectEdges.withinInstance(graph).stream())
                .filter(edge -> !edge.carried())
                .forEach(
                        edge -> neighbours.get(Math.max(edge.from(), edge.to())).add(edge));
        findCalls();
        findSections();
        findNearMisses();
        return tasks;
    }

    /** Each thread has its own, so the caller would not see what a task left there. */
    private boolean readsErrno() {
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
                offer(TaskGroup.Kind.SPMD, grow(seed, other -> sameCallee(seed, other)));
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
            if (!sections.members().stream().allMatch(member -> sameCallee(seed, member.seed()))
                    && isBalanced(works(sections.members()))
                    && !isCovered(sections)
                    && spmd.stream().noneMatch(group -> isDivided(group, sections))) {
                offer(TaskGroup.Kind.MPMD, sections);
            }
        }
    }

    /** Whether there is anything to speak of beside the heaviest. */
    private static boolean isBalanced(List<Double> works) {
        double heaviest = Collections.max(works);
        return works.stream().mapToDouble(work -> work).sum() - heaviest >= LEAST_BALANCE * heaviest;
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
        return new Sections(graph, neighbours, first, piece -> ids.contains(piece.id()));
    }

    private boolean sameCallee(Piece one, Piece other) {
        return one.kind() == Piece.Kind.CALL && subject.callee(one).equals(subject.callee(other));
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
        boolean recursive = own.stream().allMatch(seed -> seed.kind() == Piece.Kind.CALL && graph.recurs(seed));
        Optional<Speedups.Tree> tree = recursive ? Optional.of(tree(own)) : Optional.empty();
        var group = new TaskGroup(
                kind,
                subject.function(),
                members.stream().map(this::span).toList(),
                Optional.empty(),
                sections.join().map(piece -> subject.locate(piece.start())),
                List.of(),
                privateData(sections),
                List.of(),
                tree.stream().mapToInt(subject.speedups()::cutoff).findFirst(),
                tree.map(shape -> new Gain(
                                Recursions.share(subject), subject.speedups().recursion(shape)))
                        .orElseGet(() -> gain(members)),
                Evidence.OBSERVED);
        List<Ref> entered = members.stream()
                .flatMap(member -> code(member).stream())
                .flatMap(piece -> graph.entered(piece).stream())
                .toList();
        int last = members.get(members.size() - 1).last();
        tasks.groups()
                .add(new Tasks.Found(
                        group, new Footprint(graph.region(), members.get(0).first(), last, entered)));
    }

    private Speedups.Tree tree(Set<Piece> calls) {
        long innerNodes = calls.stream().mapToLong(Piece::runs).max().orElseThrow();
        return Recursions.tree(
                subject, (double) calls.stream().mapToLong(Piece::runs).sum() / innerNodes, innerNodes);
    }

    private List<Double> works(List<Sections.Member> members) {
        return members.stream()
                .map(member -> code(member).stream().mapToDouble(Piece::work).sum())
                .toList();
    }

    private Gain gain(List<Sections.Member> members) {
        List<Double> works = works(members);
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
    private List<String> privateData(Sections sections) {
        List<Sections.Member> members = sections.members();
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

        return shared.stream()
                .flatMap(variable -> subject.name(variable).stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Neighbours that call one function and share state, or that differ and pass no data from one to the other. */
    private void findNearMisses() {
        for (int i = 1; i < seeds.size(); i++) {
            Piece later = seeds.get(i);
            Piece earlier = seeds.subList(0, i).stream()
                    .filter(seed -> graph.recurs(seed) && sameCallee(seed, later))
                    .reduce((one, other) -> other)
                    .orElse(seeds.get(i - 1));
            boolean steps = earlier.kind() == Piece.Kind.STEP || later.kind() == Piece.Kind.STEP;
            if (!steps && graph.ranTogether(earlier, later) && !(isTaken(earlier) && isTaken(later))) {
                nearMiss(earlier, later);
            }
        }
    }

    private void nearMiss(Piece earlier, Piece later) {
        List<Piece> laterLines = Sections.onLinesOf(graph, later);
        boolean oneLine = laterLines.contains(earlier);
        Set<Integer> sources = (oneLine ? List.of(earlier) : Sections.onLinesOf(graph, earlier))
                .stream().map(Piece::id).collect(Collectors.toSet());
        List<Edge> direct = (oneLine ? List.of(later) : laterLines)
                .stream()
                        .flatMap(piece -> neighbours.get(piece.id()).stream())
                        .filter(edge -> sources.contains(Math.min(edge.from(), edge.to())))
                        .toList();
        boolean alike = sameCallee(earlier, later);
        List<Blocker> blockers = subject.blockers(direct.stream());
        boolean apart = blockers.stream().noneMatch(one -> one.kind() == Blocker.Kind.RAW)
                && isBalanced(List.of(earlier.work(), later.work()));
        if (!blockers.isEmpty() && (alike || apart)) {
            tasks.blocked()
                    .add(new BlockedTasks(
                            alike ? TaskGroup.Kind.SPMD : TaskGroup.Kind.MPMD,
                            subject.function(),
                            List.of(subject.span(earlier), subject.span(later)),
                            subject.share(earlier.work() + later.work()),
                            blockers));
        }
    }
}
