package advise.parallel.loops;

import advise.advisor.overlap.Speedups;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Types;
import advise.findings.Advice;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Role;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Counted;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.profile.Tally;
import advise.source.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How the iterations of a parallel loop go to threads: {@code schedule}, {@code collapse} and {@code if}, each where it pays. */
record Sharing(LoopFinding finding, Advice advice, Optional<Counted> counted, Draft draft) {
    /** Below this ratio of standard deviation to mean, iterations count as equal. */
    private static final double UNEVEN = 0.25;
    /** The work in a dynamic chunk, which makes fetching it cheap. */
    private static final double CHUNK_CYCLES = 20_000;
    /** A loop that is entered less often loses too little to a short instance to be worth a test. */
    private static final int OFTEN = 10;

    /** A guard may leave one thread, which must then run the iterations in order. */
    void write(boolean guarded) {
        Tally tally = draft.loop().observed().tally();
        double mean = (double) tally.work() / Math.max(1, tally.iterations());
        double trips = (double) tally.iterations() / Math.max(1, tally.instances() - tally.emptyInstances());
        double variance = tally.iterationSquares() / Math.max(1, tally.iterations()) - mean * mean;
        int threads = draft.loop().context().threads();
        if (variance > UNEVEN * UNEVEN * mean * mean
                && !isUniform(draft.loop().statement().body())) {
            long chunk = Long.highestOneBit((long) Math.max(1, Math.min(CHUNK_CYCLES / mean, trips / (4 * threads))));
            draft.add(
                    Slot.LOOP_CLAUSE,
                    "schedule(" + (guarded ? "monotonic: " : "") + "dynamic" + (chunk > 1 ? ", " + chunk : "") + ")");
        } else if (trips < 2 * threads && trips % threads != 0 && collapses()) {
            draft.add(Slot.LOOP_CLAUSE, "collapse(2)");
        }
        if (tally.instances() >= OFTEN) {
            counted.ifPresent(this::leastWork);
        }
    }

    /** The spread is over all instances. It says nothing of one instance if no iteration can cost more than another. */
    private boolean isUniform(Statement body) {
        return Nodes.all(body, Node.class)
                .allMatch(node -> node instanceof Statement.Loop inner
                        ? Counted.of(inner).filter(this::hasFixedSpan).isPresent()
                        : node instanceof Statement.If choice
                                ? draft.loop().assigned().isInvariant(choice.condition())
                                : !(node instanceof Statement.Switch
                                        || (node instanceof Expression.Call
                                                && draft.loop()
                                                                .reach()
                                                                .regions()
                                                                .size()
                                                        > 1)));
    }

    /** Whether start and bound use only what the loop leaves alone, and can be evaluated before it. */
    private boolean hasFixedSpan(Counted inner) {
        Assigned assigned = draft.loop().assigned();
        return inner.start().isPresent()
                && Stream.of(inner.start().get(), inner.bound())
                        .allMatch(end -> draft.loop().code().excerpt(end).isPresent() && isFixed(end, assigned));
    }

    private static boolean isFixed(Expression expression, Assigned assigned) {
        Expression plain = expression.unwrapped();
        if (plain instanceof Expression.Subscript element) {
            return element.base().type() instanceof CType.Array
                    && assigned.isInvariant(element.base())
                    && Constants.fold(element.index()).isPresent();
        }
        if (plain instanceof Expression.Binary sum
                && (sum.operator() == BinaryOperator.ADD || sum.operator() == BinaryOperator.SUBTRACT)) {
            return isFixed(sum.left(), assigned) && isFixed(sum.right(), assigned);
        }
        return assigned.isInvariant(plain);
    }

