package advise.parallel.speculation;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.parallel.draft.LoopCode;
import advise.source.Nodes;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The variables of its function that a loop uses, and how each gets into the function that runs ahead.
 *
 * @param uses the tokens that name them
 */
record Captures(Map<Symbol.Variable, Mode> modes, Map<Integer, Symbol.Variable> uses) {
    enum Mode {
        /** Its value: no iteration assigns it, or only a step does. */
        VALUE,
        /** Nothing: each iteration assigns it before any read. */
        TEMPORARY,
        /** Its value: only the serial loop assigns it. */
        STEADY,
        /** The address of a copy, from which the serial loop takes it back. */
        COPY,
        ADDRESS
    }

    static Captures of(Original host, LoopCode loop, Set<Symbol.Variable> moved, Set<String> temporaries) {
        Map<Integer, Symbol.Variable> uses = uses(host, loop.statement(), loop.repeated());
        Set<Symbol.Variable> addressed = Roots.addressed(host.function());
        Set<Symbol.Variable> assigned = Roots.assigned(loop.statement().body());
        Map<Symbol.Variable, Mode> modes = new TreeMap<>(Comparator.comparingInt(Symbol::token));
        for (Symbol.Variable variable :
                withLengths(uses.values().stream(), host).toList()) {
            boolean inMemory = variable.storage() != Symbol.Storage.AUTOMATIC
                    || addressed.contains(variable)
                    || hasArray(variable.type());
            Mode written = temporaries.contains(variable.name()) ? Mode.TEMPORARY : Mode.COPY;
            modes.put(
                    variable,
                    inMemory
                            ? Mode.ADDRESS
                            : assigned.contains(variable) && !moved.contains(variable) ? written : Mode.VALUE);
        }
        return new Captures(modes, uses);
    }

    /** The same, if of the copies only these are assigned by chunks. */
    Captures assigning(Set<Symbol.Variable> assigned) {
        Map<Symbol.Variable, Mode> fewer = new TreeMap<>(Comparator.comparingInt(Symbol::token));
        modes.forEach((variable, mode) ->
                fewer.put(variable, mode == Mode.COPY && !assigned.contains(variable) ? Mode.STEADY : mode));
        return new Captures(fewer, uses);
    }

    List<Symbol.Variable> in(Mode... wanted) {
        return modes.keySet().stream()
                .filter(variable -> List.of(wanted).contains(modes.get(variable)))
                .toList();
    }

    /** The tree has no node for a name that is not evaluated, as under {@code sizeof}; those go by their spelling. */
    private static Map<Integer, Symbol.Variable> uses(Original host, Statement.Loop loop, TokenRange repeated) {
        Map<String, Symbol> outer = outer(host, loop);
        Map<Integer, Symbol> named = new HashMap<>();
        Nodes.all(loop, Expression.Name.class).forEach(name -> named.put(name.first(), name.symbol()));
        Set<String> inner = new HashSet<>();
        Nodes.all(loop.body(), Statement.Declarator.class).forEach(declarator -> {
            named.put(declarator.symbol().token(), declarator.symbol());
            inner.add(declarator.symbol().name());
        });
        Set<Integer> labels =
                Nodes.all(loop, Statement.Label.class).map(Node::first).collect(Collectors.toSet());
        Map<Integer, Symbol.Variable> uses = new TreeMap<>();
        for (int index = repeated.first(); index <= repeated.last(); index++) {
            Token token = host.tokens().get(index);
            Symbol symbol = outer.get(token.text());
            if (symbol == null
                    || labels.contains(index)
                    || !named.getOrDefault(index, symbol).equals(symbol)
                    || host.tokens().get(index - 1).text().matches("\\.|->|struct|union|enum|goto")) {
                continue;
            }
            if (!(symbol instanceof Symbol.Variable variable)
                    || (!named.containsKey(index) && inner.contains(token.text()))) {
                throw host.cannotCopy(loop, "the local name " + token.text() + " from before the loop");
            }
            uses.put(index, variable);
        }
        return uses;
    }

    /** What the function has declared where the loop's body starts. */
    private static Map<String, Symbol> outer(Original host, Statement.Loop loop) {
        List<Statement.Declaration> declarations =
                Nodes.visibleIn(loop, host.function()).toList();
        for (Statement.Declaration declaration : declarations) {
            int end = declaration.declarators().isEmpty()
                    ? declaration.last()
                    : declaration.declarators().get(0).first() - 1;
            if (host.tokens().spelling(new TokenRange(declaration.first(), end)).matches("(?s).*(\\{|typedef).*")) {
                throw host.cannotCopy(declaration, "a type that is defined within the function");
            }
        }
        Stream<Symbol> locals = declarations.stream()
                .flatMap(found -> found.declarators().stream())
                .map(Statement.Declarator::symbol);
        return Stream.concat(host.function().parameters().stream(), locals)
                .collect(Collectors.toMap(Symbol::name, symbol -> symbol, (shadowed, visible) -> visible));
    }

    /** The declaration of a variable-length array is repeated, so its lengths must be variables that never change. */
    private static Stream<Symbol.Variable> withLengths(Stream<Symbol.Variable> variables, Original host) {
        return variables.distinct().flatMap(variable -> {
            Stream<Symbol.Variable> lengths = lengths(variable.type(), host)
                    .map(length -> Roots.of(length)
                            .filter(found -> length.unwrapped() instanceof Expression.Name
                                    && found.storage() == Symbol.Storage.AUTOMATIC
                                    && !Roots.assigned(host.function()).contains(found)
                                    && !Roots.addressed(host.function()).contains(found))
                            .orElseThrow(() -> host.cannotCopy(length, "an array of such a length")));
            return Stream.concat(lengths, Stream.of(variable));
        });
    }

    private static Stream<Expression> lengths(CType type, Original host) {
        if (type instanceof CType.Array array) {
            Node function = host.function();
            Optional<Expression> own = array.extent() == CType.Extent.VARIABLE
                    ? Optional.of(
                            array.written().orElseThrow(() -> host.cannotCopy(function, "an array of such a length")))
                    : Optional.empty();
            return Stream.concat(own.stream(), lengths(array.element(), host));
        }
        return type instanceof CType.Pointer pointer ? lengths(pointer.target(), host) : Stream.empty();
    }

    private static boolean hasArray(CType type) {
        return type instanceof CType.Array
                || (type instanceof CType.Struct struct
                        && struct.definition().fields().stream().anyMatch(field -> hasArray(field.type())));
    }
}
