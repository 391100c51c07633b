package advise.c.lower;

import advise.c.parse.MacroOrigins;
import advise.c.parse.MacroOrigins.Expansion;
import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import advise.model.Expr;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells which constants another build may change, and by which macro. */
final class MacroConstants {
    private final TranslationUnit syntax;
    private final Tokens tokens;
    private final MacroOrigins origins;

    /** The tokens that name a variable or a function. */
    private @Nullable BitSet entities;

    MacroConstants(TranslationUnit syntax, MacroOrigins origins) {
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
            } else if (isWhole(constant, expansion.range())) {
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
