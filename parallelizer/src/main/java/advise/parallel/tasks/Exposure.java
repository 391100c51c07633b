package advise.parallel.tasks;

import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import java.util.ArrayList;
import java.util.List;

/**
 * Whether a read may see a variable's old value. It follows the statements with one bit: whether the variable may hold
 * that value. Only a plain assignment that is sure to run clears the bit, and any label sets it.
 */
final class Exposure {
    private final Symbol variable;
    private final TokenRange source;
    private boolean old;
    private boolean seen;

    private Exposure(Symbol variable, TokenRange source, boolean old) {
        this.variable = variable;
        this.source = source;
        this.old = old;
    }

    /** Whether the code may read the value that the variable had before it. */
    static boolean isInput(Symbol variable, List<? extends Node> code) {
        var exposure = new Exposure(variable, new TokenRange(-1, -1), true);
        code.forEach(exposure::visit);
        return exposure.seen;
    }

    /** Whether the value that some statements leave may be read later, also by themselves in another iteration. */
    static boolean isOutput(Symbol variable, List<Statement> statements, FunctionDefinition function) {
        var exposure = new Exposure(variable, Names.range(statements), false);
        exposure.visit(function.body());
        return exposure.seen;
    }

    private void visit(Node node) {
        if (node instanceof Statement statement) {
            statement(statement);
            old |= statement.last() == source.last() && source.contains(statement.first());
        } else if (node instanceof Statement.Declarator declarator) {
            declarator.sizes().forEach(this::visit);
            declarator.initializer().ifPresent(this::visit);
            old &= !declarator.symbol().equals(variable);
        } else if (node instanceof Expression.Comma comma) {
            comma.operands().forEach(this::visit);
        } else if (node instanceof Expression.Assignment assignment
                && assignment.operator().isEmpty()
                && assignment.left().unwrapped() instanceof Expression.Name name) {
            visit(assignment.right());
            old &= !name.symbol().equals(variable);
        } else {
            read(node);
        }
    }

    private void read(Node node) {
        seen |= old && Names.uses(node, variable).findAny().isPresent();
    }

    private void statement(Statement statement) {
        if (statement instanceof Statement.Compound block) {
            block.items().forEach(this::visit);
        } else if (statement instanceof Statement.ExpressionStatement simple) {
            visit(simple.expression());
        } else if (statement instanceof Statement.Declaration declaration) {
            declaration.declarators().forEach(this::visit);
        } else if (statement instanceof Statement.If choice) {
            choice(choice);
        } else if (statement instanceof Statement.Loop loop) {
            loop(loop);
        } else if (statement instanceof Statement.Labeled labeled) {
            old = true;
            visit(labeled.body());
        } else if (statement instanceof Statement.Switch choice) {
            visit(choice.value());
            visit(choice.body());
            old = true;
        } else {
            read(statement);
        }
    }

    private void choice(Statement.If choice) {
        visit(choice.condition());
        boolean before = old;
        visit(choice.then());
        boolean afterThen = old;
        old = before;
        choice.otherwise().ifPresent(this::visit);
        old |= afterThen;
    }

    /** Any part of the body may be skipped, so each clause starts from the state at the entry. */
    private void loop(Statement.Loop loop) {
        List<Node> parts = new ArrayList<>(List.of(loop.body()));
        if (loop instanceof Statement.For counted) {
            visit(counted.start());
            counted.condition().ifPresent(parts::add);
            counted.step().ifPresent(parts::add);
        } else {
            parts.add(
                    loop instanceof Statement.While plain ? plain.condition() : ((Statement.DoWhile) loop).condition());
        }
        boolean entry = old || (loop.range().contains(source.first()) && !source.contains(loop.first()));
        for (Node part : parts) {
            old = entry;
            visit(part);
        }
        old = entry;
    }
}
