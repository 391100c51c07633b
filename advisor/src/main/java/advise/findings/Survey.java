package advise.findings;

import java.util.List;
import java.util.Optional;

/**
 * The findings with all that it takes to show them, away from the sources and the profile.
 *
 * @param diagnoses one for each loop of the findings, in their order
 * @param directory the absolute one from which relative paths start
 * @param sources the files that hold traced functions, by name
 * @param definitions every traced function, by place
 * @param calls those between traced functions that ran and whose callee is certain, by place
 * @param tree where the time goes. Like the next two, it is empty unless the request was for graphs.
 * @param dependences as the runs recorded them, by region
 * @param scaling what the functions of the plan gain on other numbers of threads, fewest first
 */
public record Survey(
        Findings findings,
        List<Diagnosis> diagnoses,
        String directory,
        List<SourceText> sources,
        List<Definition> definitions,
        List<CallSite> calls,
        List<Slice> tree,
        List<RegionDependences> dependences,
        List<Plan> scaling) {

    /** Keeps the regions that take more than a fraction of the program's time. */
    public Survey above(double share) {
        return new Survey(
                findings.above(share),
                diagnoses.stream()
                        .filter(diagnosis -> diagnosis.loop().share().inclusive() > share)
                        .toList(),
                directory,
                sources,
                definitions,
                calls,
                tree,
                dependences.stream().filter(region -> region.share() > share).toList(),
                scaling);
    }

    public Optional<SourceText> source(String file) {
        return sources.stream().filter(source -> source.file().equals(file)).findFirst();
    }
}
