package advise.parallel.pipeline;

import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.findings.Location;
import advise.library.Effect;
import advise.model.Region;
import advise.parallel.Declined;
import advise.parallel.Reach;
import advise.parallel.draft.LoopCode;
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

/**
 * Keeps in order the output of stages before the last, in callees too. Plain output goes to a queue of the iteration.
 * Other calls, and functions that no run entered, first wait until all earlier iterations have ended.
 */
final class Ordering {
    private static final String WAIT = "advise_in_order()";
    /** Which argument is the stream. */
    private static final Map<String, Integer> STREAMS =
            Map.of("fprintf", 0, "vfprintf", 0, "fputs", 1, "fputc", 1, "putc", 1, "fwrite", 3);

    private final LoopCode loop;
    private final Project project;
    private final Program program;
    private final Set<Ref> seen = new HashSet<>();
    private final List<TextEdit> edits = new ArrayList<>();

    private Ordering(LoopCode loop) {
        this.loop = loop;
        project = loop.context().project();
        program = project.program();
    }

    /** {@code last} is the number of the ordered stage that ends an iteration. */
    static List<TextEdit> of(Placements placements, int last) {
        LoopCode loop = placements.loop();
        var ordering = new Ordering(loop);
        new Reach(loop.reach().graph(), List.of(loop.region()))
                .calls()
                .distinct()
                .filter(call -> !ordering.isInStage(call, last, placements))
                .forEach(ordering::visit);
        return ordering.edits;
    }

    /** A call goes by its own piece, or else by the last piece that starts before it, as its statement or its inner loop does. */
    private boolean isInStage(Ref call, int stage, Placements placements) {
        Location place = locate(call);
        return placements.all().stream()
                .filter(piece -> piece.call().equals(Optional.of(place)))
                .findFirst()
                .or(() -> placements.all().stream()
                        .filter(piece -> piece.statement().compareTo(place) <= 0)
                        .reduce((earlier, later) ->
                                later.statement().compareTo(earlier.statement()) < 0 ? earlier : later))
                .filter(piece -> piece.stage() == stage)
                .isPresent();
    }

    private void visit(Ref call) {
        if (needsOrder(call)) {
            try {
                order(call);
            } catch (Declined hidden) {
                if (loop.observed().outsideCalls().stream()
                                .anyMatch(ran -> ran.call().equals(call))
                        || !loop.context().options().trustProfile()) {
                    throw hidden;
                }
            }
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
                .filter(row -> LibraryEffects.writesStream(row.name())
                        || row.name().equals("fflush")
                        || row.effects().contains(Effect.Flag.NORETURN))
                .isPresent();
    }

    private void order(Ref ref) {
        Code code = project.code(ref.unit());
        Location place = locate(ref);
        String name = program.call(ref).callee().name();
        Declined hidden = new Declined("a macro holds the call of " + name + " at " + place.file() + ":" + place.line()
                + ", whose order matters");
        Expression.Call call = code.nodesAt(place, Expression.Call.class).stream()
                .filter(found ->
                        code.isWritten(found.first()) && code.isWritten(found.open()) && code.isWritten(found.last()))
                .findFirst()
                .orElseThrow(() -> hidden);
        List<Node> around = Nodes.around(call, code.functionAt(place).orElseThrow());
        boolean unused = around.get(around.size() - 1) instanceof Statement.ExpressionStatement;
        Excerpt text = code.excerpt(call).orElseThrow(() -> hidden);
        Excerpt start = code.word(call.first())
                .orElseThrow()
                .through(code.word(call.open()).orElseThrow());
        if (unused && STREAMS.containsKey(name)) {
            Excerpt stream = code.excerpt(call.arguments().get(STREAMS.getOrDefault(name, 0)))
                    .orElseThrow(() -> hidden);
            add(stream.before("advise_ordered("), stream.after(")"));
        } else if (unused && name.matches("v?printf")) {
            add(start.replace(name.replace("printf", "fprintf") + "(advise_ordered(stdout), "));
        } else if (unused && name.equals("puts")) {
            add(start.replace("fprintf(advise_ordered(stdout), \"%s\\n\", "));
        } else if (unused && name.equals("putchar")) {
            add(start.replace("fputc("), code.word(call.last()).orElseThrow().before(", advise_ordered(stdout)"));
        } else {
            add(text.before((unused ? "" : "(") + WAIT + ", "), text.after(unused ? "" : ")"));
        }
    }

    private void waitAtStart(Ref function) {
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
