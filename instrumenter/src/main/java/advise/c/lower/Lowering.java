package advise.c.lower;

import advise.c.annotation.Contracts;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Symbol;
import advise.c.syntax.TranslationUnit;
import advise.flow.AmbiguousScalars;
import advise.model.Compilation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lowers one file. A call's entry in the model depends on whether its callee is traced, and a variable's on what the
 * flow analysis makes of the result, so the file is lowered anew whenever either turns out otherwise than assumed.
 */
public final class Lowering {
    final TranslationUnit syntax;
    final Sources sources;
    final OpenMp openMp;
    final Uses uses;
    final Contracts contracts;

    private final Compilation compilation;

    public Lowering(TranslationUnit syntax, Compilation compilation) {
        this.syntax = syntax;
        this.compilation = compilation;
        sources = new Sources(syntax, compilation);
        openMp = OpenMp.of(syntax.tokens(), compilation);
        uses = new Uses(syntax, openMp);
        contracts = new Contracts(syntax);
    }

    /** Lowers all functions that can be traced, but for those that have a reason to stay as they are. */
    public Lowered lower(Map<Symbol.Function, String> excluded) {
        Map<Symbol.Function, String> reasons = new HashMap<>(excluded);
        Set<String> resolvers = resolvers();
        for (FunctionDefinition function : syntax.functions()) {
            obstacle(function.symbol(), resolvers).ifPresent(reason -> reasons.put(function.symbol(), reason));
        }
        FileScope file = attempt(reasons, Set.of());
        Lowered lowered = file.lowered(compilation);
        Set<Symbol.Variable> ambiguous = file.variables.symbols(AmbiguousScalars.of(lowered.unit()));
        return ambiguous.isEmpty() ? lowered : attempt(reasons, ambiguous).lowered(compilation);
    }

    private FileScope attempt(Map<Symbol.Function, String> reasons, Set<Symbol.Variable> inMemory) {
        FileScope file = new FileScope(this, reasons, inMemory);
        Map<Symbol.Function, String> failures = file.lowerFunctions();
        reasons.putAll(failures);
        return failures.isEmpty() ? file : attempt(reasons, inMemory);
    }

    private static Optional<String> obstacle(Symbol.Function function, Set<String> resolvers) {
        if (resolvers.contains('"' + function.name() + '"')) {
            return Optional.of("it resolves an ifunc, before the program is loaded");
        }
        return Stream.of("naked", "interrupt")
                .filter(function::hasAttribute)
                .findFirst()
                .map(attribute -> "it has the attribute " + attribute);
    }

    private Set<String> resolvers() {
        return syntax.tokens().attributes().stream()
                .filter(attribute -> attribute.name().equals("ifunc"))
                .map(attribute -> syntax.tokens().spelling(attribute.arguments()))
                .collect(Collectors.toSet());
    }
}
