package advise.c.parse;

import advise.c.syntax.CType;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * The variant of C that a file is written in. Compiler options decide it, in too many ways to read them from the
 * command line, so the compiler reports it: it preprocesses a probe header, whose residue is a few unused typedefs.
 * Text without that residue counts as gcc's default dialect.
 */
public final class Dialect {
    /** A departure from gcc's default, named as in the probe header. */
    enum Trait {
        CLANG,
        NO_ASM,
        NO_TYPEOF,
        NO_INLINE,
        C23_KEYWORDS,
        C89,
        GNU_INLINE,
        UNSIGNED_CHAR,
        FOREIGN_TARGET;

        private boolean isIn(String preprocessed) {
            return preprocessed.contains(PREFIX + name().toLowerCase(Locale.ROOT) + ";");
        }
    }

    private static final String PREFIX = "typedef int __advise_dialect_";

    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    Dialect(String preprocessed) {
        String residue = residueIn(preprocessed);
        for (Trait trait : Trait.values()) {
            if (trait.isIn(residue)) {
                traits.add(trait);
            }
        }
    }

    /** One search of a long text in place of one for each trait. */
    private static String residueIn(String preprocessed) {
        StringBuilder residue = new StringBuilder();
        for (int at = preprocessed.indexOf(PREFIX); at >= 0; at = preprocessed.indexOf(PREFIX, at + 1)) {
            residue.append(preprocessed, at, Math.max(at, preprocessed.indexOf(';', at) + 1));
        }
        return residue.toString();
    }

    /** The text of the header to pass with {@code -include} when preprocessing. */
    public static String probeHeader() {
        return Resources.text("dialect_probe.h");
    }

    /** Whether the text is for another machine than 64-bit Linux. */
    public static boolean isForForeignTarget(String preprocessed) {
        return Trait.FOREIGN_TARGET.isIn(preprocessed);
    }

    /** Whether a word that is a keyword in some dialect is an identifier in this one. */
    boolean lacksKeyword(String word) {
        return switch (word) {
            case "asm" -> has(Trait.NO_ASM);
            case "typeof" -> has(Trait.NO_TYPEOF);
            case "inline" -> has(Trait.NO_INLINE);
            case "restrict" -> has(Trait.C89);
            case "_Nonnull", "_Nullable", "_Null_unspecified" -> !has(Trait.CLANG);
            case "bool", "true", "false", "nullptr", "alignas", "alignof" -> !has(Trait.C23_KEYWORDS);
            case "constexpr", "static_assert", "thread_local", "typeof_unqual" -> !has(Trait.C23_KEYWORDS);
            default -> false;
        };
    }

    CType.Int plainChar() {
        return CType.Int.of(CType.Rank.PLAIN_CHAR, !has(Trait.UNSIGNED_CHAR));
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
