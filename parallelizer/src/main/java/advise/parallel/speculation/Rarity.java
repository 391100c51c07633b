package advise.parallel.speculation;

import advise.c.lower.Naming;
import advise.c.syntax.Statement;
import advise.findings.Location;
import advise.flow.CallGraph;
import advise.model.Site;
import advise.parallel.Reach;
import advise.parallel.draft.Assigned;
import advise.profile.Ref;
import advise.source.Code;
import advise.source.Project;
import advise.units.Extents;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Picks the statements that chunks leave to the serial loop: those that seldom or never ran, and change shared data.
 * What only they write stays the same while chunks run, so reading it costs next to nothing.
 */
final class Rarity {
    private final long most;
    private final Set<String> reduced;
    private final NavigableMap<Location, Long> runs = new TreeMap<>();

    /** A statement is rare if it ran at most {@code most} times. Updates of the {@code reduced} data do not count. */
    Rarity(Reach reach, long most, Set<String> reduced, Extents extents, Project project) {
        this.most = most;
        this.reduced = reduced;
        reach.regions().stream().map(Ref::unit).distinct().forEach(unit -> {
            var statements = project.program().units().get(unit).statements();
            for (int index = 0; index < statements.size(); index++) {
                runs.merge(
                        project.locate(unit, statements.get(index).place()),
                        extents.runs(new Ref(unit, index)),
                        Math::max);
            }
        });
    }

    Set<String> reduced() {
        return reduced;
    }

    boolean isRare(Statement statement, Code code) {
        Map.Entry<Location, Long> first = runs.ceilingEntry(code.locate(statement.first()));
        return first != null
                && first.getKey().compareTo(code.locate(statement.last())) <= 0
                && first.getValue() <= most;
    }

    boolean assignsShared(Statement statement, Accesses accesses) {
        return Assigned.targets(statement)
                .anyMatch(target -> !accesses.isOwn(target) && !reduced.contains(Naming.nameOf(target)));
    }

    /** Whether a function may write anything but its own variables. */
    static boolean mayWriteShared(Reach function) {
        var program = function.graph().program();
        return function.sites().anyMatch(ref -> {
            Site site = program.site(ref);
            return site.kind() != Site.Kind.READ
                    && (site.shape() == Site.Shape.INDIRECT
                            || site.root() < 0
                            || !CallGraph.automatic(program.variable(ref.sibling(site.root()))));
        });
    }
}
