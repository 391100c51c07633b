package advise.parallel.pipeline;

import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.findings.Location;
import advise.findings.Staging;
import advise.library.Effect;
import advise.model.Region;
import advise.model.Unit;
import advise.parallel.Declined;
import advise.parallel.Reach;
import advise.parallel.draft.LoopCode;
import advise.parallel.loops.Locks;
import advise.profile.Program;
import advise.profile.Ref;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.Nodes;
import advise.source.Project;
import advise.source.TextEdit;
import advise.units.LibraryEffects;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Keeps in order the output of stages before the last, in callees too. Plain output goes to a queue of the iteration.
 * Other calls, and functions that no run entered, first wait until all earlier iterations have ended.
 */
final class Ordering {
    private static final String WAIT = "advise_in_order()";
    /** These need all that was written to their first argument. */
    private static final String POSITIONAL = "[fp]close|f(seek|tell)o?(64)?|f[gs]etpos(64)?|rewind|fileno";
    /** Which argument is the stream. */
    private static final Map<String, Integer> STREAMS =
            Map.of("fprintf", 0, "vfprintf", 0, "fputs", 1, "fputc", 1, "putc", 1, "fwrite", 3);

    private final LoopCode loop;
    private final boolean queues;
    private final Project project;
    private final Program program;
    private final Set<Ref> locked;
    private final Set<Ref> seen = new HashSet<>();
    private final List<TextEdit> edits = new ArrayList<>();

    private Ordering(LoopCode loop, boolean queues) {
        this.loop = loop;
        this.queues = queues;
        project = loop.context().project();
        program = project.program();
        locked = Locks.underLock(loop.reach().graph());
    }

    /** {@code last} is the number of the ordered stage that ends an iteration. */
    static List<TextEdit> before(int last, Placements placements) {
        return new Ordering(placements.loop(), true).in(stage -> stage != last, placements);
    }

    /** Only for the first stage's exits, and its output that no run made. The proof counts on their waiting. */
    static List<TextEdit> ofErrors(Placements placements) {
        return new Ordering(placements.loop(), false).in(stage -> stage == 0, placements);
    }

    private List<TextEdit> in(IntPredicate stages, Placements placements) {
        new Reach(loop.reach().graph(), List.of(loop.region()))
                .calls()
                .distinct()
                .filter(call -> stages.test(stageOf(call, placements)))
                .forEach(this::visit);
        return edits;
    }

    /** A call goes by its own piece, or else by the last piece that starts before it, as its statement or its inner loop does. */
    private int stageOf(Ref call, Placements placements) {
        Location place = locate(call);
        return placements.all().stream()
                .filter(piece -> piece.call().equals(Optional.of(place)))
                .findFirst()
                .or(() -> placements.all().stream()
                        .filter(piece -> piece.statement().compareTo(place) <= 0)
                        .reduce((earlier, later) ->
                                later.statement().compareTo(earlier.statement()) < 0 ? earlier : later))
                .map(Staging.Placement::stage)
                .orElse(0);
    }

    /** The calls of a COMMUTATIVE function need no order. */
    private void visit(Ref call) {
        if (Locks.isCommutative(program.call(call).callee().name(), program)) {
            return;
        } else if (needsOrder(call)) {
            try {
                order(call);
            } catch (Declined hidden) {
                if (ran(call) || !loop.context().options().trustProfile()) {
                    throw hidden;
                }
            }
        } else if (queues && loop.reach().graph().model(call).isPresent()) {
            settle(call);
        }
        for (Ref function :
                loop.reach().targets(call).stream().filter(seen::add).toList()) {
            if (loop.context().profile().of(function).tally().instances() > 0) {
                new Reach(loop.reach().graph(), List.of(function))
                        .calls()
                        .distinct()
                        .forEach(this::visit);
            } else if (Reach.of(function, loop.reach().graph()).calls().anyMatch(this::needsOrder)) {
                waitAtStart(function);
            }
        }
    }

    private boolean needsOrder(Ref call) {
        return loop.reach()
                .graph()
                .model(call)
                .filter(row -> row.effects().contains(Effect.Flag.NORETURN)
                        || (LibraryEffects.writesStream(row.name()) && (queues || !ran(call)))
                        || (row.name().equals("fflush") && queues))
                .isPresent();
    }

