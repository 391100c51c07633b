package advise.parallel.tasks;

import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.findings.Location;
import advise.model.Variable;
import advise.parallel.Declined;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.Project;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The function that holds some tasks, and the way from the places in findings to its statements and its text. */
final class Host {
    private final Project project;
    private final Code code;
    private final FunctionDefinition function;
    private final Map<Location, TokenRange> tokens = new HashMap<>();

    Host(Project project, Code code, FunctionDefinition function) {
        this.project = project;
        this.code = code;
        this.function = function;
        for (int token = function.first(); token <= function.last(); token++) {
            tokens.merge(code.locate(token), new TokenRange(token, token), TokenRange::through);
        }
    }

    static Host at(Location place, Project project) {
        return project.unitsWith(place.file()).stream()
                .map(project::code)
                .flatMap(code -> code.functionAt(place).map(function -> new Host(project, code, function)).stream())
                .findFirst()
                .orElseThrow(() -> lost(place));
    }

    private static Declined lost(Location place) {
        return new Declined("the code at " + place.file() + ":" + place.line() + " is not where its file says it is");
    }

    Project project() {
        return project;
    }

    Code code() {
        return code;
    }

    FunctionDefinition function() {
        return function;
    }

    String name() {
        return function.symbol().name();
    }

    boolean has(Location place) {
        return tokens.containsKey(place);
    }

    /** One token, or all that a macro made there. */
    TokenRange tokensAt(Location place) {
        return Optional.ofNullable(tokens.get(place)).orElseThrow(() -> lost(place));
    }

    /** The smallest statement that holds the first token there. The first clause of a {@code for} counts as the loop. */
    Statement statementAt(Location place) {
        int token = tokensAt(place).first();
        List<Statement> around = Nodes.all(function, Statement.class)
                .filter(statement -> statement.range().contains(token))
                .toList();
        if (around.isEmpty()) {
            throw lost(place);
        }
        Statement smallest = around.get(around.size() - 1);
        return parent(smallest) instanceof Statement.For loop && loop.start().equals(smallest) ? loop : smallest;
    }

    Node parent(Node node) {
        List<Node> around = Nodes.around(node, function);
        return around.get(around.size() - 1);
    }

    /** The statement and those that follow it in its block. */
    List<Statement> from(Statement statement) {
        Statement item = statement;
        while (parent(item) instanceof Statement.Labeled labeled) {
            item = labeled;
        }
        List<Statement> items = parent(item) instanceof Statement.Compound block ? block.items() : List.of();
        return Stream.concat(Stream.of(statement), items.stream().filter(next -> next.first() > statement.last()))
                .toList();
    }

    /** The text of statements that follow each other, around which directives can stand. */
    Excerpt text(List<Statement> statements) {
        Statement first = statements.get(0);
        if (!code.syntax().tokens().pragmasBefore(first).isEmpty()) {
            throw new Declined("a pragma stands before line " + line(first));
        }
        return whole(first).through(whole(statements.get(statements.size() - 1)));
    }

    private Excerpt whole(Statement statement) {
        return code.statement(statement).orElseThrow(() -> inMacro(statement));
    }

    Excerpt text(Node node) {
        return code.excerpt(node).orElseThrow(() -> inMacro(node));
    }

    private Declined inMacro(Node node) {
        return new Declined("a macro writes the code at line " + line(node));
    }

    int line(Node node) {
        return code.locate(node.first()).line();
    }

    String indentStep() {
        return text(function.body()).file().indentStep();
    }

    /** Whether the runs traced the variable. The findings take it that a task has its own copy of any other. */
    boolean isInMemory(Symbol.Variable variable) {
        Location declared = code.locate(variable.token());
        List<Variable> models = code.model().variables().stream()
                .filter(model -> model.name().equals(Tokens.readable(variable.name()))
                        && project.locate(code.number(), model.place()).equals(declared))
                .toList();
        return models.isEmpty() ? !variable.type().isScalar() : models.stream().anyMatch(Variable::inMemory);
    }

    /** Whether the code reads nothing that a call could change, so that it may run before or after one. */
    boolean isSettled(Node node) {
        return Nodes.all(node, Expression.class)
                .filter(Expression::isLvalue)
                .allMatch(lvalue -> lvalue.unwrapped() instanceof Expression.Name name
                        && name.symbol() instanceof Symbol.Variable variable
                        && variable.storage() == Symbol.Storage.AUTOMATIC
                        && !isInMemory(variable));
    }

    /** Whether the build objects to a declaration that follows a statement. */
    boolean wantsDeclarationsFirst() {
        return code.model().compilation().arguments().stream()
                .anyMatch(option -> option.matches("-ansi|-std=(c|gnu)(89|90)|-Wdeclaration-after-statement"));
    }
}
