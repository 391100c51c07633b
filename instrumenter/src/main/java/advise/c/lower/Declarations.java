package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Layout;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Site;
import advise.model.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lowers what creates objects: parameters, declarations and compound literals. */
final class Declarations {
    /**
     * A name declared in a block that has not ended yet.
     *
     * @param birth present if the runtime has to know of it
     */
    record Visible(String name, TokenRange block, Optional<Probe.Birth> birth) {}

    private final Body body;
    private final List<Visible> visible = new ArrayList<>();
    private final List<Expr> lengths = new ArrayList<>();
    private TokenRange block = new TokenRange(0, 0);

    Declarations(Body body) {
        this.body = body;
    }

    /** Lowers code that has its own scope. */
    void scope(TokenRange range, Runnable lowering) {
        TokenRange outer = block;
        int count = visible.size();
        int lengthCount = lengths.size();
        block = range;
        lowering.run();
        block = outer;
        visible.subList(count, visible.size()).clear();
        lengths.subList(lengthCount, lengths.size()).clear();
    }

    void addLength(Expr length) {
        lengths.add(length);
    }

    /** The lengths of the variable types in scope, on any of which a size may depend. */
    List<Expr> lengths() {
        return List.copyOf(lengths);
    }

    /** The variables in memory that can be named here. */
    List<Visible> visibleObjects() {
        Map<String, Visible> innermost = new LinkedHashMap<>();
        visible.forEach(entry -> innermost.put(entry.name(), entry));
        return innermost.values().stream()
                .filter(entry -> entry.birth().isPresent())
                .toList();
    }

    /** Stores the parameters that live in memory, and evaluates the lengths in their types. */
    List<Probe.Birth> parameters(List<Integer> indices) {
        List<Probe.Birth> births = new ArrayList<>();
        for (int i = 0; i < indices.size(); i++) {
            Symbol.Variable symbol = body.definition.parameters().get(i);
            if (body.file.variables.inMemory(indices.get(i)) && !symbol.name().isEmpty()) {
                // Not a constant, though the model has no name for the argument.
                Expr argument = ModelTypes.operation(ModelTypes.of(symbol.type()), Operator.OTHER);
                births.add(new Probe.Birth(symbol, indices.get(i), initialize(symbol, indices.get(i), argument)));
            }
        }
        List<Expression> sizes = body.definition.parameterSizes();
        if (sizes.stream().anyMatch(size -> Trees.any(size, this::hasLastingEffect))) {
            throw new Untraceable("the length of an array parameter has side effects");
        }
        body.values.sizes(sizes);
        return List.copyOf(births);
    }

    /** No hook can stand in a parameter list, so the traced function evaluates its lengths a second time. */
    private boolean hasLastingEffect(Node node) {
        return Trees.assigns(node)
                || (node instanceof Expression.Call call
                        && call.function()
                                .flatMap(body.file::row)
                                .filter(Rows::staysInside)
                                .isEmpty());
    }

    void lower(Statement.Declaration declaration) {
        if (!declaration.sizes().isEmpty()) {
            body.begin(declaration.range());
            body.values.sizes(declaration.sizes());
        }
        for (Statement.Declarator declarator : declaration.declarators()) {
            Optional<Probe.Birth> birth = declarator(declaration, declarator);
            visible.add(new Visible(
                    declarator.symbol().name(),
                    block,
                    birth.map(born -> new Probe.Birth(born.symbol(), born.variable(), NONE))));
        }
    }

    /** The address of a compound literal that is used as an object. */
    Expr literal(Expression.CompoundLiteral literal) {
        body.values.sizes(literal.typeName().sizes());
        Expr value = body.values.gathered(literal.initializer(), literal.type());
        Naming naming = Naming.ofObject(literal);
        Type type = ModelTypes.of(literal.type());
        int variable = body.file.variables.unnamed(naming.name(), literal.first(), type, body.graph.nest.scope(), true);
        int write = body.site(Site.Kind.WRITE, naming, literal.first(), literal.type());
        body.graph.emit(new Instruction.Declare(body.statement, variable));
        body.assign(whole(variable, type, literal.type(), write), value);
        body.outlives(literal.first());
        body.probe(new Probe.Literal(literal, variable, write));
        return new Expr.AddressOf(variable);
    }

    private Optional<Probe.Birth> declarator(Statement.Declaration declaration, Statement.Declarator declarator) {
        boolean automatic = declarator.symbol() instanceof Symbol.Variable variable
                && variable.storage() == Symbol.Storage.AUTOMATIC;
        if (automatic || !declarator.sizes().isEmpty()) {
            boolean first =
                    declarator.first() == declaration.declarators().get(0).first();
            body.begin(first ? declaration.range().through(declarator.range()) : declarator.range());
            body.values.sizes(declarator.sizes());
        }
        if (!(declarator.symbol() instanceof Symbol.Variable symbol) || symbol.linkage() != Symbol.Linkage.NONE) {
            return Optional.empty();
        }
        int variable = body.declare(symbol);
        if (!automatic) {
            body.file.linking.initializes(declarator);
        }
        int write = automatic ? automatic(declarator, symbol, variable) : NONE;
        if (automatic ? !body.file.variables.inMemory(variable) : !body.file.isWorthNaming(symbol)) {
            return Optional.empty();
        }
        Probe.Birth birth = new Probe.Birth(symbol, variable, write);
        int cleanup = symbol.cleanup()
                .map(function -> cleanup(function, symbol, variable))
                .orElse(NONE);
        body.probe(new Probe.Declared(declaration, declarator, birth, cleanup));
        return Optional.of(birth);
    }

    private int automatic(Statement.Declarator declarator, Symbol.Variable symbol, int variable) {
        body.graph.emit(new Instruction.Declare(body.statement, variable));
        return declarator
                .initializer()
                .map(initializer -> initialize(symbol, variable, body.values.gathered(initializer, symbol.type())))
                .orElse(NONE);
    }

    /** Returns the site of the write, if it has one. */
    private int initialize(Symbol.Variable symbol, int variable, Expr value) {
        Type type = ModelTypes.of(symbol.type());
        if (!body.file.variables.inMemory(variable)) {
            body.assign(new Expr.Scalar(type, variable), value);
            return NONE;
        }
        int write = body.site(Site.Kind.WRITE, Naming.of(symbol), symbol.token(), symbol.type());
        body.assign(whole(variable, type, symbol.type(), write), value);
        return write;
    }

    private Expr.Memory whole(int variable, Type type, CType declared, int site) {
        return new Expr.Memory(
                type,
                site,
                new Expr.AddressOf(variable),
                Layout.sizeOf(declared),
                body.geometry.sizeByMacros(declared));
    }

    /**
     * The call stands at the declaration, which runs as often as the end of the scope, and in the same loops. It comes
     * later than the model shows, so for proofs it may also come at any time.
     */
    private int cleanup(Symbol.Function function, Symbol.Variable symbol, int variable) {
        int call = body.calls.add(body.file.callee(function), symbol.token());
        body.file.linking.expose(function);
        body.file.linking.expose(symbol);
        body.evaluate(new Expr.Invoke(Type.VOID, call, List.of(new Expr.AddressOf(variable))));
        return call;
    }
}
