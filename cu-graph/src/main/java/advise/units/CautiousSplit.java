package advise.units;

import advise.flow.LoopGraph;
import advise.flow.Step;
import advise.model.Place;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import advise.model.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds the computational units of a region by Algorithm 1 of Atre et al. (2018). Data is global to a region unless
 * the region declares it. A unit ends before a statement that reads global data which the unit has written.
 */
public final class CautiousSplit {
    private record Touch(String name, Place place, boolean writes) {}

    private final RegionGraph graph;
    private final Unit unit;
    private final Map<Integer, List<Site>> sitesByStatement;
    private final Set<Integer> control = new HashSet<>();
    private final Set<Integer> indices = new HashSet<>();
    private final List<ComputationalUnit> units = new ArrayList<>();

    private CautiousSplit(RegionGraph graph) {
        this.graph = graph;
        unit = graph.unit();
        sitesByStatement = unit.sites().stream().collect(Collectors.groupingBy(Site::statement));
        graph.loop().ifPresent(this::findControl);
    }

    public static List<ComputationalUnit> of(RegionGraph graph) {
        var split = new CautiousSplit(graph);
        List<Piece> statement = new ArrayList<>();
        for (Piece piece : graph.pieces().subList(1, graph.pieces().size())) {
            if (!statement.isEmpty()
                    && (piece.kind() == Piece.Kind.LOOP || statement.get(0).statement() != piece.statement())) {
                split.add(statement);
                statement = new ArrayList<>();
            }
            statement.add(piece);
        }
        if (!statement.isEmpty()) {
            split.add(statement);
        }
        return split.units;
    }

    /** The third clause of a {@code for} runs last and stands before the body. What only it assigns is local. */
    private void findControl(LoopGraph loop) {
        Comparator<Place> order = Comparator.comparingInt(Place::line).thenComparingInt(Place::column);
        List<Piece> pieces = graph.pieces();
        Piece last = pieces.get(pieces.size() - 1);
        boolean steps = loop.loop().form() == Region.Form.FOR
                && last.kind() == Piece.Kind.STEP
                && pieces.stream().anyMatch(piece -> order.compare(piece.start(), last.end()) > 0);
        Set<Integer> assignedInBody = new HashSet<>();
        for (Piece piece : pieces) {
            if (loop.loop().tests().contains(piece.block()) || (steps && piece.statement() == last.statement())) {
                control.add(piece.id());
                indices.addAll(piece.writes());
            } else {
                assignedInBody.addAll(piece.writes());
            }
        }
        indices.removeAll(assignedInBody);
        if (loop.loop().form() != Region.Form.FOR) {
            indices.clear();
        }
    }

    private void add(List<Piece> statement) {
        ComputationalUnit.Kind kind = kindOf(statement);
        List<Touch> touches = touches(statement);
        ComputationalUnit last = units.isEmpty() ? null : units.get(units.size() - 1);
        boolean cautious = last != null
                && kind == ComputationalUnit.Kind.CODE
                && last.kind() == kind
                && touches.stream().noneMatch(touch -> !touch.writes() && writes(units.get(units.size() - 1), touch));
        if (!cautious) {
            units.add(new ComputationalUnit(kind, new ArrayList<>(), new TreeMap<>(), new TreeMap<>()));
        }
        ComputationalUnit current = units.get(units.size() - 1);
        current.pieces().addAll(statement);
        touches.forEach(touch -> (touch.writes() ? current.writes() : current.reads())
                .computeIfAbsent(touch.name(), name -> new ArrayList<>())
                .add(touch.place()));
    }

    private static boolean writes(ComputationalUnit unit, Touch touch) {
        return unit.writes().containsKey(touch.name());
    }

    private ComputationalUnit.Kind kindOf(List<Piece> statement) {
        if (statement.get(0).kind() == Piece.Kind.LOOP) {
            return ComputationalUnit.Kind.LOOP;
        }
        if (statement.stream().anyMatch(piece -> piece.kind() == Piece.Kind.CALL)) {
            return ComputationalUnit.Kind.CALL;
        }
        return control.contains(statement.get(0).id()) ? ComputationalUnit.Kind.CONTROL : ComputationalUnit.Kind.CODE;
    }

    private List<Touch> touches(List<Piece> statement) {
        List<Touch> touches = new ArrayList<>();
        for (Piece piece : statement) {
            piece.reads().forEach(variable -> touch(variable, piece.start(), false, touches));
            piece.writes().forEach(variable -> touch(variable, piece.start(), true, touches));
        }
        Piece first = statement.get(0);
        Stream<Integer> statements = first.kind() == Piece.Kind.LOOP
                ? graph.function()
                        .loop(first.index())
                        .steps()
                        .map(Step::statement)
                        .distinct()
                : Stream.of(first.statement());
        statements
                .flatMap(index -> sitesByStatement.getOrDefault(index, List.of()).stream())
                .filter(site ->
                        site.shape() == Site.Shape.INDIRECT || site.root() == Unit.NONE || isGlobal(site.root()))
                .forEach(site -> touches.add(new Touch(nameOf(site), site.place(), site.kind() != Site.Kind.READ)));
        return touches;
    }

    /** Sites have no subscripts, so the memory behind {@code p} needs a name that the pointer has not. */
    private String nameOf(Site site) {
        boolean bare = site.shape() == Site.Shape.INDIRECT
                && site.root() != Unit.NONE
                && unit.variables().get(site.root()).name().equals(site.name());
        return bare ? site.name() + "[]" : site.name();
    }

    private void touch(int variable, Place place, boolean writes, List<Touch> touches) {
        if (isGlobal(variable)) {
            touches.add(new Touch(unit.variables().get(variable).name(), place, writes));
        }
    }

    private boolean isGlobal(int index) {
        Variable variable = unit.variables().get(index);
        return switch (variable.storage()) {
            case TEMPORARY -> false;
            case LOCAL ->
                !indices.contains(index) && !unit.encloses(graph.region().index(), variable.region());
            case PARAMETER -> !indices.contains(index);
            case STATIC, EXTERNAL, THREAD_LOCAL -> true;
        };
    }
}
