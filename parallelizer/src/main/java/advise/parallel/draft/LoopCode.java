package advise.parallel.draft;

import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.findings.Location;
import advise.flow.CallGraph;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.parallel.Reach;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.Project;
import java.util.List;
import java.util.stream.Stream;

/**
 * One loop, in the syntax tree, in the user's text and in the model.
 *
 * @param text with the comment that ends its last line
 * @param own the tokens that each thread runs with its own data
 */
public record LoopCode(
        Context context,
        Code code,
        FunctionDefinition function,
        Statement.Loop statement,
        Excerpt text,
        Reach reach,
        TokenRange own) {
    private static final String BY_HAND = "Write it out, and run the program again.";

    public static LoopCode of(Ref region, Context context) {
        Project project = context.project();
        Code code = project.code(region.unit());
        Location place =
                project.locate(region.unit(), project.program().region(region).place());
        List<Statement.Loop> loops = code.nodesAt(place, Statement.Loop.class);
        if (loops.size() != 1) {
            throw new Declined(
                    loops.isEmpty() ? "no for, while or do stands there" : "one macro writes several loops", BY_HAND);
        }
        Excerpt text =
                code.statement(loops.get(0)).orElseThrow(() -> new Declined("the loop is part of a macro", BY_HAND));
        Reach reach = Reach.of(region, new CallGraph(project.program()));
        return new LoopCode(
                context,
                code,
                code.functionAt(place).orElseThrow(),
                loops.get(0),
                text.withComment(),
                reach,
                loops.get(0).body().range());
    }

    /** For {@link Team#WORKERS}, whose threads also run the test and the step. */
    public LoopCode withOwnHeader() {
        return new LoopCode(context, code, function, statement, text, reach, repeated());
    }

    /** All but the first clause of a {@code for}. */
    public TokenRange repeated() {
        int first = statement instanceof Statement.For header ? header.start().last() + 1 : statement.first();
        return new TokenRange(first, statement.last());
    }

    /** The loop at a place, unless it is compiled more than once. */
    public static LoopCode onlyAt(Location place, Context context) {
        List<Ref> copies = Reach.regionsAt(place, true, context.project());
        if (copies.size() != 1) {
            throw new Declined("it is compiled more than once");
        }
        return of(copies.get(0), context);
    }

    public Ref region() {
        return reach.regions().get(0);
    }

    public RegionProfile observed() {
        return context.profile().of(region());
    }

    public Excerpt excerpt(Node node) {
        return code.excerpt(node).orElseThrow(() -> inMacro(node.first()));
    }

    /** The text of a statement, for putting lines around it. */
    public Excerpt lines(Statement part) {
        return code.statement(part).orElseThrow(() -> inMacro(part.first()));
    }

    /** A token that is to be edited, and so must be written in the loop itself. */
    public Excerpt token(int index) {
        return code.word(index).filter(word -> code.isWritten(index)).orElseThrow(() -> inMacro(index));
    }

    public Declined inMacro(int token) {
        return new Declined("a macro at line " + code.locate(token).line() + " hides code that has to change", BY_HAND);
    }

    /** As the user wrote it, with its macros. */
    public String written(Node node) {
        return excerpt(node).oneLine();
    }

    /** The same, fit to stand beside any binary operator. */
    public String operand(Expression expression) {
        boolean loose = expression instanceof Expression.Infix || expression instanceof Expression.Conditional;
        return loose ? "(" + written(expression) + ")" : written(expression);
    }

    /** After preprocessing, for telling whether two expressions are the same. */
    public String spelling(Node node) {
        return code.syntax()
                .tokens()
                .spelling(
                        node instanceof Expression expression
                                ? expression.unwrapped().range()
                                : node.range());
    }

    public Expression test() {
        if (statement instanceof Statement.For header) {
            return header.condition().orElseThrow(() -> new Declined("it has no test of its own"));
        }
        return statement instanceof Statement.While top ? top.condition() : ((Statement.DoWhile) statement).condition();
    }

    /** The statements of the body, at its top level. */
    public List<Statement> items() {
        return statement.body() instanceof Statement.Compound block ? block.items() : List.of(statement.body());
    }

    /** The {@code continue} statements that belong to it. */
    public List<Statement.Continue> continues() {
        return Nodes.all(statement.body(), Statement.Continue.class)
                .filter(jump ->
                        Nodes.around(jump, statement.body()).stream().noneMatch(Statement.Loop.class::isInstance))
                .toList();
    }

    /** Whether each run of {@code outer} evaluates the node, as far as the syntax shows. */
    public boolean alwaysRuns(Node node, Statement outer) {
        boolean mayLeaveFirst = Nodes.all(outer, Statement.class)
                .anyMatch(jump -> jump.first() < node.first()
                        && (jump instanceof Statement.Continue
                                || jump instanceof Statement.Goto
                                || jump instanceof Statement.Break));
        return !mayLeaveFirst
                && Nodes.around(node, outer).stream()
                        .allMatch(part -> alwaysEvaluated(part).contains(node.first()));
    }

    private static TokenRange alwaysEvaluated(Node part) {
        if (part instanceof Statement.If choice) {
            return choice.condition().range();
        } else if (part instanceof Statement.Switch choice) {
            return choice.value().range();
        } else if (part instanceof Expression.Conditional choice) {
            return choice.condition().range();
        } else if (part instanceof Expression.Binary binary && binary.operator().isLogical()) {
            return binary.left().range();
        }
        return part instanceof Statement.Loop ? new TokenRange(0, -1) : part.range();
    }

    public Scope scope() {
        return new Scope(code, function, statement);
    }

    public Assigned assigned() {
        return new Assigned(this);
    }

    /** A pragma that belongs to a loop must stand right before it, and so must ours. */
    public void requireNoDirective() {
        Tokens tokens = code.syntax().tokens();
        Stream.concat(
                        tokens.pragmasBefore(statement).stream()
                                .filter(pragma -> pragma.text()
                                        .matches("(omp|acc|GCC (ivdep|unroll|novector)|clang loop|(no)?unroll)\\b.*")),
                        Nodes.around(statement, function).stream()
                                .flatMap(outer -> tokens.pragmasBefore(outer).stream())
                                .filter(pragma ->
                                        pragma.isOpenMp() && !pragma.text().startsWith("omp threadprivate")))
                .findFirst()
                .ifPresent(pragma -> {
                    throw new Declined("it is under #pragma " + pragma.text() + " already");
                });
    }
}
