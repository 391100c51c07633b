package advise.advisor;

import advise.model.Site;
import advise.model.Unit;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Usage;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Accesses to one object, in a loop's extent, that must be treated alike.
 *
 * @param carried the loop's carried dependences among them
 */
record Group(ObservedLoop loop, Data data, List<Access> accesses, List<Dependence> carried) {
    static Group union(List<Group> groups) {
        return new Group(
                groups.get(0).loop,
                groups.get(0).data,
                groups.stream().flatMap(group -> group.accesses.stream()).toList(),
                groups.stream().flatMap(group -> group.carried.stream()).toList());
    }

    Stream<Site> sites() {
        return accesses.stream().map(loop.program()::site);
    }

    Stream<Access> writes() {
        return accesses.stream().filter(access -> loop.program().site(access).kind() != Site.Kind.READ);
    }

    /** The names by which the source reaches the data, those in the loop's own code first. */
    List<String> names() {
        return accesses.stream()
                .sorted(Comparator.comparing((Access access) -> !loop.owns(access.site()))
                        .thenComparing(access -> loop.program().locate(access)))
                .map(access -> loop.program().site(access).name())
                .distinct()
                .toList();
    }

    /** Whether it has all the accesses that the runs saw to its object. */
    boolean isWhole() {
        return accesses.size()
                == loop.groups().of(data).stream()
                        .mapToInt(part -> part.accesses.size())
                        .sum();
    }

    boolean isOrdered() {
        return sites().anyMatch(Site::ordered);
    }

    boolean isExposed() {
        return usages().anyMatch(Usage::exposed);
    }

    Usage.LiveOut liveOut() {
        return usages().map(Usage::liveOut).max(Comparator.naturalOrder()).orElse(Usage.LiveOut.NONE);
    }

    /** Whether it is a variable of the loop's function that the loop reaches only by name. */
    boolean isUnaliasedLocal() {
        return loop.function().local(data).isPresent()
                && sites().noneMatch(site -> site.shape() == Site.Shape.INDIRECT);
    }

    /** Whether every iteration assigns the data on any input; unknown unless only the loop's own code does, and whole. */
    Optional<Boolean> alwaysAssigned() {
        Set<Integer> assigned = new HashSet<>();
        for (Access write : writes().toList()) {
            Site site = loop.program().site(write);
            if (!loop.owns(write.site())
                    || site.shape() != Site.Shape.WHOLE
                    || site.root() == Unit.NONE
                    || !loop.graph().assigns(site.root())) {
                return Optional.empty();
            }
            assigned.add(site.root());
        }
        return assigned.stream().findFirst().map(loop::alwaysAssigns);
    }

    /** One of its updates, if every access is part of an update, and all have one operator and type.
     * A flag counts only where a private copy will not do. */
    Optional<Updates.Update> reduction() {
        List<Optional<Updates.Update>> updates = accesses.stream()
                .map(access -> loop.program().update(access.site()))
                .toList();
        return updates.get(0)
                .filter(first -> !isOrdered()
                        && (!first.setsFlag() || !Privatization.conflicts(this).isEmpty())
                        && updates.stream()
                                .allMatch(update -> update.filter(other ->
                                                other.reducer() == first.reducer() && other.type() == first.type())
                                        .isPresent()));
    }

    private Stream<Usage> usages() {
        return accesses.stream()
                .flatMap(access -> Stream.ofNullable(loop.observed().accesses().get(access)));
    }
}
