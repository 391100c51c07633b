package advise.c.lower;

import static advise.model.Unit.NONE;
import static java.util.Objects.requireNonNull;

import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import advise.library.Library;
import advise.library.LibraryFunction;
import advise.model.Annotations;
import advise.model.Callee;
import advise.model.Compilation;
import advise.model.Expr;
import advise.model.Linkage;
import advise.model.Place;
import advise.model.Site;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One attempt at lowering a file: its tables, and what each of its functions is to a caller. */
final class FileScope {
    final Lowering input;
    final Tables tables = new Tables();
    final Variables variables;
    final AnnotationTables annotations;
    final Linking linking;

    private final Map<Symbol.Function, String> reasons;
    private final Map<Symbol.Function, Integer> regions = new HashMap<>();
    private final Set<Symbol.Function> fromSystem;
    private final Map<Symbol.Function, String> failures = new HashMap<>();
    private final List<Lowered.Routine> routines = new ArrayList<>();

    FileScope(Lowering input, Map<Symbol.Function, String> reasons, Set<Symbol.Variable> forced) {
        this.input = input;
        annotations = new AnnotationTables(input);
        this.reasons = Map.copyOf(reasons);
        fromSystem = new HashSet<>(input.syntax.systemFunctions());
        Set<String> untracedWords = untracedWords(input.syntax, reasons);
        variables = new Variables(tables, input.sources, input.uses, forced, untracedWords);
        linking = new Linking(this, untracedWords);
    }

    /** Lowers the functions, and returns those that turned out untraceable; the tables are of no use if any did. */
    Map<Symbol.Function, String> lowerFunctions() {
        List<FunctionDefinition> traced = input.syntax.functions().stream()
                .filter(function -> !reasons.containsKey(function.symbol()))
                .toList();
        // The functions are the first regions. A real definition takes the name from an extern inline one before it.
        traced.forEach(function -> regions.put(function.symbol(), tables.reserveRegion()));
        for (int region = 0; region < traced.size(); region++) {
            FunctionDefinition function = traced.get(region);
            try {
                routines.add(new Body(this, function, region).lower());
            } catch (Untraceable e) {
                failures.put(function.symbol(), Objects.toString(e.getMessage()));
            }
        }
        return failures;
    }

    Lowered lowered(Compilation compilation) {
        List<Probe.Birth> globals = input.syntax.variables().stream()
                .filter(variable -> variable.isDefined() && !variable.isRegister() && isWorthNaming(variable))
                .map(variable -> new Probe.Birth(variable, variables.indexOf(variable, variable.token()), NONE))
                .toList();
        List<Unit.Untraced> untraced = untraced();
        Annotations found = annotations.finish();
        List<Symbol.Function> targets = input.uses.kept().stream()
                .filter(Symbol.Function.class::isInstance)
                .map(Symbol.Function.class::cast)
                .filter(this::isTarget)
                .toList();
        Linkage linkage = linking.linkage();
        Unit unit = tables.unit(
                compilation,
                input.sources.files(),
                targets.stream().map(this::target).toList(),
                untraced,
                linkage);
        List<Site> sites = RepeatedReads.of(unit, routines, input.syntax.tokens());
        return new Lowered(
                unit.withSites(sites).withAnnotations(found),
                List.copyOf(routines),
                globals,
                targets,
                List.copyOf(tables.outerCalls),
                annotations.unwanted());
    }

    /** Whether a static variable can be written, and naming it adds nothing to the object file. */
    boolean isWorthNaming(Symbol.Variable variable) {
        return input.uses.kept().contains(variable)
                && variable.type().isComplete()
                && !Naming.of(variable).inert();
    }

    /** Whether the link may put another definition in its place. */
    boolean isWeak(Symbol.Function function) {
        return function.hasAttribute("weak")
                || (regions.containsKey(function) && InlineOnly.of(function, input.uses) == InlineOnly.WEAK);
    }

    Expr addressOf(Symbol.Function function) {
        return new Expr.FunctionAddress(
                row(function).isPresent() ? new Callee(Callee.Kind.LIBRARY, function.name(), NONE) : callee(function));
    }

    /** What a call by this name reaches, if not a row of the library table. */
    Callee callee(Symbol.Function function) {
        Integer region = regions.get(function);
        String name = Tokens.readable(function.name());
        if (region != null && !isWeak(function)) {
            return new Callee(Callee.Kind.TRACED, name, region);
        }
        boolean opaque =
                (region == null && function.isDefined() && !(function.isInlineOnly() && !fromSystem.contains(function)))
                        || Builtins.isBuiltin(function.name());
        return new Callee(opaque ? Callee.Kind.OPAQUE : Callee.Kind.EXTERNAL, name, NONE);
    }

    /**
     * The row for a function that is the C library's. One that only a header of the user's declares, with a prototype,
     * is the project's own, whatever its name.
     */
    Optional<LibraryFunction> row(Symbol.Function function) {
        boolean definedHere = regions.containsKey(function)
                || function.alias().isPresent()
                || (function.isDefined() && !fromSystem.contains(function));
        boolean ownHeader =
                !function.isSystem() && function.type().prototyped() && !input.sources.isInMainFile(function.token());
        return definedHere || ownHeader ? Optional.empty() : Library.find(function.name());
    }

    /** Whether a pointer may lead to it, and the end of the file can take its address at no risk to the link. */
    private boolean isTarget(Symbol.Function function) {
        boolean addressed = input.uses.isAddressed(function);
        if (function.hasAttribute("overloadable") || isWeak(function)) {
            return false;
        } else if (regions.containsKey(function)) {
            return addressed || (function.linkage() == Symbol.Linkage.EXTERNAL && !function.isInlineOnly());
        }
        return addressed
                && function.isSystem()
                && !Builtins.isBuiltin(function.name())
                && row(function).filter(Rows::isPure).isPresent();
    }

    private Callee target(Symbol.Function function) {
        return regions.containsKey(function)
                ? callee(function)
                : new Callee(Callee.Kind.LIBRARY, function.name(), NONE);
    }

    private List<Unit.Untraced> untraced() {
        Map<Integer, Unit.Untraced> byToken = new TreeMap<>();
        Map<Symbol.Function, String> all = new HashMap<>(reasons);
        for (TranslationUnit.Unparsed unparsed : input.syntax.unparsed()) {
            unparsed.function().ifPresent(function -> all.put(function, unparsed.reason()));
            if (unparsed.function().isEmpty()
                    && !input.syntax.tokens().get(unparsed.first()).system()) {
                Place place = input.sources.place(unparsed.first());
                byToken.put(unparsed.first(), new Unit.Untraced("a declaration", place, unparsed.reason()));
            }
        }
        all.keySet().stream()
                .sorted(Comparator.comparingInt(Symbol::token))
                .forEach(function -> byToken.put(
                        function.token(),
                        new Unit.Untraced(
                                Tokens.readable(function.name()),
                                input.sources.place(function.token()),
                                requireNonNull(all.get(function)))));
        return List.copyOf(byToken.values());
    }

    private static Set<String> untracedWords(TranslationUnit syntax, Map<Symbol.Function, String> reasons) {
        return Stream.<Node>concat(
                        syntax.unparsed().stream(),
                        syntax.functions().stream().filter(function -> reasons.containsKey(function.symbol())))
                .flatMap(node -> syntax.tokens().all().subList(node.first(), node.last() + 1).stream())
                .map(Token::text)
                .collect(Collectors.toSet());
    }
}
