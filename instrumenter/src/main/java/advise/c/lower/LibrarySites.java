package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Types;
import advise.library.Effect;
import advise.library.LibraryFunction;
import advise.library.Operand;
import advise.model.Site;
import java.util.List;
import java.util.OptionalInt;

/** The sites of one call into the library, each named after the argument that leads to its memory. */
record LibrarySites(Body body, Expression.Call call, LibraryFunction row) {

    Probe probe(int index) {
        List<Integer> sites = row.effects().stream().map(this::siteOf).toList();
        List<Integer> variadic = row.effects().stream().anyMatch(LibrarySites::formatsArguments)
                ? call.arguments().stream()
                        .skip(row.parameters().size())
                        .map(this::formatted)
                        .toList()
                : List.of();
        return new Probe.Modelled(call, index, row, sites, variadic);
    }

    private static boolean formatsArguments(Effect effect) {
        return (effect instanceof Effect.Print || effect instanceof Effect.Scan)
                && list(effect).isEmpty();
    }

    private static OptionalInt list(Effect effect) {
        if (effect instanceof Effect.Print print) {
            return print.list();
        }
        return effect instanceof Effect.Scan scan ? scan.list() : OptionalInt.empty();
    }

    private int siteOf(Effect effect) {
        if (list(effect).isPresent()) {
            Expression list = call.arguments().get(list(effect).getAsInt());
            return pair(Naming.ofObject(list).followed(), list);
        }
        if (effect instanceof Effect.Callback callback) {
            return body.calls.through(call.arguments().get(callback.function()));
        } else if (effect instanceof Effect.Read read) {
            return site(Site.Kind.READ, read.address());
        } else if (effect instanceof Effect.Write write) {
            return site(Site.Kind.WRITE, write.address());
        }
        return effect instanceof Effect.Free free ? site(Site.Kind.FREE, free.address()) : NONE;
    }

    private int site(Site.Kind kind, Operand address) {
        if (address.root().isEmpty()) {
            return body.site(kind, Naming.ofPointee(call), call.first(), Types.VOID);
        }
        Expression argument = call.arguments().get(address.root().getAsInt());
        Naming direct = Naming.ofPointee(argument);
        Naming naming = address.text().contains("pointer(") ? direct.followed() : direct;
        return (kind == Site.Kind.READ && naming.inert()) || isNull(argument)
                ? NONE
                : body.site(kind, naming, argument.first(), Types.VOID);
    }

    private static boolean isNull(Expression argument) {
        Expression plain = argument.unwrapped();
        return plain instanceof Expression.Cast cast
                ? isNull(cast.operand())
                : Constants.fold(plain).orElse(1) == 0;
    }

    private int formatted(Expression argument) {
        if (!(argument.type().decayed() instanceof CType.Pointer)) {
            return NONE;
        }
        Naming naming = Naming.ofPointee(argument);
        return naming.inert() ? NONE : pair(naming, argument);
    }

    private int pair(Naming naming, Expression argument) {
        int read = body.site(Site.Kind.READ, naming, argument.first(), Types.VOID);
        body.site(Site.Kind.WRITE, naming, argument.first(), Types.VOID);
        return read;
    }
}
