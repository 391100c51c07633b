package advise.parallel.speculation;

import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.source.Nodes;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Rewrites statements so that a stale value can keep them in no loop, and lead them out of the chunk only by giving up. */
final class Sandbox {
    static final String GIVE_UP = "ADVISE_GIVE_UP()";

    private final Accesses accesses;
    private final Original original;
    private final Reprint out;
    private final Node extent;
    private final Rarity rarity;
    private final Predicate<Expression.Call> harmless;
    private final Values values;
    private final Reductions reductions;

    /** {@code extent} is the body of a function, or of the loop, which no jump may then leave. {@code calls} rewrites a call, and {@code harmless} says whether one changes nothing shared. */
    Sandbox(
            Accesses accesses,
            Node extent,
            Rarity rarity,
            Predicate<Expression.Call> calls,
            Predicate<Expression.Call> harmless) {
        this.rarity = rarity;
        this.harmless = harmless;
        this.accesses = accesses;
        this.extent = extent;
        original = accesses.original();
        out = accesses.out();
        values = new Values(accesses, calls, this::statement);
        reductions = new Reductions(accesses, rarity.reduced());
    }

    void value(Expression expression) {
        values.value(expression);
    }

    void statement(Statement statement) {
        if (statement instanceof Statement.Compound block) {
            block(block);
        } else if (isLeftToSerial(statement)) {
            out.wrap(statement, "{ " + GIVE_UP + "; ", " }");
        } else {
            rewrite(statement);
        }
    }

    /** What follows a chunk's giving up never runs, unless a label leads there, and only has to compile. */
    private void block(Statement.Compound block) {
        boolean dead = false;
        for (Statement item : block.items()) {
            if (dead) {
                Nodes.all(item, Statement.class).filter(this::leaves).forEach(this::giveUp);
            } else if (isLeftToSerial(item)) {
                out.before(item.first(), GIVE_UP + "; ");
                dead = block.items().stream().noneMatch(later -> later.first() > item.first() && hasLabel(later));
            } else {
                statement(item);
            }
        }
    }

    private boolean isLeftToSerial(Statement statement) {
        return rarity.isRare(statement, original.code())
                && !hasLabel(statement)
                && (rarity.assignsShared(statement, accesses)
                        || !Nodes.all(statement, Expression.Call.class).allMatch(harmless))
                && Nodes.all(statement, Statement.class).noneMatch(this::leaves);
    }

    private static boolean hasLabel(Statement statement) {
        return Nodes.all(statement, Statement.Labeled.class).findAny().isPresent();
    }

    private void rewrite(Statement statement) {
        Optional<Reductions.Rest> rest = isValueOfBlock(statement) ? Optional.empty() : reductions.rewrite(statement);
        if (rest.isPresent()) {
            values.address(rest.get().target());
            rest.get().operands().forEach(this::value);
        } else if (statement instanceof Statement.Declaration declaration) {
            declare(declaration);
        } else if (leaves(statement)) {
            giveUp(statement);
        } else if (statement instanceof Statement.Asm
                || statement instanceof Statement.ComputedGoto
                || statement instanceof Statement.NestedFunction) {
            throw original.cannotCopy(statement, "a statement of this kind");
        } else {
            poll(statement);
            for (Node part : Nodes.children(statement)) {
                if (statement instanceof Statement.For header
                        && part.range().equals(header.start().range())) {
                    rewrite(header.start());
                } else if (part instanceof Statement inner) {
                    statement(inner);
                } else {
                    value((Expression) part);
                }
            }
        }
    }

    /** The line that makes the first value of a variable known to the chunk, if its accesses go through the chunk. */
    String adoption(Symbol.Variable variable) {
        return accesses.own().test(variable) ? "" : " ADVISE_ADOPT(" + variable.name() + ");";
    }

    private boolean isValueOfBlock(Statement statement) {
        return Nodes.all(extent, Expression.StatementExpression.class)
                .anyMatch(block -> block.body().last() - 1 <= statement.last()
                        && statement.last() <= block.body().last());
    }

