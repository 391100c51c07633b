package advise.cli;

import advise.analysis.MemoryEdge;
import advise.analysis.StaticProgram;
import advise.analysis.pointers.StoreSet;
import advise.model.Region;
import advise.model.Unit;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Profile;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.List;

/** Holds the dependences that runs saw in loops against the static graphs of those loops. */
record StaticGraphs(int observed, List<String> missing) {
    static StaticGraphs of(Profile profile) {
        var statics = new StaticProgram(
                profile.program(), function -> profile.of(function).tally().instances() > 0);
        List<String> missing = new ArrayList<>();
        int observed = 0;
        for (Ref region : profile.regions().keySet()) {
            if (profile.program().region(region) instanceof Region.Loop loop) {
                Unit unit = profile.program().unit(region);
                for (Dependence seen : profile.of(region).dependences()) {
                    observed++;
                    StoreSet objects = statics.pointsTo().objectsOf(seen.data());
                    if (statics.edges(region, seen.carried()).stream()
                            .noneMatch(edge -> matches(unit, edge, seen) && objects.meets(edge.objects()))) {
                        missing.add("%s:%d: %s %s from line %d to line %d, distance %d"
                                .formatted(
                                        unit.compilation().source(),
                                        loop.place().line(),
                                        seen.kind(),
                                        profile.program().site(seen.to()).name(),
                                        profile.program()
                                                .site(seen.from())
                                                .place()
                                                .line(),
                                        profile.program()
                                                .site(seen.to())
                                                .place()
                                                .line(),
                                        seen.distance()));
                    }
                }
            }
        }
        return new StaticGraphs(observed, missing);
    }

    private static boolean matches(Unit unit, MemoryEdge edge, Dependence seen) {
        return edge.kind() == seen.kind()
                && isAlike(unit, edge.fromPart(), seen.fromPart())
                && isAlike(unit, edge.toPart(), seen.toPart());
    }

    /** A run gives a callback from the library a call of its own, where the graph has the statement. */
    private static boolean isAlike(Unit unit, Part expected, Part seen) {
        return expected.equals(seen)
                || (seen.kind() == Part.Kind.CALL
                        && (seen.index() == Unit.NONE
                                || expected.equals(new Part(
                                        Part.Kind.STATEMENT,
                                        unit.calls().get(seen.index()).statement()))));
    }
}
