package advise.parallel.tasks;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.findings.Location;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.parallel.Permission;
import advise.source.TextEdit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The updates of guarded data. Each becomes an atomic one, where their order cannot change the result. */
final class Atomics {
    private static final List<String> DIRECTIVE = List.of("#pragma omp atomic");

    private record Update(Host host, Statement statement) {}

    private final Host host;
    private final List<Update> updates;

    Atomics(List<Location> places, Host host) {
        this.host = host;
        updates = places.stream()
                .map(place -> {
                    Host owner = host.has(place) ? host : Host.at(place, host.project());
                    return new Update(owner, owner.statementAt(place));
                })
                .toList();
    }

    /** Why the updates cannot be made in any order. */
    Optional<Declined> obstacle(Context context) {
        for (Update update : updates) {
            String place = "the update at line " + update.host().line(update.statement()) + " in "
                    + update.host().name();
            Optional<List<CType>> types = expression(update).flatMap(Atomics::operandTypes);
            if (types.isEmpty()
                    || !types.get().stream().allMatch(type -> isInteger(type) || type instanceof CType.Floating)) {
                return Optional.of(new Declined(place + " cannot be made atomic"));
            }
            boolean floating = types.get().get(0) instanceof CType.Floating;
            if (!floating && !types.get().stream().allMatch(Atomics::isInteger)) {
                return Optional.of(new Declined(place + " cuts off a fraction each time"));
            }
            try {
                if (floating) {
                    Permission.requireReassociation(
                            update.host()
                                    .text(expression(update)
                                            .flatMap(Names::target)
                                            .orElseThrow())
                                    .oneLine(),
                            update.host().code().model(),
                            context);
                }
            } catch (Declined reason) {
                return Optional.of(reason);
            }
        }
        return Optional.empty();
    }

    private static boolean isInteger(CType type) {
        return type instanceof CType.Int integer && integer.bits() <= Long.SIZE;
    }

    private static Optional<Expression> expression(Update update) {
        return update.statement() instanceof Statement.ExpressionStatement simple
                ? Optional.of(simple.expression())
                : Optional.empty();
    }

    /** Those of {@code x++}, {@code x += e} or {@code x = x + e}; empty for any other form. */
    private static Optional<List<CType>> operandTypes(Expression update) {
        Optional<Expression> target = Names.target(update)
                .filter(lvalue -> !(lvalue.unwrapped() instanceof Expression.Member member
                        && member.field().bitField()));
        if (!(update instanceof Expression.Assignment assignment)) {
            return target.map(lvalue -> List.of(lvalue.type()));
        }
        boolean updates = assignment.operator().isPresent()
                || (assignment.left() instanceof Expression.Name name
                        && assignment.right() instanceof Expression.Binary operation
                        && !operation.operator().isLogical()
                        && operation.left() instanceof Expression.Name old
                        && old.symbol().equals(name.symbol()));
        return target.filter(lvalue -> updates)
                .map(lvalue -> List.of(lvalue.type(), assignment.right().type()));
    }

    boolean areWithin(TokenRange range) {
        return updates.stream().allMatch(update -> isWithin(update, range));
    }

    /** Whether each of the statements is an update, or there are none. */
    boolean areAll(List<Statement> statements) {
        return updates.isEmpty()
                || updates.stream().map(Update::statement).toList().containsAll(statements);
    }

    boolean update(Symbol variable) {
        return updates.stream().flatMap(update -> root(update).stream()).anyMatch(variable::equals);
    }

    /** Marks the updates within some statements of the host. */
    void mark(TokenRange range, Draft draft) {
        updates.stream()
                .filter(update -> isWithin(update, range))
                .forEach(update -> draft.around(host.text(List.of(update.statement())), DIRECTIVE, List.of()));
    }

    /** The edits for all other updates. */
    List<TextEdit> outside(TokenRange range) {
        return edits(updates.stream().filter(update -> !isWithin(update, range)));
    }

    /** The edits for code that runs within tasks and starts none. Its own variables need no guard. */
    List<TextEdit> inSerialCode() {
        return edits(updates.stream()
                .filter(update -> root(update)
                        .filter(symbol -> symbol instanceof Symbol.Variable variable
                                && variable.storage() == Symbol.Storage.AUTOMATIC)
                        .isEmpty()));
    }

    private static List<TextEdit> edits(Stream<Update> some) {
        return some.map(update -> update.host()
                        .text(List.of(update.statement()))
                        .linesBefore(DIRECTIVE)
                        .onlyOnce())
                .distinct()
                .toList();
    }

    private boolean isWithin(Update update, TokenRange range) {
        return update.host().equals(host) && range.contains(update.statement().first());
    }

    private static Optional<Symbol> root(Update update) {
        return expression(update).flatMap(Names::target).flatMap(Names::root);
    }
}
