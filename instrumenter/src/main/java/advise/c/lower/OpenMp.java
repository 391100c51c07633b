package advise.c.lower;

import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Tokens;
import advise.model.Compilation;
import java.util.regex.Pattern;

/** Which statements an OpenMP directive governs. Without the compiler's option, none. */
record OpenMp(Tokens tokens, boolean enabled) {
    private static final Pattern STANDALONE = Pattern.compile("omp (barrier|flush|taskwait|taskyield|threadprivate"
            + "|declare|begin|end|cancel|cancellation|requires|depobj|nothing|error|assumes|allocate"
            + "|target (update|enter|exit))\\b");

    static OpenMp of(Tokens tokens, Compilation compilation) {
        return new OpenMp(
                tokens, compilation.arguments().stream().anyMatch(option -> option.matches("-fopenmp(-simd|=.*)?")));
    }

    boolean governs(Node node) {
        return enabled
                && node instanceof Statement
                && !(node instanceof Statement.Declaration)
                && tokens.pragmasBefore(node).stream()
                        .anyMatch(pragma -> pragma.isOpenMp()
                                && !STANDALONE.matcher(pragma.text()).lookingAt());
    }
}
