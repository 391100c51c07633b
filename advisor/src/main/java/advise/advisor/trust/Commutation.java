package advise.advisor.trust;

import advise.library.Effect;
import advise.library.LibraryFunction;
import advise.profile.Access;
import advise.profile.Dependence;
import advise.profile.OutsideCall;
import advise.profile.Ref;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;

/**
 * What COMMUTATIVE removes from one loop: the dependences and the hidden state that only such calls have a part in. If
 * other code of the loop shares in the data, its order among the calls matters, and all stays.
 */
public final class Commutation {
    private final ProfiledCode code;
    private final Ref loop;
    private final Predicate<Ref> commutes;
    private final Set<Ref> inside;

    /** Takes the calls that commute. */
    public Commutation(ProfiledCode code, Ref loop, Predicate<Ref> commutes) {
        this.code = code;
        this.loop = loop;
        this.commutes = commutes;
        inside = new HashSet<>(code.entered(loop, call -> false));
        inside.removeAll(code.entered(loop, commutes));
    }

    public Set<Dependence> excused(List<Dependence> dependences) {
        List<Dependence> carried =
                dependences.stream().filter(Dependence::carried).toList();
        Set<Access> ends = carried.stream()
                .flatMap(dependence -> Stream.of(from(dependence), to(dependence)))
                .collect(Collectors.toSet());
        UnionFind<Access> linked = new UnionFind<>(ends);
        carried.forEach(dependence -> linked.union(from(dependence), to(dependence)));
        Set<Access> shared = ends.stream()
                .filter(access -> !isInside(access.site()))
                .map(linked::find)
                .collect(Collectors.toSet());
        return carried.stream()
                .filter(dependence -> !shared.contains(linked.find(from(dependence))))
                .collect(Collectors.toSet());
    }

    public List<OutsideCall> remaining(List<OutsideCall> calls) {
        Set<Effect> shared = calls.stream()
                .filter(call -> !isCallInside(call.call()))
                .flatMap(Commutation::states)
                .collect(Collectors.toSet());
        return calls.stream()
                .filter(call -> !isCallInside(call.call())
                        || call.model().filter(Commutation::onlyKeepsState).isEmpty()
                        || states(call).anyMatch(shared::contains))
                .toList();
    }

    private static Stream<Effect> states(OutsideCall call) {
        return call.model().stream().flatMap(row -> row.effects().stream()).filter(Effect.State.class::isInstance);
    }

    private static boolean onlyKeepsState(LibraryFunction row) {
        return row.effects().stream().noneMatch(Effect.Flag.class::isInstance);
    }

    private boolean isCallInside(Ref call) {
        return commutes.test(call)
                || (inside.contains(code.functionOfCall(call))
                        && !code.callsIn(loop).contains(call));
    }

    /** The sites of a call into untraced code stand at that call. */
    private boolean isInside(Ref site) {
        return (inside.contains(code.functionOfSite(site)) && !code.encloses(loop, site))
                || (code.isLoan(site)
                        && code.callsIn(code.functionOfSite(site)).stream()
                                .filter(commutes)
                                .flatMap(call -> code.program().loans(call).stream())
                                .anyMatch(loan -> loan.read() == site.index() || loan.write() == site.index()));
    }

    private static Access from(Dependence dependence) {
        return new Access(dependence.from(), dependence.data());
    }

    private static Access to(Dependence dependence) {
        return new Access(dependence.to(), dependence.data());
    }
}
