package advise.parallel.speculation;

import advise.analysis.StaticProgram;
import advise.analysis.effects.Touch;
import advise.c.lower.Naming;
import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.findings.Location;
import advise.model.Site;
import advise.parallel.Context;
import advise.parallel.Reach;
import advise.profile.Program;
import advise.profile.Ref;
import advise.source.Code;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which reads may be, on any input, of memory that a chunk writes. The others need no record. It must first be told of
 * all writes, so the code is copied twice. Where an access has no site in the model, it may be of anything.
 */
final class Contention {
    /** Accesses out of one use of a macro can have this in common, and then count as one. */
    private record Key(Site.Kind kind, Location place, String name) {}

    private final StaticProgram statics;
    private final Map<Key, List<Ref>> sites;
    private final Set<Symbol.Variable> outsideMemory;
    private final Set<Symbol.Variable> assigned = new HashSet<>();
    private final Set<Touch> written = new HashSet<>();
    private boolean writesAnything;

    /** {@code outsideMemory} are the variables that chunks share though no pointer leads to them. */
    Contention(Reach reach, Set<Symbol.Variable> outsideMemory, Context context) {
        this.outsideMemory = outsideMemory;
        Program program = context.project().program();
        statics = context.statics().get();
        sites = reach.sites().distinct().collect(Collectors.groupingBy(ref -> {
            Site site = program.site(ref);
            return new Key(site.kind(), context.project().locate(ref.unit(), site.place()), site.name());
        }));
    }

    void writes(Expression lvalue, Code code) {
        Roots.of(lvalue)
                .filter(outsideMemory::contains)
                .ifPresentOrElse(assigned::add, () -> add(sitesOf(Site.Kind.WRITE, lvalue, code)));
    }

    /** For a call such as {@code memcpy}. */
    void writesBy(Expression.Call call, Code code) {
        add(sites.entrySet().stream()
                .filter(entry -> entry.getKey().kind() == Site.Kind.WRITE
                        && code.locate(call.first()).compareTo(entry.getKey().place()) <= 0
                        && entry.getKey().place().compareTo(code.locate(call.last())) <= 0)
                .flatMap(entry -> entry.getValue().stream())
                .toList());
    }

    /** Those of the variables outside memory that a chunk assigns. */
    Set<Symbol.Variable> assigned() {
        return assigned;
    }

    /** Whether the variable is outside memory, and no chunk assigns it. */
    boolean isSteady(Symbol.Variable variable) {
        return outsideMemory.contains(variable) && !assigned.contains(variable);
    }

    boolean isContested(Expression lvalue, Code code) {
        Optional<Symbol.Variable> root = Roots.of(lvalue);
        if (root.filter(outsideMemory::contains).isPresent()) {
            return true;
        } else if (root.filter(Contention::isConstant).isPresent() || (written.isEmpty() && !writesAnything)) {
            return false;
        }
        return writesAnything
                || touches(sitesOf(Site.Kind.READ, lvalue, code))
                        .map(reads ->
                                reads.stream().anyMatch(read -> written.stream().anyMatch(read::meets)))
                        .orElse(true);
    }

    private static boolean isConstant(Symbol.Variable variable) {
        return variable.type().qualifiers().isConst()
                && variable.isDefined()
                && variable.storage() != Symbol.Storage.AUTOMATIC;
    }

    private void add(List<Ref> writes) {
        touches(writes).ifPresentOrElse(written::addAll, () -> writesAnything = true);
    }

    private List<Ref> sitesOf(Site.Kind kind, Expression lvalue, Code code) {
        return sites.getOrDefault(
                new Key(kind, code.locate(lvalue.unwrapped().first()), Naming.nameOf(lvalue)), List.of());
    }

    private Optional<List<Touch>> touches(List<Ref> accesses) {
        List<List<Touch>> each =
                accesses.stream().map(site -> statics.touches(site).toList()).toList();
        return each.isEmpty() || each.contains(List.of())
                ? Optional.empty()
                : Optional.of(each.stream().flatMap(List::stream).toList());
    }
}
