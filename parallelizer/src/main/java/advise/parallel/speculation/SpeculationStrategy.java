package advise.parallel.speculation;

import advise.findings.LoopFinding;
import advise.findings.Speculation;
import advise.flow.CallGraph;
import advise.parallel.Candidate;
import advise.parallel.Change;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.parallel.Hazards;
import advise.parallel.Mark;
import advise.parallel.Strategy;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.parallel.draft.Team;
import advise.source.Project;
import advise.source.SourceText;
import advise.source.SupportHeader;
import advise.source.TextEdit;
import advise.units.Extents;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lets a loop hand iterations to chunks that run ahead. */
public final class SpeculationStrategy implements Strategy {
    private static final SupportHeader CHUNK = SupportHeader.of(SpeculationStrategy.class, "advise_chunk.h");
    private static final SupportHeader AHEAD = SupportHeader.of(SpeculationStrategy.class, "advise_ahead.h");
    private static final SupportHeader EXPANSIONS = SupportHeader.of(SpeculationStrategy.class, "advise_expansions.h");
    private static final SupportHeader TRAPS = SupportHeader.of(SpeculationStrategy.class, "advise_traps.h");
    private static final SupportHeader SPECULATE = SupportHeader.of(SpeculationStrategy.class, "advise_speculate.h");

    @Override
    public boolean takes(Candidate candidate) {
        return candidate.planned().kind() == Speculation.Kind.SPECULATIVE;
    }

    @Override
    public Change rewrite(Candidate candidate, Context context) {
        LoopFinding finding = candidate.loop().orElseThrow();
        Speculation speculation = finding.prospect().speculation().orElseThrow();
        Project project = context.project();
        LoopCode loop = LoopCode.onlyAt(finding.location(), context);
        Hazards.require(loop.reach(), context);
        var draft = new Draft(loop);
        unmark(draft);

        Original host = Original.of(loop.code(), loop.function());
        if (host.whole().words().stream().anyMatch(word -> word.directive().equals("undef"))) {
            throw new Declined(host.name() + " undefines a macro, which a copy of the loop after it may need");
        }
        Steps steps = Steps.of(loop);
        Captures captures = Captures.of(host, loop, steps.moved(), speculation.temporaries());
        String number = number(finding, context);
        String suffix = "_ahead" + number;
        CallGraph graph = loop.reach().graph();
        var contention = new Contention(loop.reach(), Set.copyOf(captures.in(Captures.Mode.COPY)), context);
        var rarity = new Rarity(
                loop.reach(),
                speculation.rare(),
                speculation.reduced(),
                new Extents(context.profile(), graph),
                project);
        String name = project.freshName("loop" + suffix);
        // The first copy is only to find the writes.
        Ahead.of(name, loop, captures).write(host, steps, new Callees(context, graph, contention, rarity, suffix));
        var callees = new Callees(context, graph, contention, rarity, suffix);
        Ahead ahead = Ahead.of(name, loop, captures.assigning(contention.assigned()));
        ahead.write(host, steps, callees);
        new Handover(ahead, steps, project.freshName("speculation" + number)).write(speculation.chunk(), host, draft);
        draft.add(
                Slot.NOTE,
                "Its iterations run ahead in " + ahead.name()
                        + ", a copy that must follow any later edit of the loop.");
        return withSupport(
                draft.finish(candidate, Team.NONE), callees.edits(), loop.text().file(), project);
    }

    /** Its line, and more if a loop of another file has that line too: the two may copy the same function. */
    private static String number(LoopFinding finding, Context context) {
        int line = finding.location().line();
        long earlier = context.findings().loops().stream()
                .map(LoopFinding::location)
                .filter(other -> other.line() == line && other.compareTo(finding.location()) < 0)
                .count();
        return line + (earlier == 0 ? "" : "_" + earlier);
    }

    private static void unmark(Draft draft) {
        LoopCode loop = draft.loop();
        Optional<Mark> mark = Mark.in(loop.context().project()).stream()
                .filter(found -> found.isBefore(loop.text()))
                .findFirst();
        mark.ifPresentOrElse(found -> draft.edit(found.removal()), loop::requireNoDirective);
    }

    private static Change withSupport(Change change, List<TextEdit> copies, SourceText host, Project project) {
        Stream<TextEdit> includes = Stream.concat(
                SPECULATE.includeIn(host, project, AHEAD, CHUNK, EXPANSIONS, TRAPS).stream(),
                copies.stream()
                        .map(TextEdit::file)
                        .distinct()
                        .filter(file -> !file.equals(host))
                        .flatMap(file -> AHEAD.includeIn(file, project, CHUNK, EXPANSIONS).stream()));
        return new Change(
                change.candidate(),
                Stream.of(includes, change.edits().stream(), copies.stream())
                        .flatMap(edits -> edits)
                        .toList(),
                change.notes());
    }
}
