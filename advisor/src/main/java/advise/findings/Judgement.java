package advise.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether a loop is parallel, and on what terms or why not.
 *
 * @param variables the roles that were settled; shared data is listed only for a parallel loop
 * @param blockers the known ones first; none for a parallel loop
 * @param advice present exactly for a parallel loop
 */
public record Judgement(
        Verdict verdict, List<VariableRole> variables, List<Blocker> blockers, Optional<Advice> advice) {
    public static final Judgement NOT_RUN = new Judgement(Verdict.NOT_RUN, List.of(), List.of(), Optional.empty());

    /** The same blockers, under the verdict that the prospect supports. */
    public Judgement given(Prospect prospect) {
        if (prospect.pipeline().isEmpty() && prospect.doacross().isEmpty()) {
            return this;
        }
        return new Judgement(
                prospect.pipeline().isPresent() ? Verdict.PIPELINE : Verdict.DOACROSS, variables, blockers, advice);
    }

    /** Adds the role of the data that might carry a dependence. */
    public Judgement speculating(Evidence evidence) {
        Stream<VariableRole> doubted = evidence.doubts().stream()
                .filter(doubt -> doubt.kind().isAboutData() && !doubt.subject().isEmpty())
                .map(Doubt::subject)
                .distinct()
                .sorted()
                .map(name -> VariableRole.of(name, Role.SPECULATIVE));
        return new Judgement(verdict, Stream.concat(variables.stream(), doubted).toList(), blockers, advice);
    }
}
