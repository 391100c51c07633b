package advise.c.syntax;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a name stands for. All declarations of one thing share one symbol, which equals only itself and tells what is
 * known at the end of the file.
 */
public sealed interface Symbol {
    String name();

    /** The token of its name in its definition, or else in its first declaration. */
    int token();

    enum Linkage {
        NONE,
        INTERNAL,
        EXTERNAL
    }

    enum Storage {
        /** Locals and parameters, {@code register} or not. */
        AUTOMATIC,
        /** Globals, {@code extern} declarations and {@code static} locals. */
        STATIC,
        THREAD
    }

    /** A variable or a function. */
    sealed interface Entity extends Symbol {
        /** The composite of all its declarations. A parameter's is adjusted to a pointer. */
        CType type();

        Linkage linkage();

        /** Whether this file defines it; a tentative definition counts, an {@code alias} does not. */
        boolean isDefined();

        /** Whether a system header declares it, or it is a builtin. */
        boolean isSystem();

        /** The string of {@code asm("...")}: a linker name or, for a {@code register} variable, a register. */
        Optional<String> asmLabel();

        /** The target of its {@code alias} or {@code weakref} attribute. */
        Optional<String> alias();

        /** The attributes of all its declarations. */
        List<Attribute> attributes();

        default boolean hasAttribute(String name) {
            return attributes().stream().anyMatch(attribute -> attribute.name().equals(name));
        }
    }

    non-sealed interface Variable extends Entity {
        Storage storage();

        boolean isParameter();

        boolean isRegister();

        /** The function that its {@code cleanup} attribute calls when it goes out of scope. */
        Optional<Function> cleanup();
    }

    /** A function. A nested function has no linkage; an undeclared one is declared by its first call. */
    non-sealed interface Function extends Entity {
        @Override
        CType.Function type();

        /**
         * Whether its definition here is for inlining only, so that the linker's symbol comes from another file: C99
         * {@code inline}, or {@code extern inline} under GNU rules.
         */
        boolean isInlineOnly();

        boolean isNoReturn();

        /** By attribute, or by one of the names that compilers know, such as {@code setjmp} and {@code vfork}. */
        boolean returnsTwice();
    }

    /**
     * A constant of an enumeration.
     *
     * @param value present when it could be folded
     * @param base its own expression, or else the last one before it in the list
     */
    record Enumerator(String name, int token, CType type, OptionalLong value, Optional<Expression> base)
            implements Symbol {
        /** Without the expression, which may name long chains of others. */
        @Override
        public boolean equals(Object other) {
            return other instanceof Enumerator same && same.token == token && same.type.equals(type);
        }

        @Override
        public int hashCode() {
            return token;
        }
    }

    record Typedef(String name, int token, CType type) implements Symbol {}

    /**
     * A label. Local labels of one name in different blocks are different symbols. Its token is its first mention,
     * which may be a {@code goto}.
     */
    record Label(String name, int token) implements Symbol {}
}
