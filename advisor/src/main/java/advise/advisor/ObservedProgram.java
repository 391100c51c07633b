package advise.advisor;

import advise.advisor.proof.Proofs;
import advise.advisor.trust.Trust;
import advise.findings.Location;
import advise.flow.CallGraph;
import advise.flow.Recursion;
import advise.library.Effect;
import advise.model.Place;
import advise.model.Site;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Profile;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A profile, with the indexes and analyses that all its loops share. */
final class ObservedProgram {
    private final Profile profile;
    private final CallGraph calls;
    private final Sources sources;
    private final Trust trust;
    private final Proofs proofs;
    private final Lazy<Recursion> recursion = new Lazy<>(() -> new Recursion(calls()));
    private final Map<Access, Set<Access>> linked = new HashMap<>();
    private final Map<Integer, Map<Integer, List<Site>>> sitesByStatement = new HashMap<>();
    private final Map<Integer, Updates> updates = new HashMap<>();

    ObservedProgram(Profile recorded) {
        sources = new Sources(recorded.program().units());
        trust = Trust.of(
                recorded, (unit, place) -> locate(recorded.program().units().get(unit), place));
        profile = trust.profile();
        calls = new CallGraph(profile.program());
        proofs = new Proofs(
                profile.program(), function -> profile.of(function).tally().instances() > 0, new RecordedRuns(this));
        profile.regions()
                .values()
                .forEach(region -> region.dependences()
                        .forEach(dependence -> linked.computeIfAbsent(
                                        new Access(dependence.from(), dependence.data()), key -> new HashSet<>())
                                .add(new Access(dependence.to(), dependence.data()))));
    }

    Profile profile() {
        return profile;
    }

    Proofs proofs() {
        return proofs;
    }

    Trust trust() {
        return trust;
    }

    CallGraph calls() {
        return calls;
    }

    Recursion recursion() {
        return recursion.get();
    }

    Sources sources() {
        return sources;
    }

    Site site(Access access) {
        return profile.program().site(access.site());
    }

    /** The variable that the data is. */
    Optional<Variable> variable(Data data) {
        return data instanceof Data.Named named
                ? Optional.of(profile.program().variable(named.variable()))
                : Optional.empty();
    }

    Location locate(int unit, Place place) {
        return locate(profile.program().units().get(unit), place);
    }

    private Location locate(Unit unit, Place place) {
        return new Location(sources.shown(unit.files().get(place.file()).path()), place.line(), place.column());
    }

    Location locate(Access access) {
        return locate(access.site().unit(), site(access).place());
    }

    /** The accesses that depended on this one, in any region. */
    Set<Access> dependents(Access access) {
        return linked.getOrDefault(access, Set.of());
    }

    /** The update that a site is part of. */
    Optional<Updates.Update> update(Ref site) {
        return updates.computeIfAbsent(site.unit(), unit -> new Updates(this, unit))
                .of(site.index());
    }

    List<Site> sitesOf(Ref statement) {
        return sitesByStatement
                .computeIfAbsent(
                        statement.unit(),
                        unit -> profile.program().unit(statement).sites().stream()
                                .collect(Collectors.groupingBy(Site::statement)))
                .getOrDefault(statement.index(), List.of());
    }

    boolean mayDoIo(Ref call) {
        return profile.program().unit(call).compilation().isJava()
                ? CallRule.has(calls.model(call), Effect.Flag.IO::equals)
                : proofs.statics().mayDoIo(call);
    }
}
