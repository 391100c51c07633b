package advise.reports.html;

import advise.findings.Blocker;
import advise.findings.CallSite;
import advise.findings.Definition;
import advise.findings.Diagnosis;
import advise.findings.Location;
import advise.findings.RegionDependences;
import advise.findings.Survey;
import advise.profile.Dependence;
import advise.reports.html.PageData.Arrow;
import advise.reports.wording.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Gathers a region's dependences into one arrow for each pair of its lines. An end in a callee is drawn at the call. */
final class Arrows {
    /** The gutter has room for few more. */
    private static final int MOST_ARROWS = 60;

    /** From the most important down. */
    private enum Kind {
        BLOCKING,
        CARRIED,
        WITHIN
    }

    private record Key(Kind kind, int from, int to) {}

    private final Map<Location, List<RegionDependences>> byPlace;

    Arrows(Survey survey) {
        byPlace = survey.dependences().stream().collect(Collectors.groupingBy(RegionDependences::location));
    }

    List<Arrow> of(Diagnosis diagnosis) {
        Location loop = diagnosis.loop().location();
        Map<Key, Set<String>> arrows = new HashMap<>();
        Set<String> blocking = new HashSet<>();
        for (Diagnosis.Trail trail : diagnosis.trails()) {
            Blocker blocker = trail.blocker();
            if (blocker.kind().isDependence()) {
                String name = blocker.kind() + " " + blocker.subject();
                blocking.add(name);
                add(
                        arrows,
                        Kind.BLOCKING,
                        inLoop(blocker.from(), trail.fromCalls()),
                        inLoop(blocker.to(), trail.toCalls()),
                        name);
            }
        }
        addRecorded(arrows, loop, blocking);
        return within(arrows, loop.line(), diagnosis.loop().endLine());
    }

    List<Arrow> of(Definition function) {
        Map<Key, Set<String>> arrows = new HashMap<>();
        addRecorded(arrows, function.location(), Set.of());
        return within(arrows, function.location().line(), function.endLine());
    }

    private static Location inLoop(Location access, List<CallSite> calls) {
        return calls.isEmpty() ? access : calls.get(0).location();
    }

    /** Within an iteration, only the flow of values from one line to another tells anything. */
    private void addRecorded(Map<Key, Set<String>> arrows, Location region, Set<String> blocking) {
        byPlace.getOrDefault(region, List.of()).stream()
                .flatMap(found -> found.items().stream())
                .forEach(item -> {
                    Location from = item.from().inRegion();
                    Location to = item.to().inRegion();
                    String name = item.kind() + " " + item.data();
                    if (!from.file().equals(region.file()) || !to.file().equals(region.file())) {
                        return;
                    }
                    if (item.distance() > 0) {
                        add(arrows, blocking.contains(name) ? Kind.BLOCKING : Kind.CARRIED, from, to, name);
                    } else if (item.kind() == Dependence.Kind.RAW && from.line() != to.line()) {
                        add(arrows, Kind.WITHIN, from, to, name);
                    }
                });
    }

    private static void add(Map<Key, Set<String>> arrows, Kind kind, Location from, Location to, String name) {
        arrows.computeIfAbsent(new Key(kind, from.line(), to.line()), key -> new TreeSet<>())
                .add(name);
    }

    /** Short arrows come first, and so take the inner lanes. */
    private static List<Arrow> within(Map<Key, Set<String>> arrows, int first, int last) {
        return arrows.entrySet().stream()
                .filter(arrow -> !isOutranked(arrow.getKey(), arrows.keySet()))
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Key::kind)
                        .thenComparingInt(key -> Math.abs(key.from() - key.to()))
                        .thenComparingInt(Key::from)
                        .thenComparingInt(Key::to)))
                .map(arrow -> arrow(arrow.getKey(), arrow.getValue()))
                .filter(arrow ->
                        Math.min(arrow.from(), arrow.to()) >= first && Math.max(arrow.from(), arrow.to()) <= last)
                .limit(MOST_ARROWS)
                .toList();
    }

    private static boolean isOutranked(Key key, Set<Key> all) {
        return key.kind() == Kind.CARRIED && all.contains(new Key(Kind.BLOCKING, key.from(), key.to()));
    }

    private static Arrow arrow(Key key, Set<String> names) {
        return new Arrow(
                key.from(),
                key.to(),
                Words.of(key.kind()),
                "Line %d to line %d%s: %s"
                        .formatted(
                                key.from(),
                                key.to(),
                                key.kind() == Kind.WITHIN ? "" : " of a later iteration",
                                Words.names(List.copyOf(names))));
    }
}