    private boolean ran(Ref call) {
        return loop.observed().outsideCalls().stream()
                .anyMatch(ran -> ran.call().equals(call));
    }

    /** A call such as {@code fclose} must not pass the output that is queued for its stream. */
    private void settle(Ref ref) {
        if (program.call(ref).callee().name().matches(POSITIONAL)) {
            Code code = project.code(ref.unit());
            Excerpt stream = code.excerpt(written(ref).arguments().get(0)).orElseThrow(() -> hidden(ref));
            add(stream.before("advise_settled("), stream.after(")"));
        }
    }

    private Expression.Call written(Ref ref) {
        Code code = project.code(ref.unit());
        return code.nodesAt(locate(ref), Expression.Call.class).stream()
                .filter(found ->
                        code.isWritten(found.first()) && code.isWritten(found.open()) && code.isWritten(found.last()))
                .findFirst()
                .orElseThrow(() -> hidden(ref));
    }

    private Declined hidden(Ref call) {
        Location place = locate(call);
        return new Declined(
                "a macro holds the call of " + program.call(call).callee().name() + " at " + place.file() + ":"
                        + place.line() + ", whose order matters");
    }

    private void order(Ref ref) {
        Code code = project.code(ref.unit());
        Location place = locate(ref);
        String name = program.call(ref).callee().name();
        Unit unit = program.unit(ref);
        requireNoLock(ref.sibling(unit.regionOfCall(ref.index())));
        Expression.Call call = written(ref);
        List<Node> around = Nodes.around(call, code.functionAt(place).orElseThrow());
        boolean unused = around.get(around.size() - 1) instanceof Statement.ExpressionStatement;
        boolean queued = unused && queues;
        Excerpt text = code.excerpt(call).orElseThrow(() -> hidden(ref));
        Excerpt start = code.word(call.first())
                .orElseThrow()
                .through(code.word(call.open()).orElseThrow());
        if (queued && STREAMS.containsKey(name)) {
            Excerpt stream = code.excerpt(call.arguments().get(STREAMS.getOrDefault(name, 0)))
                    .orElseThrow(() -> hidden(ref));
            add(stream.before("advise_ordered("), stream.after(")"));
        } else if (queued && name.matches("v?printf")) {
            add(start.replace(name.replace("printf", "fprintf") + "(advise_ordered(stdout), "));
        } else if (queued && name.equals("puts")) {
            add(start.replace("fprintf(advise_ordered(stdout), \"%s\\n\", "));
        } else if (queued && name.equals("putchar")) {
            add(start.replace("fputc("), code.word(call.last()).orElseThrow().before(", advise_ordered(stdout)"));
        } else {
            add(text.before((unused ? "" : "(") + WAIT + ", "), text.after(unused ? "" : ")"));
        }
    }

    /** An earlier iteration may need the lock before it can end. */
    private void requireNoLock(Ref region) {
        Ref function = program.region(region) instanceof Region.Loop inner ? region.sibling(inner.function()) : region;
        if (locked.contains(function)) {
            throw new Declined("output that has to keep its order is also made within a COMMUTATIVE function");
        }
    }

    private void waitAtStart(Ref function) {
        requireNoLock(function);
        Code code = project.code(function.unit());
        Region region = program.region(function);
        code.functionAt(project.locate(function.unit(), region.place()))
                .map(FunctionDefinition::body)
                .flatMap(body ->
                        body.items().stream().filter(item -> !isBare(item)).findFirst())
                .flatMap(code::statement)
                .ifPresentOrElse(first -> add(first.linesBefore(List.of(WAIT + ";"))), () -> {
                    throw new Declined("a macro holds the start of " + ((Region.Function) region).name()
                            + ", whose output has to keep its order");
                });
    }

    private static boolean isBare(Statement item) {
        return item instanceof Statement.Declaration
                && Nodes.all(item, Expression.Call.class).findAny().isEmpty();
    }

    private void add(TextEdit... more) {
        for (TextEdit edit : more) {
            edits.add(edit.onlyOnce());
        }
    }

    private Location locate(Ref call) {
        return project.locate(call.unit(), program.call(call).place());
    }
}
