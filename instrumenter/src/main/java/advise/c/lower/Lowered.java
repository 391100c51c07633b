package advise.c.lower;

import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.model.Unit;
import java.util.List;
import java.util.NavigableSet;

/**
 * The model of a file, and what the rewriter needs to make the file report by that model.
 *
 * @param globals the variables at file scope that the unit names for the runtime
 * @param targets the functions behind the unit's targets
 * @param outerCalls for each call, the call in whose arguments it stands
 * @param annotationTokens those that the compiler must not see
 */
public record Lowered(
        Unit unit,
        List<Routine> functions,
        List<Probe.Birth> globals,
        List<Symbol.Function> targets,
        List<Integer> outerCalls,
        List<TokenRange> annotationTokens) {

    /**
     * A traced function.
     *
     * @param counter counts its calls
     * @param parameters those in memory
     * @param temporaries a token of each unnamed object that must outlive the expression around it
     */
    public record Routine(
            FunctionDefinition definition,
            InlineOnly inlineOnly,
            int region,
            int counter,
            List<Probe.Birth> parameters,
            List<Probe> probes,
            NavigableSet<Integer> temporaries) {}
}
