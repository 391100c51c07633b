package advise.reports.text;

import advise.findings.Findings;
import advise.findings.Location;
import advise.findings.UnitGraph;
import advise.reports.wording.Words;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The graphs of computational units for Graphviz, one box for each region. */
public final class DotReport {
    private DotReport() {}

    public static String render(Findings findings) {
        var page = new Page(false);
        page.line("digraph units {");
        page.line("  node [shape=box, fontname=\"Helvetica\"];");
        page.line("  edge [fontname=\"Helvetica\", fontsize=10];");
        List<UnitGraph> graphs = findings.overlaps().graphs();
        IntStream.range(0, graphs.size()).forEach(number -> region(graphs.get(number), number, page));
        page.line("}");
        return page.toString();
    }

    private static void region(UnitGraph graph, int number, Page page) {
        page.line("  subgraph cluster_" + number + " {");
        page.line("    label=%s;"
                .formatted(label(Stream.of("%s%s, %s, %s of the time"
                        .formatted(
                                graph.loop() ? "loop in " : "",
                                graph.function(),
                                Words.place(graph.location()),
                                Words.percent(graph.share()))))));
        for (int i = 0; i < graph.units().size(); i++) {
            UnitGraph.Node unit = graph.units().get(i);
            page.line("    u%s_%s [label=%s];".formatted(number, i, label(describe(unit, graph.location()))));
        }
        for (UnitGraph.Link link : graph.edges()) {
            page.line("    u%s_%s -> u%s_%s [label=%s, %s];"
                    .formatted(number, link.from(), number, link.to(), label(describe(link)), style(link)));
        }
        page.line("  }");
    }

    private static Stream<String> describe(UnitGraph.Node unit, Location region) {
        return Stream.of(
                "%s: %s, %s"
                        .formatted(Words.of(unit.kind()), Words.span(unit.code(), region), Words.percent(unit.share())),
                unit.readSet().isEmpty() ? "" : "reads " + Words.names(unit.readSet()),
                unit.writeSet().isEmpty() ? "" : "writes " + Words.names(unit.writeSet()));
    }

    private static Stream<String> describe(UnitGraph.Link link) {
        return Stream.of(
                link.data().isEmpty() ? "" : link.kind() + " " + Words.names(link.data()),
                link.distance() > 0 ? "distance " + link.distance() : "");
    }

    private static String style(UnitGraph.Link link) {
        String line = switch (link.kind()) {
            case "RAW" -> "solid";
            case "control" -> "dotted";
            default -> "dashed";
        };
        return "style=" + line + (link.distance() > 0 ? ", color=red, constraint=false" : "");
    }

    /** Graphviz reads backslashes and HTML entities in a label. */
    private static String label(Stream<String> lines) {
        return lines.filter(line -> !line.isEmpty())
                .map(Words::visible)
                .map(line -> line.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;"))
                .collect(Collectors.joining("\\n", "\"", "\""));
    }
}
