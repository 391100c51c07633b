package advise.c.lower;

import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.library.LibraryFunction;
import java.util.List;

/**
 * A place in the syntax at which the traced program must tell the runtime something. Numbers are indices into the
 * unit's lists, or {@link advise.model.Unit#NONE}. Of two probes on the same tokens, the later is the outer.
 */
public sealed interface Probe {

    /** About memory that an expression touches. */
    sealed interface OnAccess extends Probe {}

    /** An access that happens as soon as the lvalue is evaluated: a load, or an output of assembly. */
    record Touch(Expression lvalue, int read, int write) implements OnAccess {}

    /** The load of a variable that the compiler puts off until {@code other}, the operand to its right, has run. */
    record LateLoad(Expression.Name variable, int read, Expression other) implements OnAccess {}

    /** An assignment, increment or decrement; {@code discarded} if nothing depends on its value or type. */
    record Store(Expression whole, Expression target, int read, int write, boolean discarded) implements OnAccess {}

    /** An access to the state behind a {@code va_list}. */
    record ListAccess(Expression list, int read, int write) implements OnAccess {}

    /** A compound literal that is used as an object. */
    record Literal(Expression.CompoundLiteral literal, int variable, int write) implements OnAccess {}

    /** An arm of a compile-time selection that the model takes to be unevaluated. */
    record Unchosen(Expression arm) implements OnAccess {}

    /** About a call. */
    sealed interface OnCall extends Probe {}

    /** A call by name without a row in the library table; {@code operand} if an arithmetic operator encloses it. */
    record Direct(Expression.Call node, int call, boolean operand) implements OnCall {}

    record Indirect(Expression.Call node, int call) implements OnCall {}

    /**
     * A call with a row in the library table.
     *
     * @param sites for each effect of the row: its site, the first of a pair for a format's {@code va_list}, or the
     *     call that a callback makes
     * @param variadicSites for each argument after the fixed ones, the first of its pair, if the row has a format
     */
    record Modelled(
            Expression.Call node, int call, LibraryFunction row, List<Integer> sites, List<Integer> variadicSites)
            implements OnCall {}

    /** A call that can return a second time, from anywhere. */
    record Resume(Expression.Call node, int region) implements OnCall {}

    /** A statement that counts as a call: assembly or, if {@code parallel}, an OpenMP construct with its pragmas. */
    record Opaque(TokenRange range, int call, boolean parallel) implements OnCall {}

    /** The start of a function that takes the place of one which callers in other files think harmless. */
    record Replacing(int call) implements OnCall {}

    /** About the path that control takes. */
    sealed interface OnFlow extends Probe {}

    /** An item of a block before which a counter stands. */
    record Count(TokenRange item, int counter) implements OnFlow {}

    /** The condition of an {@code else if}. A counter in it spares a long chain as many levels of braces. */
    record Test(Expression condition, int counter) implements OnFlow {}

    /** The statement under an {@code if}, an {@code else} or a {@code switch}, which needs braces to hold more. */
    record Arm(TokenRange range) implements OnFlow {}

    /** A condition within an expression whose outcomes are counted. */
    record Fork(Expression condition, int whenTrue, int whenFalse) implements OnFlow {}

    /**
     * A {@code for}, {@code while} or {@code do}.
     *
     * @param body the counter at the start of the body
     * @param next the counter at the step of a {@code for} or the condition of a {@code do}
     */
    record Loop(Statement.Loop loop, TokenRange bodyRange, int region, int body, int next) implements OnFlow {}

    /** The items of a block that a backward {@code goto} repeats; what follows them is in {@code parent}. */
    record GotoLoop(TokenRange range, int parent) implements OnFlow {}

    /** A jump that has to settle its region before it goes; {@code repeats} if it starts an iteration of that. */
    record Jump(Statement jump, int region, boolean repeats) implements OnFlow {}

    /**
     * A label or a case.
     *
     * @param region where a jump to it arrives, if one may come from another region
     * @param skipped the variables whose scope every such jump enters past their declarations
     * @param loop the loop of {@code goto}s that it heads
     */
    record Landing(Statement.Labeled label, int region, List<Birth> skipped, int loop, int counter) implements OnFlow {}

    /** A variable in memory, and the site at which it gets its first value. */
    record Birth(Symbol.Variable symbol, int variable, int write) {}

    /** A declarator of a variable in memory; {@code cleanup} is the call at the end of its scope. */
    record Declared(Statement.Declaration declaration, Statement.Declarator declarator, Birth birth, int cleanup)
            implements Probe {}
}
