package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.library.Library;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Place;
import advise.model.Region;
import advise.model.Site;
import advise.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;

/** One function while it is being lowered: the state that the lowering of its statements and expressions shares. */
final class Body {
    final FileScope file;
    final Tokens tokens;
    final Graph graph;
    final FunctionDefinition definition;
    final Values values = new Values(this);
    final Stores stores = new Stores(this);
    final Locations locations = new Locations(this);
    final Choices choices = new Choices(this);
    final Calls calls = new Calls(this);
    final Statements statements = new Statements(this);
    final Declarations declarations = new Declarations(this);
    final Loops loops = new Loops(this);
    final Jumps jumps = new Jumps(this);
    final Labels labels = new Labels(this);
    final Geometry geometry;

    /** The model's statement that new instructions, sites and calls belong to. */
    int statement = NONE;

    private final int region;
    private final List<Probe> probes = new ArrayList<>();
    private final NavigableSet<Integer> temporaries = new TreeSet<>();
    private final boolean resumable;

    Body(FileScope file, FunctionDefinition definition, int region) {
        this.file = file;
        this.definition = definition;
        this.region = region;
        tokens = file.input.syntax.tokens();
        geometry = new Geometry(file.input.sources);
        graph = new Graph(file.tables, new Nest(region, null, true));
        resumable = Trees.any(
                definition,
                node -> node instanceof Expression.Call call
                        && call.function().filter(Symbol.Function::returnsTwice).isPresent());
    }

    Lowered.Routine lower() {
        Symbol.Function symbol = definition.symbol();
        int name = definition.range().contains(symbol.token()) ? symbol.token() : definition.first();
        begin(new TokenRange(name, definition.body().first() - 1));
        List<Integer> parameters =
                definition.parameters().stream().map(this::declare).toList();
        List<Probe.Birth> births = declarations.parameters(parameters);
        if (symbol.linkage() == Symbol.Linkage.EXTERNAL
                && Library.find(symbol.name()).filter(Rows::staysInside).isPresent()) {
            probe(new Probe.Replacing(calls.opaque("the program's own " + symbol.name(), name)));
        }
        statements.lower(definition.body());
        if (graph.isReachable()) {
            graph.emit(new Instruction.Return(begin(new TokenRange(definition.last(), definition.last())), null));
        }
        Trees.forEach(definition.body(), node -> {
            if (node instanceof Expression.Selection selection && selection.guessed()) {
                check(selection);
            }
        });
        labels.resolve();
        loops.define(region);
        boolean external =
                symbol.linkage() == Symbol.Linkage.EXTERNAL && (!symbol.isInlineOnly() || file.isWeak(symbol));
        file.tables.define(
                region,
                new Region.Function(
                        Tokens.readable(symbol.name()),
                        place(name),
                        place(definition.last()),
                        external,
                        parameters,
                        graph.blocks()));
        return new Lowered.Routine(
                definition,
                InlineOnly.of(symbol, file.input.uses),
                region,
                graph.entryCounter,
                births,
                List.copyOf(probes),
                temporaries);
    }

    /** The graph has no edges for a second return from {@code setjmp}, so there no variable is left to data flow. */
    int declare(Symbol.Variable symbol) {
        return file.variables.declare(symbol, graph.nest.scope(), resumable);
    }

    Expr.Scalar temporary(Type type, int token) {
        int variable = file.variables.unnamed("(temporary)", token, type, graph.nest.region, false);
        graph.emit(new Instruction.Declare(statement, variable));
        return new Expr.Scalar(type, variable);
    }

    /** Computes a value now, for use later. */
    Expr keep(Expr value, int token) {
        Expr.Scalar temporary = temporary(value.type(), token);
        assign(temporary, value);
        return temporary;
    }

    /** A store to a member of a variable that is not in memory gives the whole a new value. */
    void assign(Expr target, Expr value) {
        if (target instanceof Expr.Operation member) {
            Expr whole = member.operands().get(0);
            assign(
                    whole,
                    ModelTypes.operation(
                            whole.type(),
                            Operator.OTHER,
                            whole,
                            member.operands().get(1),
                            value));
        } else {
            graph.emit(new Instruction.Assign(statement, target, value));
        }
    }

    /** Keeps the reads and calls of a value that nothing uses. */
    void evaluate(Expr value) {
        if (value.walk().anyMatch(part -> part instanceof Expr.Memory || part instanceof Expr.Invoke)) {
            graph.emit(new Instruction.Evaluate(statement, value));
        }
    }

    /** Starts a statement of the model. */
    int begin(TokenRange range) {
        statement = Tables.add(
                file.tables.statements,
                new advise.model.Statement(place(range.first()), place(range.last()), graph.nest.region));
        return statement;
    }

    int site(Site.Kind kind, Naming naming, int token, CType type) {
        int root = naming.root()
                .map(variable -> file.variables.indexOf(variable, token))
                .orElse(NONE);
        boolean ordered = type.qualifiers().isVolatile() || type.qualifiers().isAtomic();
        return Tables.add(
                file.tables.sites,
                new Site(kind, Tokens.readable(naming.name()), place(token), statement, root, naming.shape(), ordered));
    }

    Place place(int token) {
        return file.input.sources.place(token);
    }

    void probe(Probe probe) {
        probes.add(probe);
    }

    /** Lowers code that the plain program does not run. */
    Expr withoutProbes(Supplier<Expr> lowering) {
        int before = probes.size();
        Expr result = lowering.get();
        probes.subList(before, probes.size()).clear();
        return result;
    }

    /** Takes back the last probe, if that is the load of this variable. */
    Optional<Probe.Touch> withdrawLoad(Expression.Name variable) {
        int last = probes.size() - 1;
        if (last >= 0
                && probes.get(last) instanceof Probe.Touch load
                && load.lvalue().range().equals(variable.range())) {
            probes.remove(last);
            return Optional.of(load);
        }
        return Optional.empty();
    }

    /** Notes an unnamed object at this token, whose life a statement expression around it would end. */
    void outlives(int token) {
        temporaries.add(token);
    }

    /** The expression within parentheses and compile-time selections. */
    Expression unwrap(Expression wrapped) {
        Expression expression = wrapped;
        while (expression instanceof Expression.Wrapper wrapper) {
            if (wrapper instanceof Expression.Selection selection && !selection.guessed()) {
                check(selection);
            }
            expression = wrapper.inner();
        }
        return expression;
    }

    private void check(Expression.Selection selection) {
        selection.arms().stream()
                .filter(arm -> !arm.range().equals(selection.inner().range()))
                .forEach(arm -> probe(new Probe.Unchosen(arm)));
    }
}
