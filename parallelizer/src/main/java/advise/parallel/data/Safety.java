package advise.parallel.data;

import static java.util.stream.Collectors.toSet;

import advise.findings.Role;
import advise.parallel.Declined;
import advise.parallel.Permission;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.profile.Access;
import advise.profile.Data;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** When making a copy of what a holder leads to would itself go wrong. */
record Safety(Holder holder, Routes routes, Draft draft) {
    /** What else the loop writes into a copied object would be lost, and what it writes elsewhere into the original. */
    void requireUnshared(List<String> steps) {
        int depth = Collections.frequency(steps, Route.DEREFERENCE);
        Set<Access> served = holder.needs().stream()
                .flatMap(need -> need.accesses().stream())
                .collect(toSet());
        Set<Data> merged = holder.needs().stream()
                .filter(need -> need.roles().contains(Role.LASTPRIVATE)
                        || (need.reducer().isPresent() && need.startsAsOriginal()))
                .flatMap(need -> need.accesses().stream().map(Access::data))
                .collect(toSet());
        boolean lost = routes.all(true)
                .filter(route -> route.isUnder(holder.root(), steps)
                        && Collections.frequency(route.steps(), Route.DEREFERENCE) == depth)
                .anyMatch(
                        route -> holder.needs().stream().noneMatch(need -> route.isUnder(holder.root(), need.steps())));
        boolean overwritten = draft.loop().observed().accesses().keySet().stream()
                .anyMatch(access -> merged.contains(access.data())
                        && !served.contains(access)
                        && routes.isWrite(access)
                        && routes.of(access.site()).stream()
                                .anyMatch(route -> !route.root().equals(holder.root())));
        if (lost || overwritten) {
            throw new Declined(
                    "each thread needs its own " + holder.needs().get(0).name() + ", but not of what lies beside it",
                    Replicas.DECLARE_INSIDE);
        }
    }

    boolean isAlwaysReached() {
        LoopCode loop = draft.loop();
        var sizes = new Sizes(holder, routes, loop);
        return sizes.isSweptAlways()
                || holder.uses().stream()
                        .anyMatch(use -> loop.alwaysRuns(use, loop.statement().body())
                                && (holder.mayTrap() || sizes.isFollowed(use)));
    }

    /** The copy follows pointers before the loop does. That is safe if there is an iteration, and each follows them. */
    void requireReachable() {
        if (!isAlwaysReached() && !draft.loop().context().options().trustProfile()) {
            throw new Declined(
                    "each thread needs its own " + holder.needs().get(0).name()
                            + ", which may not exist where the loop skips it",
                    Permission.TRUST);
        }
        draft.add(Slot.NEEDS_ENTRY, "");
    }
}
