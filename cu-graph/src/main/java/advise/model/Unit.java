package advise.model;

import java.util.List;

/**
 * The model of one compiled file.
 *
 * @param files the main source first, then the other files that are not the system's
 * @param regions the traced functions and their loops; a region comes after the one that holds it
 * @param targets the functions that an indirect call can be recognized to reach
 * @param untraced the functions defined here that were compiled without tracing
 */
public record Unit(
        Compilation compilation,
        List<SourceFile> files,
        List<Variable> variables,
        List<Region> regions,
        List<Statement> statements,
        List<Site> sites,
        List<Call> calls,
        List<Callee> targets,
        List<Counter> counters,
        List<Untraced> untraced,
        Linkage linkage,
        Annotations annotations) {

    /** The value of an index that refers to nothing. */
    public static final int NONE = -1;

    /** A function compiled without tracing, and why. */
    public record Untraced(String name, Place place, String reason) {}

    public Unit withSites(List<Site> others) {
        return new Unit(
                compilation,
                files,
                variables,
                regions,
                statements,
                others,
                calls,
                targets,
                counters,
                untraced,
                linkage,
                annotations);
    }

    public Unit withAnnotations(Annotations others) {
        return new Unit(
                compilation,
                files,
                variables,
                regions,
                statements,
                sites,
                calls,
                targets,
                counters,
                untraced,
                linkage,
                others);
    }

    /** The innermost region that holds a site. */
    public int regionOfSite(int site) {
        return statements.get(sites.get(site).statement()).region();
    }

    /** The innermost region that holds a call. */
    public int regionOfCall(int call) {
        return statements.get(calls.get(call).statement()).region();
    }

    /** The function that is, or holds, the region. */
    public Region.Function functionOf(int region) {
        Region found = regions.get(region);
        return (Region.Function) (found instanceof Region.Loop loop ? regions.get(loop.function()) : found);
    }

    /** Whether {@code inner} is {@code outer} or lies within it in the source. {@link #NONE} lies in nothing. */
    public boolean encloses(int outer, int inner) {
        int region = inner;
        while (region > outer && regions.get(region) instanceof Region.Loop loop) {
            region = loop.parent();
        }
        return region == outer;
    }
}
