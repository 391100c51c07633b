package advise.advisor.suggest;

import static advise.model.Unit.NONE;

import advise.advisor.trust.ProfiledCode;
import advise.advisor.trust.Workspaces;
import advise.library.Effect;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Site;
import advise.model.Variable;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The expressions by which a loop can name an object: those that its accesses go through, and the variable or member
 * that the block was stored in when it was allocated.
 */
final class Handles {
    private static final int DEEPEST = 3;

    private final Candidate loop;
    private final ProfiledCode code;
    private final Pointers pointers;
    private final Map<Access, Set<Handle>> ofAccesses = new HashMap<>();

    Handles(Candidate loop) {
        this.loop = loop;
        code = loop.code();
        pointers = new Pointers(loop);
    }

    /** The best first: a variable's own name, then the pointer that owns the block, then its aliases. */
    List<Handle> of(Data data) {
        return of(data, 0).distinct().toList();
    }

    /** Every object that the handle led to in the loop. */
    Set<Data> objects(Handle handle, Data known) {
        Set<Ref> sites = loop.accesses(known)
                .filter(access -> of(access).contains(handle))
                .map(Access::site)
                .collect(Collectors.toSet());
        Stream<Data> others = loop.observed().accesses().keySet().stream()
                .filter(access -> sites.contains(access.site())
                        && (of(access).isEmpty() || of(access).contains(handle)))
                .map(Access::data);
        return handle.address()
                ? Set.of(known)
                : Stream.concat(Stream.of(known), others).collect(Collectors.toSet());
    }

    /** Whether the loop reaches the object through the handle, and not only through other pointers. */
    boolean isUsed(Handle handle, Data data) {
        return loop.accesses(data).anyMatch(access -> of(access).contains(handle));
    }

    private Stream<Handle> of(Data data, int depth) {
        Stream<Handle> own = data instanceof Data.Named named
                ? Stream.of(Handle.addressOf(named.variable()))
                : data instanceof Data.Heap heap && depth < DEEPEST
                        ? owners(heap, 0, depth).filter(pointers::isSteady)
                        : Stream.empty();
        return Stream.concat(
                own,
                loop.accesses(data)
                        .flatMap(access -> of(access).stream())
                        .sorted(Comparator.comparing(handle -> handle.name(code.program()))));
    }

    /** Where one site serves several objects, the dependences tell which call of the loop led to which. */
    private Set<Handle> of(Access access) {
        return ofAccesses.computeIfAbsent(
                access,
                key -> pointers.of(access.site(), call -> true)
                        .map(Set::of)
                        .orElseGet(() -> loop.observed().dependences().stream()
                                .filter(dependence -> dependence.data().equals(access.data())
                                        && dependence.to().equals(access.site()))
                                .map(Dependence::toPart)
                                .filter(part -> part.kind() == Part.Kind.CALL)
                                .distinct()
                                .flatMap(part ->
                                        pointers.of(access.site(), call -> call.index() == part.index()).stream())
                                .collect(Collectors.toSet())));
    }

    /** Follows the new pointer up the calls that allocated it, until it is stored. */
    private Stream<Handle> owners(Data.Heap heap, int level, int depth) {
        Ref call = heap.calls().get(level);
        Ref function = code.functionOfCall(call);
        Set<Integer> holders = new HashSet<>();
        List<Instruction.Assign> stores = new ArrayList<>();
        for (Instruction.Assign assign : pointers.assignmentsIn(function)) {
            Expr value = Pointers.base(assign.value());
            if ((value instanceof Expr.Invoke invoke && invoke.call() == call.index())
                    || (value instanceof Expr.Scalar held && holders.contains(held.variable()))) {
                stores.add(assign);
                holders.add(assign.target() instanceof Expr.Scalar scalar ? scalar.variable() : NONE);
            }
        }
        boolean kept = stores.stream().anyMatch(store -> store.target() instanceof Expr.Memory);
        Stream<Handle> here = stores.stream().flatMap(store -> owner(function, store, depth));
        return kept
                        || function.equals(loop.function())
                        || level + 1 == heap.calls().size()
                        || !new Workspaces(code).returnsPointer(function)
                ? here
                : owners(heap, level + 1, depth);
    }

    private Stream<Handle> owner(Ref function, Instruction.Assign store, int depth) {
        if (store.target() instanceof Expr.Scalar scalar) {
            boolean only = pointers.assignmentsIn(function).stream()
                    .filter(other -> other.target().equals(scalar) && !other.equals(store))
                    .allMatch(other -> Pointers.base(other.value()) instanceof Expr.Constant
                            || pointers.regrows(function.sibling(other.statement()), function));
            return only
                            && function.equals(loop.function())
                            && code.program()
                                            .variable(function.sibling(scalar.variable()))
                                            .storage()
                                    != Variable.Storage.TEMPORARY
                    ? Stream.of(Handle.valueOf(function.sibling(scalar.variable())))
                    : Stream.empty();
        }
        var target = (Expr.Memory) store.target();
        List<Dependence> later = code.dependencesFrom(function.sibling(target.site()));
        if (later.stream().anyMatch(this::replaces)) {
            return Stream.empty();
        } else if (target.address() instanceof Expr.AddressOf variable) {
            return Stream.of(Handle.valueOf(function.sibling(variable.variable())));
        }
        return target.address() instanceof Expr.Member member
                        && !(member.base() instanceof Expr.Member || member.base() instanceof Expr.Element)
                ? later.stream()
                        .map(Dependence::data)
                        .distinct()
                        .filter(holder -> loop.accesses(holder).findAny().isPresent())
                        .flatMap(holder -> of(holder, depth + 1))
                        .flatMap(holder -> holder.member(member.name()).loaded().stream())
                : Stream.empty();
    }

    /** Whether a later write may have made the pointer lead to another object. */
    private boolean replaces(Dependence dependence) {
        Ref site = dependence.to();
        Ref function = code.functionOfSite(site);
        return dependence.kind() == Dependence.Kind.WAW
                && !site.equals(dependence.from())
                && code.program().site(site).kind() == Site.Kind.WRITE
                && pointers.assignmentsIn(function).stream()
                        .filter(assign ->
                                assign.target() instanceof Expr.Memory target && target.site() == site.index())
                        .noneMatch(assign -> keepsOrClears(function, assign));
    }

    private boolean keepsOrClears(Ref function, Instruction.Assign assign) {
        Expr value = Pointers.base(assign.value());
        return value instanceof Expr.Constant
                || (value instanceof Expr.Memory old && old.address().equals(((Expr.Memory) assign.target()).address()))
                || (value instanceof Expr.Invoke invoke
                        && code.leadsTo(
                                function.sibling(invoke.call()),
                                effect -> effect instanceof Effect.Move || effect instanceof Effect.Free));
    }
}
