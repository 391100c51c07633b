package advise.annotate;

import advise.c.syntax.CType;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.source.Nodes;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tests that an expression such as {@code w->rows.cells} means something at a slot: the model has no scopes or types. */
final class Operands {
    private static final Pattern STEP = Pattern.compile("(->|\\.)([^-.]+)");

    private Operands() {}

    static void require(String expression, Slot slot) throws Unwritable {
        String root = expression.split("->|\\.", -1)[0];
        CType type = visible(root, slot)
                .orElseThrow(() -> new Unwritable(root + " is not declared there"))
                .type();
        for (MatchResult step : STEP.matcher(expression).results().toList()) {
            CType holder = (step.group(1).equals("->") && type.decayed() instanceof CType.Pointer pointer)
                    ? pointer.target()
                    : type;
            type = member(holder, step.group(2))
                    .orElseThrow(() -> new Unwritable("the member " + step.group(2) + " is not known there"));
        }
    }

    private static Optional<CType> member(CType type, String name) {
        return (type instanceof CType.Struct struct && type.isComplete())
                ? struct.definition().fields().stream()
                        .flatMap(field -> field.name().isEmpty()
                                ? member(field.type(), name).stream()
                                : Stream.of(field.type())
                                        .filter(own ->
                                                Tokens.readable(field.name()).equals(name)))
                        .findFirst()
                : Optional.empty();
    }

    private static Optional<Symbol.Variable> visible(String name, Slot slot) {
        Stream<Statement> outer = slot.code().syntax().declarations().stream().map(Statement.class::cast);
        Stream<Statement> inner = Nodes.around(slot.statement(), slot.function()).stream()
                .flatMap(node -> node instanceof Statement.Compound block
                        ? block.items().stream()
                        : node instanceof Statement.For loop ? Stream.of(loop.start()) : Stream.empty());
        return Stream.of(declared(outer, slot), slot.function().parameters().stream(), declared(inner, slot))
                .flatMap(some -> some)
                .filter(variable -> Tokens.readable(variable.name()).equals(name))
                .reduce((earlier, later) -> later);
    }

    private static Stream<Symbol.Variable> declared(Stream<Statement> statements, Slot slot) {
        return statements
                .filter(statement -> statement instanceof Statement.Declaration
                        && statement.last() < slot.statement().first())
                .flatMap(statement -> ((Statement.Declaration) statement).declarators().stream())
                .map(Statement.Declarator::symbol)
                .filter(Symbol.Variable.class::isInstance)
                .map(Symbol.Variable.class::cast);
    }
}
