package advise.parallel.loops;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.findings.Location;
import advise.findings.Reliance;
import advise.flow.CallGraph;
import advise.model.Annotation;
import advise.model.Region;
import advise.parallel.Declined;
import advise.parallel.Reach;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.profile.Program;
import advise.profile.Ref;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts every call of a COMMUTATIVE function that the loop may make under one lock. Costly arguments are computed before it. */
public final class Locks {
    private static final String CRITICAL = "#pragma omp critical(advise_commutative)";
    private static final double CYCLES = 200;

    private Locks() {}

    public static void protect(List<Reliance> reliances, Draft draft) {
        LoopCode loop = draft.loop();
        if (reliances.stream().noneMatch(reliance -> reliance.kind() == Annotation.Kind.COMMUTATIVE)) {
            return;
        }
        CallGraph graph = loop.reach().graph();
        Set<Ref> underLock = underLock(graph);
        List<Ref> regions = new ArrayList<>(List.of(loop.region()));
        for (int next = 0; next < regions.size(); next++) {
            Ref region = regions.get(next);
            for (Ref call : new Reach(graph, List.of(region)).calls().distinct().toList()) {
                List<Ref> targets = loop.reach().targets(call);
                String name = graph.program().call(call).callee().name();
                if (!isCommutative(name, graph.program())) {
                    targets.stream().filter(target -> !regions.contains(target)).forEach(regions::add);
                } else if (underLock.contains(call.sibling(functionOf(region, graph.program())))) {
                    throw new Declined(name + " is called from code that may hold its lock already");
                } else {
                    lock(call, draft);
                }
            }
            if (graph.program().region(region) instanceof Region.Function function
                    && isCommutative(function.name(), graph.program())) {
                throw new Declined("the COMMUTATIVE " + function.name()
                        + " may be called through a pointer, where it cannot be locked");
            }
        }
    }

    private static int functionOf(Ref region, Program program) {
        return program.region(region) instanceof Region.Loop loop ? loop.function() : region.index();
    }

    public static boolean isCommutative(String name, Program program) {
        return program.units().stream()
                .flatMap(
                        unit -> Stream.ofNullable(unit.annotations().contracts().get(name)))
                .anyMatch(contract -> contract.has(Annotation.Kind.COMMUTATIVE));
    }

    /** A lock stays in the source for all callers, so what counts is the whole program. */
    public static Set<Ref> underLock(CallGraph graph) {
        Program program = graph.program();
        return IntStream.range(0, program.units().size())
                .boxed()
                .flatMap(unit -> IntStream.range(
                                0, program.units().get(unit).regions().size())
                        .mapToObj(region -> new Ref(unit, region)))
                .filter(region -> program.region(region) instanceof Region.Function function
                        && isCommutative(function.name(), program))
                .flatMap(function -> Reach.of(function, graph).regions().stream())
                .collect(toSet());
    }

    private static void lock(Ref ref, Draft draft) {
        LoopCode loop = draft.loop();
        Project project = loop.context().project();
        Code code = project.code(ref.unit());
        String name = project.program().call(ref).callee().name();
        Location place = project.locate(ref.unit(), project.program().call(ref).place());
        Declined hidden = new Declined("a macro holds the call of " + name + " at " + place.file() + ":" + place.line()
                + ", which needs a lock");
        Expression.Call call = code.nodesAt(place, Expression.Call.class).stream()
                .reduce((outer, inner) -> inner)
                .orElseThrow(() -> hidden);
        Excerpt text =
                code.excerpt(call).filter(found -> code.isWritten(call.first())).orElseThrow(() -> hidden);
        List<Node> around = Nodes.around(call, code.functionAt(place).orElseThrow());
        List<Expression> costly = call.arguments().stream()
                .filter(argument -> Nodes.all(argument, Expression.Call.class).anyMatch(inner -> !isLibrary(inner)))
                .toList();
        Optional<Excerpt> statement = around.stream()
                .filter(Statement.class::isInstance)
                .map(Statement.class::cast)
                .reduce((outer, inner) -> inner)
                .filter(Statement.ExpressionStatement.class::isInstance)
                .filter(simple -> loop.alwaysRuns(call, simple)
                        && Nodes.all(simple, Expression.Comma.class).findAny().isEmpty()
                        && Nodes.all(simple, Expression.Call.class)
                                .allMatch(other -> call.range().contains(other.first())))
                .flatMap(code::statement);
        if (statement.isPresent()) {
            lockStatement(statement.get(), costly, code, draft, hidden);
        } else if (call.type() instanceof CType.VoidType || !costly.isEmpty()) {
            throw new Declined(
                    "the call of " + name + " at " + place.file() + ":" + place.line() + " needs a lock",
                    "Make it a statement of its own.");
        } else {
            draft.edit(text.before("ADVISE_IN_TURN(").onlyOnce());
            draft.edit(text.after(")").onlyOnce());
        }
        draft.costs(CYCLES * (double) loop.observed().tally().iterations());
        draft.add(Slot.NOTE, "The calls of " + name + " run one at a time, in any order.");
    }

    private static boolean isLibrary(Expression.Call call) {
        return call.function().filter(Symbol.Entity::isSystem).isPresent();
    }

    private static void lockStatement(
            Excerpt statement, List<Expression> costly, Code code, Draft draft, Declined hidden) {
        if (costly.isEmpty()) {
            draft.edit(statement.linesBefore(List.of(CRITICAL)).onlyOnce());
            return;
        }
        String inner = "\n" + statement.indent() + statement.file().indentStep();
        StringBuilder block = new StringBuilder("{");
        for (Expression argument : costly) {
            Excerpt text = code.excerpt(argument).orElseThrow(() -> hidden);
            if (Nodes.all(argument, Expression.Call.class)
                    .flatMap(call -> call.function().stream())
                    .anyMatch(function -> isCommutative(
                            function.name(), draft.loop().context().project().program()))) {
                throw new Declined(
                        "one call that needs a lock is the argument of another", "Make it a statement of its own.");
            }
            String name = draft.loop()
                    .context()
                    .project()
                    .freshName("argument" + (costly.size() > 1 ? "_" + (costly.indexOf(argument) + 1) : ""));
            block.append(inner + "__extension__ __auto_type " + name + " = " + text.oneLine() + ";");
            draft.edit(text.replace(name).onlyOnce());
        }
        draft.edit(statement.before(block + inner + CRITICAL + inner).onlyOnce());
        draft.edit(statement.after("\n" + statement.indent() + "}").onlyOnce());
    }
}
