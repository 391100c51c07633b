package advise.parallel.tasks;

import static java.util.stream.Collectors.joining;

import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.Plan;
import advise.findings.TaskGroup;
import advise.flow.CallGraph;
import advise.parallel.Candidate;
import advise.parallel.Change;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.parallel.Hazards;
import advise.parallel.Permission;
import advise.parallel.Premises;
import advise.parallel.Reach;
import advise.parallel.Stacks;
import advise.parallel.Strategy;
import advise.profile.Ref;
import advise.source.Project;
import advise.source.SourceText;
import advise.source.SupportHeader;
import advise.source.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes a group of tasks: as a recursion with a cut-off if its calls recur, and else in a parallel region of its own. */
public final class TaskStrategy implements Strategy {
    @Override
    public boolean takes(Candidate candidate) {
        return candidate.tasks().isPresent();
    }

    @Override
    public Change rewrite(Candidate candidate, Context context) {
        TaskGroup group = candidate.tasks().orElseThrow();
        Host host = Host.at(candidate.location(), context.project());
        Change change = group.cutoffDepth().isPresent() || context.places().size() > 1
                ? inRecursion(candidate, host, context).orElseGet(() -> alone(candidate, host, context))
                : alone(candidate, host, context);
        Permission.require(group.evidence(), candidate, context);
        var graph = new CallGraph(context.project().program());
        for (Ref region : regions(group, graph, context.project())) {
            Hazards.require(Reach.of(region, graph), context);
            Errno.requireUnread(region, graph);
        }
        return change;
    }

    /** The code that other threads run: where the members have loops and calls, these and not their whole function. */
    private static List<Ref> regions(TaskGroup group, CallGraph graph, Project project) {
        List<Ref> home = Reach.regionsAt(
                group.loop().orElse(group.members().get(0).start()),
                group.loop().isPresent(),
                project);
        if (group.loop().isPresent() || group.cutoffDepth().isPresent()) {
            return home;
        }
        List<Location> statements = group.layout().tasks().stream()
                .flatMap(task -> task.statements().stream())
                .toList();
        var own = new Reach(graph, home);
        Stream<Ref> called = own.calls()
                .filter(call -> statements.contains(project.locate(
                        call.unit(),
                        project.program()
                                .unit(call)
                                .statements()
                                .get(project.program().call(call).statement())
                                .place())))
                .flatMap(call -> own.targets(call).stream());
        List<Ref> parts = Stream.concat(
                        statements.stream().flatMap(start -> Reach.regionsAt(start, true, project).stream()), called)
                .distinct()
                .toList();
        return parts.isEmpty() ? home : parts;
    }

    private static Change alone(Candidate candidate, Host host, Context context) {
        Region region = Region.of(candidate.tasks().orElseThrow(), host, context);
        var draft = new Draft(host, List.of());
        region.write(Team.OWN, draft);
        List<TextEdit> edits = support(host);
        edits.addAll(draft.edits());
        edits.addAll(region.atomics().outside(region.range()));
        edits.addAll(premises(candidate.tasks().stream(), context));
        return new Change(candidate, edits, List.of());
    }

    /** All the groups that the user names in one recursive function share its edits, which are made once. */
    private static Optional<Change> inRecursion(Candidate candidate, Host host, Context context) {
        TaskGroup own = candidate.tasks().orElseThrow();
        Predicate<TaskGroup> allowed =
                group -> (group.evidence().isCertain() || context.options().trustProfile())
                        && (context.places().isEmpty() ? group.gain().pays() : isNamed(group, host, context));
        Optional<TaskGroup> leader = Stream.concat(
                        context.findings().overlaps().tasks().stream()
                                .filter(group -> isNamed(group, host, context))
                                .filter(allowed),
                        Stream.of(own))
                .filter(group -> group.cutoffDepth().isPresent())
                .findFirst();
        return leader.flatMap(group -> {
            var family = new Family(group, host, context, allowed);
            if (!group.equals(own) && !family.companions().contains(own)) {
                if (own.cutoffDepth().isPresent()) {
                    throw new Declined("it cannot be written beside the change at line "
                            + group.members().get(0).start().line());
                }
                return Optional.empty();
            }
            var recursion = new Recursion(family);
            List<TextEdit> edits = support(host);
            recursion.edits().forEach(edit -> edits.add(edit.onlyOnce()));
            edits.addAll(premises(Stream.concat(Stream.of(group), family.companions().stream()), context));
            return Optional.of(
                    group.equals(own)
                            ? new Change(candidate, edits, notes(family, recursion))
                            : new Change(
                                    candidate, edits, new Gain(0, own.gain().speedup()), List.of(), Set.of()));
        });
    }

    private static List<TextEdit> premises(Stream<TaskGroup> groups, Context context) {
        return groups.filter(group -> !context.options().trustProfile())
                .flatMap(group -> group.evidence().premises().stream())
                .map(premise -> Premises.assertion(premise, context.project()))
                .distinct()
                .toList();
    }

    private static boolean isNamed(TaskGroup group, Host host, Context context) {
        Location start = group.members().get(0).start();
        var candidate = new Candidate(
                new Plan.Change(group.kind(), start, group.function(), group.gain()),
                Optional.empty(),
                Optional.of(group));
        List<String> files = context.project().files().stream()
                .map(file -> context.project().shown(file.path()))
                .toList();
        return host.has(start)
                && context.places().stream()
                        .anyMatch(place -> candidate.isAt(place.line())
                                && place.fileAmong(files).equals(start.file()));
    }

    private static List<TextEdit> support(Host host) {
        SourceText file = host.text(host.function().body()).file();
        List<TextEdit> edits = new ArrayList<>(Stacks.widen(file, host.project()));
        edits.addAll(SupportHeader.of(TaskStrategy.class, "advise_tasks.h").includeIn(file, host.project()));
        return edits;
    }

    private static List<String> notes(Family family, Recursion recursion) {
        Copy root = family.copies().get(0);
        List<String> notes = new ArrayList<>(
                List.of("From depth " + root.cutoff().orElseThrow() + " on, " + recursion.serialName(root)
                        + " takes over; -D" + recursion.cutoffMacro(root) + "=N changes that."));
        if (!family.companions().isEmpty()) {
            notes.add(family.companions().stream()
                    .map(group -> "line " + group.members().get(0).start().line() + " in " + group.function())
                    .collect(joining(", ", "The same threads run the tasks at ", ".")));
        }
        return notes;
    }
}
