package advise.c.lower;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import advise.c.parse.MacroOrigins;
import advise.c.parse.MacroOrigins.Expansion;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import advise.model.Expr;
import advise.model.SourceFile;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which constants another build may change, and by which macro. */
final class MacroConstants {
    private static final Pattern MENTION = Pattern.compile("\\b(defined?|ifn?def|undef)[\\s(]+(\\w+)");
    private static final Pattern VARIABLE_SIZE = Pattern.compile("\\bsizeof [ (*]*(\\w+)");

    private final TranslationUnit syntax;
    private final List<SourceFile> files;
    private final Map<String, Boolean> formulas = new HashMap<>();
    private final Tokens tokens;
    private final MacroOrigins origins;

    /** The tokens that name a variable or a function. */
    private @Nullable BitSet entities;

    private @Nullable Set<String> variables;

    /** For each macro, the directives and {@code defined}s that name it. */
    private @Nullable Map<String, List<String>> mentions;

    MacroConstants(TranslationUnit syntax, List<SourceFile> files, MacroOrigins origins) {
        this.files = files;
        this.syntax = syntax;
        this.origins = origins;
        tokens = syntax.tokens();
    }

    /** The macro that a constant is, or a {@linkplain Expr.Constant#piece piece} if no test of a macro can pin it. */
    Optional<Expr.Constant> of(TokenRange constant) {
        if (tokens.get(constant.first()).system() || tokens.get(constant.last()).system()) {
            return Optional.empty();
        }
        boolean single = constant.first() == constant.last();
        Optional<List<Expansion>> around = origins.of(constant.first());
        if (around.isEmpty()) {
            return single ? Optional.of(piece(constant.first())) : Optional.empty();
        }
        for (Expansion expansion : around.get()) {
            if (!expansion.isNamed()) {
                return Optional.of(piece(constant.first()));
            } else if (measuresVariable(expansion.range())
                    || (!isBare(constant, expansion.range()) && isFormula(expansion))) {
                continue;
            }
            if (isWhole(constant, expansion.range())) {
                return Optional.of(Expr.Constant.macro(Tokens.readable(expansion.macro())));
            } else if (isLooseConstant(expansion.range())) {
                int position = constant.first() - expansion.range().first();
                return single
                        ? Optional.of(Expr.Constant.piece(Tokens.readable(expansion.macro()), position))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** For a value that follows from macros in a way that is not kept. */
    Expr.Constant piece(int token) {
        return Expr.Constant.piece("", tokens.get(token).start());
    }

    /** Whether a macro means the same at two tokens. */
    boolean isSameAt(String macro, int one, int other) {
        return tokens.definitions()
                .at(macro, tokens.get(one).start())
                .equals(tokens.definitions().at(macro, tokens.get(other).start()));
    }

    private boolean isBare(TokenRange constant, TokenRange expansion) {
        return constant.equals(expansion)
                && !tokens.get(constant.first()).text().equals("(");
    }

    /**
     * As in {@code #define ROW (N + 2)}, where no option can replace that definition. Such a macro is code, so that
     * proofs may use how it follows from the others, whatever their values.
     */
    private boolean isFormula(Expansion outer) {
        return formulas.computeIfAbsent(
                outer.macro(),
                macro -> IntStream.rangeClosed(
                                        outer.range().first(), outer.range().last())
                                .mapToObj(token -> origins.of(token).orElse(List.of()))
                                .flatMap(around -> around.stream().skip(around.indexOf(outer) + 1L))
                                .anyMatch(inner -> !isWhole(inner.range(), outer.range()))
                        && isFixed(macro));
    }

    /** Whether the user's files define it once, and never ask whether it is defined. */
    private boolean isFixed(String macro) {
        return List.of("define").equals(mentions(macro));
    }

    boolean isEverUndefined(String macro) {
        return mentions(macro).contains("undef");
    }

    private List<String> mentions(String macro) {
        if (mentions == null) {
            mentions = files.stream()
                    .flatMap(file -> Stream.ofNullable(file.text()))
                    .flatMap(text -> MENTION.matcher(text).results())
                    .collect(groupingBy(found -> found.group(2), mapping(found -> found.group(1), toList())));
        }
        return mentions.getOrDefault(macro, List.of());
    }

    /** As in {@code (sizeof table / sizeof *table)}, which means nothing where a test of it would stand. */
    private boolean measuresVariable(TokenRange expansion) {
        return expansion.first() < expansion.last()
                && VARIABLE_SIZE
                        .matcher(tokens.spelling(expansion))
                        .results()
                        .anyMatch(size -> variables().contains(size.group(1)));
    }

    private Set<String> variables() {
        if (variables == null) {
            variables = Stream.concat(
                            syntax.variables().stream(),
                            syntax.functions().stream()
                                    .flatMap(function -> Stream.concat(
                                            function.parameters().stream(),
                                            Trees.all(function, Statement.Declarator.class)
                                                    .map(Statement.Declarator::symbol))))
                    .filter(Symbol.Variable.class::isInstance)
                    .map(Symbol::name)
                    .collect(toSet());
        }
        return variables;
    }

    private boolean isWhole(TokenRange constant, TokenRange expansion) {
        int parentheses = constant.first() - expansion.first();
        boolean whole = expansion.last() - constant.last() == parentheses;
        for (int at = 1; whole && at <= parentheses; at++) {
            whole = tokens.get(constant.first() - at).text().equals("(")
                    && tokens.get(constant.last() + at).text().equals(")");
        }
        return whole;
    }

    /** As in {@code #define SIZE N + 1}, which an operator beside it tears apart. A macro with variables is code. */
    private boolean isLooseConstant(TokenRange expansion) {
        boolean loose = false;
        int depth = 0;
        for (Token token : tokens.all().subList(expansion.first(), expansion.last() + 1)) {
            char first = token.text().charAt(0);
            depth += "([{".indexOf(first) >= 0 ? 1 : ")]}".indexOf(first) >= 0 ? -1 : 0;
            loose |= depth == 0 && "+-*/%<>&|^?=!".indexOf(first) >= 0;
        }
        return loose && entities().get(expansion.first(), expansion.last() + 1).isEmpty();
    }

    private BitSet entities() {
        if (entities == null) {
            var found = new BitSet();
            syntax.functions().stream()
                    .flatMap(function -> Trees.all(function, Expression.Name.class))
                    .filter(name -> name.symbol() instanceof Symbol.Entity)
                    .forEach(name -> found.set(name.first()));
            entities = found;
        }
        return entities;
    }
}
