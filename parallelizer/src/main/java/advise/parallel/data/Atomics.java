package advise.parallel.data;

import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.findings.Location;
import advise.flow.CallGraph;
import advise.model.Block;
import advise.model.Site;
import advise.parallel.Declined;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.profile.Access;
import advise.profile.Program;
import advise.profile.Ref;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.Project;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The last resort for a reduction: all threads update the one object, each update on its own, wherever it is written. */
final class Atomics {
    /** An update of a cache line that other threads update too. */
    private static final double CYCLES = 100;

    private static final Set<BinaryOperator> OPERATORS = Set.of(
            BinaryOperator.ADD,
            BinaryOperator.SUBTRACT,
            BinaryOperator.MULTIPLY,
            BinaryOperator.BIT_AND,
            BinaryOperator.BIT_OR,
            BinaryOperator.BIT_XOR);

    private record Update(Code code, Statement statement) {}

    private Atomics() {}

    static void protect(List<Access> accesses, Draft draft) {
        LoopCode loop = draft.loop();
        Program program = loop.context().project().program();

        List<Ref> sites = accesses.stream().map(Access::site).distinct().toList();
        List<Update> all =
                sites.stream().map(site -> statementOf(site, loop)).distinct().toList();
        List<Update> outermost = all.stream()
                .filter(update -> all.stream().noneMatch(other -> !other.equals(update) && holds(other, update)))
                .toList();
        for (Update update : outermost) {
            boolean writes = sites.stream()
                    .anyMatch(site ->
                            program.site(site).kind() == Site.Kind.WRITE && holds(update, statementOf(site, loop)));
            boolean reads = sites.stream()
                    .anyMatch(site ->
                            program.site(site).kind() == Site.Kind.READ && holds(update, statementOf(site, loop)));
            if ((reads && !writes) || !isSelfContained(update, loop)) {
                throw new Declined("an update is more than one statement");
            }
        }
        String directive = outermost.stream().allMatch(update -> isAtomic(update.statement()))
                ? "#pragma omp atomic"
                : "#pragma omp critical(advise_update)";
        for (Update update : outermost) {
            Excerpt text = update.code()
                    .statement(update.statement())
                    .orElseThrow(() -> new Declined("a macro holds an update"));
            draft.edit(text.linesBefore(List.of(directive)).onlyOnce());
        }
        for (Ref site : sites.stream()
                .filter(site -> program.site(site).kind() == Site.Kind.WRITE)
                .toList()) {
            int statement = program.site(site).statement();
            draft.costs(CYCLES
                    * program.unit(site).functionOf(program.unit(site).regionOfSite(site.index())).blocks().stream()
                            .filter(block -> block.instructions().stream()
                                    .anyMatch(instruction -> instruction.statement() == statement))
                            .mapToDouble(block -> (double) runs(site, block, loop))
                            .max()
                            .orElse(0));
        }
    }

    private static long runs(Ref inUnit, Block block, LoopCode loop) {
        return loop.context().profile().count(inUnit.sibling(block.counter()));
    }

    private static boolean holds(Update outer, Update inner) {
        return outer.code().equals(inner.code())
                && outer.statement().range().contains(inner.statement().first());
    }

    private static Update statementOf(Ref site, LoopCode loop) {
        Project project = loop.context().project();
        Code code = project.code(site.unit());
        Location place =
                project.locate(site.unit(), project.program().site(site).place());
        return code.nodesAt(place, Expression.class).stream()
                .limit(1)
                .flatMap(access -> Nodes.around(access, code.functionAt(place).orElseThrow()).stream())
                .filter(Statement.class::isInstance)
                .reduce((outer, inner) -> inner)
                .filter(statement ->
                        statement instanceof Statement.ExpressionStatement || statement instanceof Statement.If)
                .map(statement -> new Update(code, (Statement) statement))
                .orElseThrow(() -> new Declined("an update is no statement"));
    }

    /** Nothing may leave a critical section, or call what might enter it again. */
    private static boolean isSelfContained(Update update, LoopCode loop) {
        Code code = update.code();
        Location first = code.locate(update.statement().first());
        Location last = code.locate(update.statement().last());
        boolean jumps = Nodes.all(update.statement(), Statement.class)
                .anyMatch(part -> part instanceof Statement.Return
                        || part instanceof Statement.Break
                        || part instanceof Statement.Continue
                        || part instanceof Statement.Goto
                        || part instanceof Statement.Labeled);
        return !jumps
                && (isAtomic(update.statement())
                        || IntStream.range(0, code.model().calls().size()).noneMatch(call -> {
                            Location place = loop.context()
                                    .project()
                                    .locate(
                                            code.number(),
                                            code.model().calls().get(call).place());
                            return first.compareTo(place) <= 0
                                    && place.compareTo(last) <= 0
                                    && loop.reach().graph().may(new Ref(code.number(), call), CallGraph.Trait.WRITES);
                        }));
    }

    private static boolean isAtomic(Statement statement) {
        Optional<Expression> update = statement instanceof Statement.ExpressionStatement simple
                ? Optional.of(simple.expression())
                : Optional.empty();
        return update.filter(form -> !(form instanceof Expression.Assignment assignment)
                        || assignment.operator().filter(OPERATORS::contains).isPresent())
                .flatMap(Assigned::target)
                .filter(target -> target.type().isArithmetic()
                        && Constants.sizeOf(target.type()).orElse(16) <= 8
                        && !(target.type() instanceof CType.Complex))
                .filter(target -> !Trees.hasEffects(target)
                        && !(target instanceof Expression.Member member
                                && member.field().bitField()))
                .isPresent();
    }
}