    private void declare(Statement.Declaration declaration) {
        var adoptions = new StringBuilder();
        for (Statement.Declarator declarator : declaration.declarators()) {
            if (declarator.symbol() instanceof Symbol.Variable variable
                    && variable.storage() == Symbol.Storage.AUTOMATIC) {
                if (variable.type().hasVariableSize() || variable.cleanup().isPresent()) {
                    throw original.cannotCopy(declarator, "a variable of varying size, or with a cleanup");
                }
                String adoption = declarator.initializer().isPresent() ? adoption(variable) : "";
                if (!adoption.isEmpty() && !canFollow(declaration, variable)) {
                    throw original.cannotCopy(declarator, "a pointer to " + variable.name() + ", declared in this way");
                }
                adoptions.append(adoption);
            } else if (declarator.symbol() instanceof Symbol.Variable variable
                    && variable.linkage() == Symbol.Linkage.NONE
                    && !variable.type().qualifiers().isConst()) {
                throw original.cannotCopy(declarator, "a static variable of its own");
            }
        }
        out.after(declaration.last(), adoptions.toString());
        for (Statement.Declarator declarator : declaration.declarators()) {
            if (!(declarator.symbol() instanceof Symbol.Variable variable)
                    || variable.storage() == Symbol.Storage.AUTOMATIC) {
                declarator.sizes().forEach(this::value);
                declarator
                        .initializer()
                        .ifPresent(initializer -> initializer.expressions().forEach(this::value));
            }
        }
    }

    /** Whether another declaration can come after this one, before any use of the variable. */
    private boolean canFollow(Statement.Declaration declaration, Symbol.Variable variable) {
        return Nodes.all(declaration, Expression.Name.class)
                        .noneMatch(name -> name.symbol().equals(variable))
                && Nodes.all(extent, Statement.For.class)
                        .noneMatch(loop -> loop.start().range().equals(declaration.range()));
    }

    private boolean leaves(Statement statement) {
        if (statement instanceof Statement.Goto jump) {
            return Nodes.all(extent, Statement.Label.class)
                    .noneMatch(label -> label.label().equals(jump.label()));
        } else if (statement instanceof Statement.Break) {
            return Nodes.around(statement, extent).stream()
                    .noneMatch(outer -> outer instanceof Statement.Loop || outer instanceof Statement.Switch);
        }
        return statement instanceof Statement.Return
                && !extent.range().equals(original.function().body().range());
    }

    /** The value of a {@code return} stays, so that no variable falls out of use. */
    private void giveUp(Statement jump) {
        if (jump instanceof Statement.Return leave && leave.value().isPresent()) {
            out.replace(leave.keyword(), GIVE_UP + ",");
            out.wrap(leave.value().get(), "(void)(", ")");
        } else {
            out.drop(jump.first(), jump.last() - 1);
            out.replace(jump.first(), GIVE_UP);
        }
    }

    private void poll(Statement statement) {
        if (statement instanceof Statement.While loop) {
            poll(loop.condition());
        } else if (statement instanceof Statement.DoWhile loop) {
            poll(loop.condition());
        } else if (statement instanceof Statement.For loop && !hasFixedCount(loop)) {
            loop.condition().ifPresentOrElse(this::poll, () -> out.before(loop.secondSemicolon(), "advise_poll(), 1"));
        } else if (statement instanceof Statement.Goto) {
            out.wrap(statement, "{ advise_poll(); ", " }");
        }
    }

    private void poll(Expression condition) {
        if (Constants.fold(condition).orElse(1) != 0) {
            out.before(condition.first(), "advise_poll(), ");
        }
    }

    /** As in {@code for (k = 0; k < 3; k++)}. */
    private boolean hasFixedCount(Statement.For loop) {
        return loop.condition().orElse(null) instanceof Expression.Binary test
                && test.operator() == BinaryOperator.LESS
                && Constants.fold(test.right()).isPresent()
                && test.left() instanceof Expression.Name index
                && index.type() instanceof CType.Int type
                && type.bits() >= Integer.SIZE
                && accesses.isOwn(index)
                && original.tokens()
                        .spelling(loop.start().range())
                        .matches("(\\w+ )*" + Pattern.quote(index.symbol().name()) + " = \\d+ ;")
                && loop.step().orElse(null) instanceof Expression.IncDec step
                && step.increment()
                && Roots.of(step.operand()).equals(Roots.of(index))
                && !Roots.assigned(loop.body()).contains(index.symbol())
                && Nodes.all(loop.body(), Statement.Labeled.class).findAny().isEmpty();
    }
}
