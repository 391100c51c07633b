package advise.profile;

import advise.model.Region;
import advise.model.Unit;

/** Finds the part of a region that holds a site, call or loop which lies somewhere within it. */
final class Parts {
    /** For an access in a signal handler, which nothing in the region led to. */
    static final Part UNKNOWN = new Part(Part.Kind.CALL, Unit.NONE);

    private Parts() {}

    static Part ofSite(Program program, Ref region, Ref site) {
        int statement = program.site(site).statement();
        return lift(program, region, site, statement, new Part(Part.Kind.STATEMENT, statement));
    }

    static Part ofCall(Program program, Ref region, Ref call) {
        return lift(program, region, call, program.call(call).statement(), new Part(Part.Kind.CALL, call.index()));
    }

    private static Part lift(Program program, Ref region, Ref thing, int statement, Part itself) {
        if (thing.unit() != region.unit()) {
            return UNKNOWN;
        }
        Unit unit = program.unit(region);
        Part part = itself;
        for (int holder = unit.statements().get(statement).region(); holder != region.index(); ) {
            if (holder == Unit.NONE || !(unit.regions().get(holder) instanceof Region.Loop loop)) {
                return UNKNOWN;
            }
            part = new Part(Part.Kind.LOOP, holder);
            holder = loop.parent();
        }
        return part;
    }
}
