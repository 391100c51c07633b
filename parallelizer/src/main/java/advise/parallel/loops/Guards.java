package advise.parallel.loops;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.findings.Advice;
import advise.findings.Doubt;
import advise.findings.Evidence;
import advise.findings.Guard;
import advise.findings.Location;
import advise.findings.Premise;
import advise.findings.Role;
import advise.parallel.Declined;
import advise.parallel.Permission;
import advise.parallel.Premises;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Counted;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.source.Nodes;
import advise.source.Project;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The tests that close a proof's gaps at run time. If they fail, an {@code if} clause leaves one thread, which is the
 * serial loop only where copies and a count made in advance change nothing. Any other loop stands a second time, as it was.
 */
record Guards(Evidence evidence, Advice advice, Draft draft) {
    private static final Set<Doubt.Kind> ONLY_ORDER =
            Set.of(Doubt.Kind.MAY_OVERLAP, Doubt.Kind.INDIRECT_INDEX, Doubt.Kind.SUBSCRIPTS);
    /** For each iteration that a guard goes over. */
    private static final double CYCLES = 8;
    /** The same where it searches sorted ranges. */
    private static final double SEARCH_CYCLES = 100;

    void write() {
        LoopCode loop = draft.loop();
        String number = draft.fresh("each");
        List<String> tests = Stream.concat(
                        evidence.premises().stream().flatMap(premise -> pin(premise).stream()),
                        evidence.guards().stream().map(guard -> test(guard, new Terms(loop.scope(), number))))
                .distinct()
                .toList();
        if (tests.isEmpty()) {
            return;
        }
        if (!isSerialOnOneThread()) {
            if (Nodes.all(loop.statement(), Node.class)
                    .anyMatch(node -> node instanceof Statement.Label
                            || (node instanceof Statement.Declarator declarator
                                    && declarator.symbol() instanceof Symbol.Variable variable
                                    && variable.storage() != Symbol.Storage.AUTOMATIC
                                    && !variable.type().qualifiers().isConst()))) {
                throw new Declined(
                        "it needs a guard, and cannot stand twice with its labels or static variables",
                        Permission.TRUST);
            }
            draft.add(Slot.GUARD, tests);
        } else if (tests.stream().anyMatch(test -> test.contains("ADVISE_"))) {
            String name = draft.fresh("independent");
            draft.add(
                    Slot.PRELUDE,
                    IntStream.range(0, tests.size())
                            .mapToObj(at -> (at == 0 ? "const int " + name + " = " : draft.step() + "&& ")
                                    + tests.get(at)
                                    + (at == tests.size() - 1 ? ";" : ""))
                            .toList());
            draft.add(Slot.PRELUDE, "(void)" + name + "; /* unused without OpenMP */");
            draft.add(Slot.CONDITION, name);
        } else {
            draft.add(Slot.CONDITION, tests);
        }
        draft.add(Slot.NOTE, "It runs serially unless a test before it shows that its iterations are independent.");
    }

    private boolean isSerialOnOneThread() {
        LoopCode loop = draft.loop();
        Assigned assigned = loop.assigned();
        Set<Symbol.Variable> indices = Nodes.all(loop.statement(), Statement.For.class)
                .flatMap(inner -> Counted.of(inner).stream())
                .map(Counted::index)
                .collect(toSet());
        boolean onlyOrder = evidence.premises().isEmpty()
                && evidence.doubts().stream().allMatch(doubt -> ONLY_ORDER.contains(doubt.kind()));
        return Stream.of(Slot.PRELUDE, Slot.BEFORE, Slot.SETUP, Slot.TEARDOWN, Slot.REGION_CLAUSE, Slot.EPILOGUE)
                        .allMatch(slot -> draft.get(slot).isEmpty())
                && advice.copies().isEmpty()
                && loop.observed().tally().instances() > 0
                && Counted.of(loop.statement())
                        .filter(form -> assigned.isInvariant(form.bound())
                                && form.step().isPresent()
                                && assigned.isUnaliased(form.index()))
                        .isPresent()
                && evidence.doubts().stream().noneMatch(doubt -> doubt.kind() == Doubt.Kind.COUNT)
                && advice.clauses().stream()
                        .allMatch(role -> loop.scope()
                                .lookup(role.name())
                                .filter(variable -> assigned.isUnaliased(variable)
                                        && (onlyOrder || (indices.contains(variable) && role.role() == Role.PRIVATE)))
                                .isPresent());
    }

    private String test(Guard guard, Terms terms) {
        if (guard instanceof Guard.AtMost order) {
            return terms.atMost(order.left(), order.right());
        } else if (guard instanceof Guard.Disjoint ranges) {
            return "ADVISE_APART(" + terms.range(ranges.one()) + ", " + terms.range(ranges.other()) + ")";
        }
        draft.costs((guard instanceof Guard.Exclusive ? SEARCH_CYCLES : CYCLES)
                * (double) draft.loop().observed().tally().iterations());
        if (guard instanceof Guard.Exclusive rows) {
            return "ADVISE_EXCLUSIVE(" + terms.number() + ", " + terms.text(rows.count()) + ", "
                    + terms.range(rows.rows()) + ", " + terms.range(rows.others()) + ")";
        } else if (guard instanceof Guard.Distinct values) {
            return "ADVISE_DISTINCT(" + terms.number() + ", " + terms.text(values.count()) + ", "
                    + terms.text(values.value()) + ")";
        }
        Guard.Separate rows = (Guard.Separate) guard;
        return "ADVISE_SEPARATE(" + terms.number() + ", " + terms.text(rows.count()) + ", " + terms.range(rows.range())
                + ")";
    }

    /** A macro that the loop cannot see is pinned where it is used, and another value then stops the build. */
    private Optional<String> pin(Premise premise) {
        LoopCode loop = draft.loop();
        Project project = loop.context().project();
        Location start = loop.code().locate(loop.statement().first());
        Location end = loop.code().locate(loop.statement().last());
        Location use = premise.location();
        if (use.file().equals(start.file())
                && use.compareTo(end) <= 0
                && (start.compareTo(use) <= 0 || !Premises.isEverUndefined(premise, project))) {
            return Optional.of(Premises.test(premise));
        }
        draft.edit(Premises.assertion(premise, project));
        return Optional.empty();
    }
}