    /** Too few iterations for the threads: those of a parallel loop directly within are shared out too. */
    private boolean collapses() {
        LoopCode loop = draft.loop();
        Optional<Counted> inner = Optional.of(loop.items())
                .filter(items -> items.size() == 1)
                .flatMap(items -> Counted.of(items.get(0)))
                .filter(form ->
                        form.start().filter(loop.assigned()::isInvariant).isPresent()
                                && loop.assigned().isInvariant(form.bound())
                                && form.step().isPresent())
                .filter(form -> form.index().type().equals(Types.INT)
                        && form.bound().type().unqualified().equals(Types.INT));
        if (counted.isEmpty()
                || inner.isEmpty()
                || !isPlain(advice)
                || !loop.code()
                        .syntax()
                        .tokens()
                        .pragmasIn(loop.statement().range())
                        .isEmpty()) {
            return false;
        }
        Location place = loop.code().locate(inner.get().loop().keyword());
        return loop.context().findings().loops().stream()
                .filter(other -> other.location().equals(place)
                        && other.annotations().reliances().isEmpty())
                .filter(other -> loop.context().options().trustProfile()
                        || (other.evidence().isCertain()
                                && other.evidence().premises().isEmpty()))
                .filter(other -> finding.share().inclusive()
                                * (double) loop.context().profile().work()
                                / Math.max(1, other.iterations())
                        > CHUNK_CYCLES / 100)
                .flatMap(other -> other.judgement().advice().stream())
                .anyMatch(other -> isPlain(other) && advice.clauses().containsAll(other.clauses()));
    }

    private static boolean isPlain(Advice advice) {
        return advice.edits().isEmpty()
                && advice.clauses().stream()
                        .allMatch(role -> role.role() == Role.PRIVATE || role.role() == Role.REDUCTION);
    }

    /** The work of an instance goes by the product of the trip counts, down to the loop that does most of it. */
    private void leastWork(Counted outer) {
        LoopCode loop = draft.loop();
        if (!hasFixedSpan(outer)
                || Math.abs(outer.step().orElse(0)) != 1
                || !outer.index().type().isInteger()) {
            return;
        }
        List<Counted> nest = new ArrayList<>(List.of(outer));
        double iterations = (double) finding.iterations();
        for (Statement.For candidate :
                Nodes.all(outer.loop().body(), Statement.For.class).toList()) {
            Statement.For parent = nest.get(nest.size() - 1).loop();
            Optional<LoopFinding> inner = loop.context().findings().loops().stream()
                    .filter(other -> other.location().equals(loop.code().locate(candidate.keyword()))
                            && other.share().inclusive() > finding.share().inclusive() / 4)
                    .findFirst();
            Optional<Counted> form = Counted.of(candidate)
                    .filter(found -> hasFixedSpan(found)
                            && Math.abs(found.step().orElse(0)) == 1
                            && found.index().type().isInteger());
            if (inner.isPresent()
                    && form.isPresent()
                    && parent.body().range().contains(candidate.first())
                    && loop.alwaysRuns(candidate, parent.body())) {
                if (!isLiteral(form.get())) {
                    iterations *= (double) inner.get().iterations()
                            / Math.max(1, inner.get().instances());
                }
                nest.add(form.get());
            }
        }
        long least = (long) (Speedups.LEAST_WORK
                * iterations
                / Math.max(1, loop.observed().tally().work()));
        List<String> spans = nest.stream()
                .filter(form -> form.equals(outer) || !isLiteral(form))
                .map(form -> form.span(loop).orElseThrow())
                .toList();
        boolean constant = nest.stream()
                .allMatch(form -> Constants.fold(form.bound()).isPresent()
                        && form.start().stream()
                                .allMatch(start -> Constants.fold(start).isPresent()));
        if (!constant && least > 1L << spans.size()) {
            long unit = (long) Math.pow(10, Math.floor(Math.log10((double) least)));
            draft.add(
                    Slot.CONDITION,
                    (spans.size() > 1 ? "(long)" : "") + String.join(" * ", spans) + " > " + least / unit * unit);
        }
    }

    private boolean isLiteral(Counted form) {
        return form.span(draft.loop()).orElseThrow().matches("[\\d\\W]+");
    }
}
