package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.effects.Order;
import advise.analysis.effects.Spot;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.PointsTo;
import advise.model.Expr;
import advise.model.Place;
import advise.model.Region;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Part;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What all parts of one walk share. It goes from the start of the function to the region without recording, to learn
 * the values there, and then through the region. Each loop is probed before it is walked, again without recording.
 */
final class Walk {
    /** After so many steps no more callees are entered, and their summaries stand for them. */
    private static final int BUDGET = 5_000;

    final Shapes shapes;
    final PointsTo pointsTo;
    final Ref region;
    final Symbols symbols = new Symbols();
    final Names names = new Names();
    final Writes writes = new Writes(symbols);
    final Integers integers;
    final Joins joins;
    final IdentityHashMap<Expr.Constant, Value> constants = new IdentityHashMap<>();
    /** The facts about constants that have been given to their symbols. */
    final Set<Fact> stated = new HashSet<>();

    final List<Reference> references = new ArrayList<>();
    final List<Trace.Effect> effects = new ArrayList<>();
    final Map<Integer, Nest> innerLoops = new HashMap<>();
    /** The summaries that are among the references already, with the circumstances. */
    final Set<List<Object>> summarized = new HashSet<>();

    Trace.@Nullable Iteration iteration;
    boolean recording;
    boolean probing;
    /** Whether it has come to its region. Before, only the loops around the region are worth a close look. */
    boolean arrived;

    boolean tangled;
    boolean commutative;

    @Nullable
    Nest nest;

    Part part = new Part(Part.Kind.STATEMENT, Unit.NONE);
    int statement = Unit.NONE;
    int steps;

    Walk(Shapes shapes, Ref region) {
        this.shapes = shapes;
        this.region = region;
        pointsTo = shapes.effects().pointsTo();
        integers = new Integers(symbols, names, shapes.signedWraps());
        joins = new Joins(symbols, integers, shapes.everything());
    }

    boolean hasTimeLeft() {
        return steps < BUDGET;
    }

    <T> T quietly(Supplier<T> work) {
        boolean before = recording;
        recording = false;
        T result = work.get();
        recording = before;
        return result;
    }

    /** Records an access of some bytes, for which the bounds hold as well as the facts of the path. */
    void record(Touch touch, Spot spot, @Nullable Value address, Poly size, List<Fact> bounds, State state) {
        if (recording && !touch.objects().isEmpty()) {
            Optional<Reference.Bytes> place = Optional.ofNullable(address)
                    .flatMap(known -> symbols.base(known.poly())
                            .map(base -> new Reference.Bytes(
                                    base,
                                    known.poly().expanded(),
                                    size.expanded(),
                                    known.poly(),
                                    Optional.ofNullable(known.path()))));
            references.add(new Reference(references.size(), touch, spot, place, moment(state, bounds)));
        }
    }

    void record(Order order, State state) {
        if (recording) {
            effects.add(new Trace.Effect(order, moment(state, List.of())));
        }
    }

    /** Notes that the path has surely written some bytes. */
    void filled(Poly address, Poly size, State state) {
        if (recording) {
            symbols.base(address)
                    .ifPresent(base -> state.written = state.written.with(
                            new Section.Bytes(base, address.expanded(), size.expanded(), List.of())));
        }
    }

    /** The variable's name, if that means it just before the loop too. */
    Optional<Path> nameOf(Frame frame, int index) {
        Variable variable = frame.variable(index);
        if (!(pointsTo.program().region(region) instanceof Region.Loop loop)
                || loop.place().equals(loop.end())
                || variable.storage() == Variable.Storage.TEMPORARY
                || frame.code.ref().unit() != region.unit()) {
            return Optional.empty();
        }
        boolean earlier = variable.place().file() != loop.place().file() || isBefore(variable.place(), loop.place());
        boolean visible = frame.isRoot()
                || (variable.region() == Unit.NONE
                        && variable.place().file() == loop.place().file()
                        && !shapes.hasLocal(region.sibling(loop.function()), variable.name()));
        return earlier && visible
                ? Optional.of(new Path.Name(variable.name(), variable.type() == Type.ARRAY))
                : Optional.empty();
    }

    /** Whether a statement of the region's function is in the first clause of the loop, or later within the loop. */
    boolean startsLoop(int statement) {
        Place place =
                pointsTo.program().unit(region).statements().get(statement).place();
        return pointsTo.program().region(region) instanceof Region.Loop loop
                && place.file() == loop.place().file()
                && !isBefore(place, loop.place())
                && !isBefore(loop.end(), place);
    }

    private static boolean isBefore(Place one, Place other) {
        return one.line() < other.line() || (one.line() == other.line() && one.column() < other.column());
    }

    private Moment moment(State state, List<Fact> bounds) {
        return new Moment(part, statement, nest, commutative, state.facts.withAll(bounds), state.written);
    }
}
