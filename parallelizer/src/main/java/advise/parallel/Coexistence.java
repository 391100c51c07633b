package advise.parallel;

import static java.util.stream.Collectors.toSet;

import advise.findings.LoopFinding;
import advise.findings.Plan;
import advise.findings.Span;
import advise.findings.TaskGroup;
import advise.flow.CallGraph;
import advise.source.Project;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Whether two changes are right together, as each is alone. */
final class Coexistence {
    private final Project project;
    private final CallGraph graph;
    private final Map<Plan.Change, Set<Global>> globals = new HashMap<>();

    Coexistence(Project project) {
        this.project = project;
        graph = new CallGraph(project.program());
    }

    /** @throws Declined if {@code change} cannot be added to {@code other} */
    void require(Change change, Change other) {
        String title = other.candidate().title();
        if (nestInSource(change.candidate(), other.candidate())
                || change.edits().stream()
                        .anyMatch(edit -> other.edits().stream().anyMatch(edit::collides))) {
            throw new Declined("it shares code with the change at " + title);
        }
        Stream.concat(contested(change, other), contested(other, change))
                .findFirst()
                .ifPresent(global -> {
                    throw new Declined("it and the change at " + title + " both use " + global.name()
                            + ", which only one of them needs a copy of for each thread");
                });
    }

    private static boolean nestInSource(Candidate one, Candidate other) {
        return one.location().file().equals(other.location().file())
                && firstLine(one) <= lastLine(other)
                && firstLine(other) <= lastLine(one);
    }

    private static int firstLine(Candidate candidate) {
        return candidate
                .tasks()
                .flatMap(TaskGroup::loop)
                .orElse(candidate.location())
                .line();
    }

    private static int lastLine(Candidate candidate) {
        return candidate
                .loop()
                .map(LoopFinding::endLine)
                .orElseGet(() -> candidate.tasks().stream()
                        .flatMap(group -> group.members().stream())
                        .mapToInt(Span::endLine)
                        .max()
                        .orElse(firstLine(candidate)));
    }

    /** The threads of {@code user} would each see their own, where they mean the one that all share. */
    private Stream<Global> contested(Change owner, Change user) {
        return owner.perThread().stream()
                .filter(global -> !user.perThread().contains(global)
                        && globals(user.candidate()).contains(global));
    }

    private Set<Global> globals(Candidate candidate) {
        return globals.computeIfAbsent(
                candidate.planned(),
                key -> Reach.regionsAt(candidate.location(), candidate.loop().isPresent(), project).stream()
                        .flatMap(region -> Reach.of(region, graph).globals(project).stream())
                        .collect(toSet()));
    }
}
