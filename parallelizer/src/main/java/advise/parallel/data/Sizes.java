package advise.parallel.data;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.findings.Role;
import advise.model.Region;
import advise.parallel.Declined;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Counted;
import advise.parallel.draft.LoopCode;
import advise.profile.Program;
import advise.source.Nodes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** How many elements lie behind a pointer, as C that holds for every input and every value of a macro. */
record Sizes(Holder holder, Routes routes, LoopCode loop) {
    /** Whether so many elements exist even if the loop does not run. */
    static boolean isSafe(String count) {
        return count.startsWith("advise_block_size(") || count.startsWith("sizeof ");
    }

    /** Whether the holder is, or ends in, an array that may go on past its declared end. */
    static boolean isOpenEnded(Holder holder) {
        return isOpenEnded(holder.type())
                || (!holder.isVariable()
                        && holder.uses().get(0) instanceof Expression.Member
                        && isShort(holder.type()));
    }

    private static boolean isOpenEnded(CType type) {
        return type instanceof CType.Struct struct
                && struct.definition().fields().stream()
                        .reduce((earlier, later) -> later)
                        .filter(last -> isShort(last.type()))
                        .isPresent();
    }

    private static boolean isShort(CType type) {
        return type instanceof CType.Array array
                && array.length().orElse(array.extent() == CType.Extent.UNSPECIFIED ? 0 : 2) <= 1;
    }

    /** For the pointer {@code text} at the end of the steps; empty if it is to a single object. */
    Optional<String> count(List<String> steps, String text, CType.Pointer type) {
        Program program = loop.reach().graph().program();
        if (!type.target().isComplete()
                || isOpenEnded(type.target())
                || type.target().qualifiers().isConst()) {
            throw unknown();
        }
        List<Route> through = routes.all(false)
                .filter(route -> route.isUnder(holder.root(), steps))
                .toList();
        if (through.stream().noneMatch(route -> route.indexed().contains(steps.size()))
                && fits(through, steps, type.target())) {
            return Optional.empty();
        }
        var pointees = new Pointees(holder.root(), steps, loop.reach().graph());
        return Optional.of(pointees.wholeVariable()
                .flatMap(
                        variable -> loop.scope().lookup(variable, loop.context().project()))
                .filter(variable -> variable.type().isComplete())
                .map(variable -> "sizeof " + variable.name() + " / sizeof *" + text)
                .or(() -> steps.size() == holder.steps().size() + 1 ? swept() : Optional.empty())
                .or(() -> Optional.of("advise_block_size(" + text + ") / sizeof *" + text)
                        .filter(size -> pointees.isWholeBlock() && !hasOwnAllocator(program)))
                .orElseThrow(this::unknown));
    }

    private Declined unknown() {
        return new Declined(
                "each thread needs its own " + holder.needs().get(0).name() + ", whose size is not known here",
                Replicas.DECLARE_INSIDE);
    }

    /** A cast may have made it a larger structure. */
    private static boolean fits(List<Route> through, List<String> steps, CType target) {
        Set<String> members = target instanceof CType.Struct struct
                ? struct.definition().fields().stream()
                        .map(Aggregate.Field::name)
                        .collect(toSet())
                : Set.of();
        return through.stream()
                .allMatch(route -> route.steps().size() == steps.size()
                        || members.contains(route.steps().get(steps.size())));
    }

    private static boolean hasOwnAllocator(Program program) {
        return program.units().stream()
                .flatMap(unit -> unit.regions().stream())
                .anyMatch(region -> region instanceof Region.Function function
                        && function.external()
                        && function.name().equals("malloc"));
    }

    /** The common bound of the inner loops, if every use is {@code p[j]} with the index of one. */
    private Optional<String> swept() {
        List<Optional<Sweep>> sweeps = holder.uses().stream().map(this::sweep).toList();
        List<Sweep> found = sweeps.stream().flatMap(Optional::stream).toList();
        boolean touched = holder.needs().stream().allMatch(need -> need.roles().equals(Set.of(Role.PRIVATE)))
                || found.stream().anyMatch(Sweep::whole);
        return found.stream()
                .min(Comparator.comparingLong(Sweep::start))
                .map(Sweep::count)
                .filter(count -> found.stream().map(Sweep::end).distinct().count() == 1
                        && touched
                        && sweeps.stream().allMatch(Optional::isPresent)
                        && !holder.needs().get(0).route().inCallee());
    }

    /** @param whole whether the inner loop uses every element up to the count */
    private record Sweep(Statement.For inner, long start, String end, String count, boolean whole) {}

    private Optional<Sweep> sweep(Expression use) {
        List<Node> around = Nodes.around(use, loop.statement().body());
        Optional<Expression.Subscript> element = around.stream()
                .flatMap(node -> node instanceof Expression.Subscript subscript
                                && subscript.base().unwrapped().equals(use)
                        ? Stream.of(subscript)
                        : Stream.empty())
                .filter(subscript -> around.stream()
                        .noneMatch(node -> node instanceof Expression.AddressOf address
                                && address.operand().unwrapped().equals(subscript)))
                .findFirst();
        return around.stream()
                .flatMap(node -> node instanceof Statement.For inner ? Counted.of(inner).stream() : Stream.empty())
                .filter(inner -> element.filter(subscript -> Assigned.is(subscript.index(), inner.index()))
                                .isPresent()
                        && inner.loop().body().range().contains(use.first())
                        && loop.assigned().isUnaliased(inner.index())
                        && inner.ascends()
                        && inner.step().equals(OptionalLong.of(1))
                        && inner.start().stream()
                                .anyMatch(start -> Constants.fold(start).orElse(-1) >= 0)
                        && loop.assigned().isInvariant(inner.bound())
                        && !mayEndEarly(inner.loop()))
                .map(inner -> {
                    String end = loop.operand(inner.bound()) + (inner.isStrict() ? "" : " + 1");
                    Expression start = inner.start().orElseThrow();
                    return new Sweep(
                            inner.loop(),
                            Constants.fold(start).orElseThrow(),
                            end,
                            end + " > " + loop.operand(start) + " ? (advise_size_t)"
                                    + (inner.isStrict() ? end : "(" + end + ")") + " : 0",
                            loop.alwaysRuns(use, inner.loop().body()));
                })
                .findFirst();
    }

    /** The bound of such a loop may lie far beyond the data. */
    private static boolean mayEndEarly(Statement.For inner) {
        return Nodes.all(inner.body(), Statement.class)
                .anyMatch(jump -> jump instanceof Statement.Goto
                        || (jump instanceof Statement.Break
                                && Nodes.around(jump, inner.body()).stream()
                                        .noneMatch(outer ->
                                                outer instanceof Statement.Loop || outer instanceof Statement.Switch)));
    }

    boolean isSweptAlways() {
        return holder.isVariable()
                && holder.uses().stream()
                        .flatMap(use -> sweep(use).stream())
                        .anyMatch(sweep -> sweep.whole()
                                && loop.alwaysRuns(
                                        sweep.inner(), loop.statement().body()));
    }

    /** Whether the body follows the pointer right there, and does not only pass it on. */
    boolean isFollowed(Expression use) {
        return Chain.in(loop.statement().body(), holder.variable()).stream()
                .anyMatch(chain -> chain.links().stream()
                                .anyMatch(link -> link.expression().equals(use))
                        && chain.last().steps().size() > holder.steps().size());
    }
}
