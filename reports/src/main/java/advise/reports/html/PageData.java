package advise.reports.html;

import advise.findings.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the page's script is given. model.d.ts has the same shapes, by which the script is type-checked. */
interface PageData {
    record Report(
            String title,
            List<String> runs,
            List<String> warnings,
            Plan plan,
            List<Slice> tree,
            List<SourceFile> files,
            List<Entry> entries) {}

    record Plan(String headline, int threads, List<Change> changes, List<Point> scaling) {}

    record Change(String id, String kind, double share, double speedup) {}

    record Point(int threads, double speedup) {}

    record Slice(String id, String label, String kind, double share, List<Slice> children) {}

    record Lines(int line, int endLine) {}

    record Place(String file, int line) {
        static Place of(Location location) {
            return new Place(location.file(), location.line());
        }
    }

    record SourceFile(String name, List<String> lines, List<Lines> functions, List<Heat> heat) {}

    record Heat(int line, long runs, float share) {}

    record Entry(
            String id,
            String group,
            String kind,
            String evidence,
            String function,
            Place place,
            int endLine,
            double share,
            @Nullable Double self,
            @Nullable Double speedup,
            Detail detail) {}

    record Detail(
            String verdict,
            String summary,
            List<String> steps,
            List<Sentence> remarks,
            List<Stage> stages,
            List<Obstacle> blockers,
            List<Role> roles,
            List<Link> links,
            List<Mark> marks,
            List<Arrow> arrows,
            @Nullable Graph graph) {}

    record Sentence(String kind, String text) {}

    record Stage(double share, boolean replicable, String text, List<Lines> code) {}

    record Obstacle(String message, List<End> ends) {}

    record End(String label, Place place, List<Call> calls) {}

    record Call(String callee, Place place) {}

    record Role(String role, String names) {}

    record Link(String heading, String id, String text) {}

    record Mark(Place place, String kind, String text) {}

    record Arrow(int from, int to, String kind, String text) {}

    record Graph(double width, double height, String note, List<Node> nodes, List<Edge> edges) {}

    record Box(double x, double y, double width, double height) {}

    record Node(Box box, String kind, double share, int line, List<String> text, String title) {}

    record Edge(int from, int to, List<List<Long>> points, String kind, boolean carried, String title) {}
}
