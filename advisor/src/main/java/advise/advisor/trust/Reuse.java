package advise.advisor.trust;

import static advise.model.Unit.NONE;

import advise.model.Annotation;
import advise.model.Site;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Observation;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import advise.profile.Usage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What KILL and SCRATCH remove from one loop: the dependences that pass them, and for a workspace its past and future. */
final class Reuse {
    private final ProfiledCode code;
    private final Trusted trusted;
    private final Ref loop;
    private final RegionProfile observed;
    private final Workspaces workspaces;
    private final Map<Data, Ref> scratched = new HashMap<>();

    Reuse(ProfiledCode code, Trusted trusted, Ref loop) {
        this.code = code;
        this.trusted = trusted;
        this.loop = loop;
        observed = code.profile().of(loop);
        workspaces = new Workspaces(code);
        code.callsReached(loop)
                .filter(call -> trusted.has(call, Annotation.Kind.SCRATCH))
                .forEach(this::addWorkspace);
    }

    /** All of it or nothing: a part that carries a value needs the others as they are. */
    private void addWorkspace(Ref call) {
        code.reached(call, loop, Observation.Kind.REACHED)
                .filter(whole -> !(whole instanceof Data.Foreign))
                .forEach(whole -> {
                    List<Data> parts = Stream.concat(
                                    Stream.of(whole),
                                    code.reached(call, loop, Observation.Kind.REACHED_FURTHER)
                                            .filter(part -> workspaces.owns(whole, part, loop)))
                            .toList();
                    if (parts.stream().allMatch(part -> passesNothingOn(part) && !isReadAfterwards(part))) {
                        parts.forEach(part -> scratched.put(part, call));
                    }
                });
    }

    private boolean passesNothingOn(Data data) {
        return observed.dependences().stream()
                .filter(dependence -> dependence.data().equals(data)
                        && dependence.carried()
                        && dependence.kind() == Dependence.Kind.RAW)
                .allMatch(dependence -> passes(dependence, Set.of(Annotation.Kind.SCRATCH, Annotation.Kind.KILL)));
    }

    private boolean isReadAfterwards(Data data) {
        Predicate<Ref> inLoop = site -> observed.accesses().containsKey(new Access(site, data));
        return code.profile().regions().values().stream()
                .flatMap(region -> region.dependences().stream())
                .filter(dependence -> dependence.kind() == Dependence.Kind.RAW
                        && dependence.data().equals(data)
                        && inLoop.test(dependence.from()))
                .map(Dependence::to)
                .distinct()
                .anyMatch(reader -> !inLoop.test(reader) && !workspaces.dismantles(reader));
    }

    /** Whether trusted annotations of these kinds, and only those, lay between its ends each time. */
    private boolean passes(Dependence dependence, Set<Annotation.Kind> kinds) {
        int repeats = code.program().site(dependence.to()).repeats();
        Optional<Ref> reader =
                Optional.of(repeats == NONE ? dependence.to() : dependence.to().sibling(repeats));
        return observed.acrossAnnotations().contains(dependence)
                && code.profile().observations().stream()
                        .filter(seen -> seen.kind() == Observation.Kind.READ
                                && seen.read().equals(reader)
                                && seen.write().equals(Optional.of(dependence.from()))
                                && seen.data().equals(dependence.data()))
                        .map(Observation::call)
                        .filter(call -> code.program()
                                .contract(call)
                                .filter(contract -> !contract.has(Annotation.Kind.KILLS))
                                .isEmpty())
                        .allMatch(call -> kinds.stream().anyMatch(kind -> trusted.has(call, kind)));
    }

    /** A KILL that stands can only be passed by the reads that a contract allows for. */
    List<Dependence> dependences() {
        return observed.dependences().stream()
                .filter(dependence -> !passes(dependence, Set.of(Annotation.Kind.KILL, Annotation.Kind.KILLS)))
                .flatMap(dependence ->
                        scratched.containsKey(dependence.data()) ? ofWorkspace(dependence) : Stream.of(dependence))
                .toList();
    }

    private Stream<Dependence> ofWorkspace(Dependence d) {
        return (d.carried() && d.kind() == Dependence.Kind.RAW) || isFree(d.to())
                ? Stream.empty()
                : Stream.of(new Dependence(
                        d.kind(), d.data(), d.from(), d.to(), d.fromPart(), d.toPart(), d.distance(), false));
    }

    Map<Access, Usage> accesses() {
        Map<Access, Usage> accesses = new LinkedHashMap<>(observed.accesses());
        accesses.keySet().removeIf(access -> scratched.containsKey(access.data()) && isFree(access.site()));
        accesses.replaceAll(
                (access, usage) -> scratched.containsKey(access.data()) ? new Usage(false, Usage.LiveOut.NONE) : usage);
        return accesses;
    }

    private boolean isFree(Ref site) {
        return code.program().site(site).kind() == Site.Kind.FREE;
    }

    /** Whether the SCRATCH gives the loop a workspace of its own for each iteration. */
    boolean usesWorkspace(Ref call) {
        return scratched.containsValue(call);
    }

    Set<Data> workspace(Ref call) {
        return scratched.keySet().stream()
                .filter(data -> call.equals(scratched.get(data)))
                .collect(Collectors.toSet());
    }
}
