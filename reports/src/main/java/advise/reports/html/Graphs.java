package advise.reports.html;

import advise.findings.Location;
import advise.findings.Span;
import advise.findings.Survey;
import advise.findings.UnitGraph;
import advise.findings.UnitGraph.Link;
import advise.reports.wording.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes the graphs of computational units fit to be read: the heaviest units, one edge for each pair, and no edge of
 * control or order that other edges imply.
 */
final class Graphs {
    private static final int MOST_GRAPHS = 40;
    private static final int MOST_UNITS = 30;
    private static final int MOST_EDGES = 60;
    private static final int MOST_COLUMNS = 30;

    /** From the most telling down. */
    private static final List<String> STYLES = List.of("flow", "order", "control");

    private final Survey survey;

    Graphs(Survey survey) {
        this.survey = survey;
    }

    Optional<PageData.Graph> of(boolean loop, Location location) {
        return survey.findings().overlaps().graphs().stream()
                .limit(MOST_GRAPHS)
                .filter(graph -> graph.loop() == loop
                        && graph.location().equals(location)
                        && !graph.units().isEmpty())
                .findFirst()
                .map(this::draw);
    }

    private PageData.Graph draw(UnitGraph graph) {
        List<Integer> kept = IntStream.range(0, graph.units().size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        unit -> -graph.units().get(unit).share()))
                .limit(MOST_UNITS)
                .sorted()
                .toList();
        List<Layout.Edge> all = graph.edges().stream()
                .filter(link -> kept.contains(link.from()) && kept.contains(link.to()))
                .collect(Collectors.groupingBy(
                        link -> List.of(link.from(), link.to(), link.distance() > 0),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(links -> edge(links, kept))
                .toList();
        List<Layout.Edge> edges = all.stream()
                .filter(edge -> edge.carried() || edge.style().equals("flow") || !isImplied(edge, all))
                .sorted(Comparator.comparingInt((Layout.Edge edge) -> STYLES.indexOf(edge.style()))
                        .thenComparingInt(edge -> Math.abs(edge.from() - edge.to())))
                .toList();
        int units = graph.units().size() - kept.size();
        int dropped = Math.max(0, edges.size() - MOST_EDGES);
        return Layout.of(
                kept.stream()
                        .map(unit -> node(graph.units().get(unit), graph.location()))
                        .toList(),
                edges.subList(0, edges.size() - dropped),
                units + dropped == 0
                        ? ""
                        : "Left out: %s and %s; --format dot has all."
                                .formatted(Words.count(units, "light unit"), Words.count(dropped, "edge")));
    }

    private static Layout.Edge edge(List<Link> links, List<Integer> kept) {
        Link first = links.get(0);
        return new Layout.Edge(
                kept.indexOf(first.from()),
                kept.indexOf(first.to()),
                links.stream()
                        .map(Graphs::style)
                        .min(Comparator.comparingInt(STYLES::indexOf))
                        .orElseThrow(),
                first.distance() > 0,
                links.stream()
                        .map(link -> (link.kind() + " " + Words.names(link.data())).strip()
                                + (link.distance() > 0 ? ", distance " + link.distance() : ""))
                        .collect(Collectors.joining("; ")));
    }

    private static String style(Link link) {
        return link.kind().equals("RAW") ? "flow" : link.kind().equals("control") ? "control" : "order";
    }

    /** Edges within an iteration go forwards, so one pass over the units finds all that another path reaches. */
    private static boolean isImplied(Layout.Edge edge, List<Layout.Edge> all) {
        Set<Integer> reached = new HashSet<>(Set.of(edge.from()));
        all.stream()
                .filter(other -> !other.carried() && !other.equals(edge) && other.from() < other.to())
                .sorted(Comparator.comparingInt(Layout.Edge::from))
                .forEachOrdered(other -> {
                    if (reached.contains(other.from())) {
                        reached.add(other.to());
                    }
                });
        return reached.contains(edge.to());
    }

    private Layout.Node node(UnitGraph.Node unit, Location region) {
        Location start = unit.code().start();
        String lines = Words.span(new Span(start, unit.code().endLine(), ""), region);
        String code = survey.source(start.file())
                .flatMap(source -> source.line(start.line()))
                .map(line -> Words.visible(line.strip().replaceAll("\\s+", " ")))
                .orElse("");
        return new Layout.Node(
                Words.of(unit.kind()),
                unit.share(),
                start.line(),
                List.of(
                        clip(lines + ", " + Words.percent(unit.share())),
                        clip(unit.code().call().isEmpty() ? code : unit.code().call() + "(…)")),
                "%s at %s. Reads: %s. Writes: %s."
                        .formatted(Words.of(unit.kind()), lines, names(unit.readSet()), names(unit.writeSet())));
    }

    private static String names(List<String> names) {
        return names.isEmpty() ? "nothing" : Words.names(names);
    }

    private static String clip(String text) {
        return text.codePointCount(0, text.length()) <= MOST_COLUMNS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MOST_COLUMNS - 1)) + "…";
    }
}
