package advise.advisor.survey;

import advise.findings.Location;
import advise.findings.RegionDependences;
import advise.findings.RegionDependences.End;
import advise.findings.RegionDependences.Item;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Ref;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Puts the recorded dependences into the terms of the source, in an order that depends on the source alone. */
public record RawDependences(Atlas atlas, Trails trails) {
    private static final Comparator<End> END_ORDER =
            Comparator.comparing(End::inRegion).thenComparing(End::access);
    /** Two items that it takes as equal differ at most in their distance. */
    private static final Comparator<Item> ORDER = Comparator.comparing(Item::from, END_ORDER)
            .thenComparing(Item::to, END_ORDER)
            .thenComparing(Item::kind)
            .thenComparing(item -> item.distance() > 0)
            .thenComparing(Item::data);

    public List<RegionDependences> byRegion() {
        return atlas
                .regionsThatRan()
                .filter(region -> !atlas.profile().of(region).dependences().isEmpty())
                .collect(Collectors.groupingBy(atlas::locate, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(copies -> of(copies.getKey(), copies.getValue()))
                .toList();
    }

    private RegionDependences of(Location location, List<Ref> copies) {
        var items = new TreeMap<Item, Item>(ORDER);
        double work = 0;
        for (Ref region : copies) {
            work += (double) atlas.profile().of(region).tally().work();
            for (Dependence dependence : atlas.profile().of(region).dependences()) {
                Item item = item(region, dependence);
                items.merge(item, item, (one, other) -> one.distance() <= other.distance() ? one : other);
            }
        }
        Ref first = copies.get(0);
        return new RegionDependences(
                atlas.isLoop(first), location, atlas.function(first), atlas.share(work), List.copyOf(items.values()));
    }

    private Item item(Ref region, Dependence dependence) {
        return new Item(
                dependence.kind(),
                atlas.profile().program().site(dependence.to()).name(),
                end(region, dependence.fromPart(), dependence.from()),
                end(region, dependence.toPart(), dependence.to()),
                dependence.distance());
    }

    private End end(Ref region, Part part, Ref site) {
        Optional<Ref> call = part.kind() == Part.Kind.CALL && part.index() >= 0
                ? Optional.of(region.sibling(part.index()))
                : trails.toSite(region, part, site).stream().findFirst().map(entry -> entry.call());
        return new End(atlas.locate(site, atlas.profile().program().site(site).place()), call.map(atlas::locateCall));
    }
}
