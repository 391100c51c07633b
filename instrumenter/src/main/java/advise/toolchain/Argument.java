package advise.toolchain;

import java.util.List;
import java.util.Set;

/** One item of a compiler's command line. Order matters to the linker, so both kinds share a list. */
sealed interface Argument {
    /** An option together with its values. */
    record Option(List<String> words, OptionKind kind) implements Argument {
        String name() {
            return words.get(0);
        }
    }

    /** A file, with the {@code -x} language in force where it stands. */
    record Input(String path, String language) implements Argument {
        static final String BY_SUFFIX = "none";

        /** The other suffixes that gcc and clang compile; the rest goes to the linker. */
        private static final Set<String> COMPILED = Set.of(
                "s", "S", "sx", "h", "cc", "cp", "cxx", "cpp", "CPP", "c++", "C", "ii", "hh", "H", "hp", "hxx", "hpp",
                "HPP", "h++", "tcc", "m", "mi", "mm", "M", "mii", "f", "F", "for", "f90", "F90", "cu", "ll", "bc");

        boolean isC() {
            return is("c", "c") || isPreprocessedC();
        }

        boolean isPreprocessedC() {
            return is("cpp-output", "i");
        }

        boolean isHeader() {
            return language.endsWith("-header") || is("c-header", "h");
        }

        boolean isSource() {
            return isC() || !language.equals(BY_SUFFIX) || COMPILED.contains(suffix());
        }

        boolean isStandardInput() {
            return path.equals("-") || path.equals("/dev/stdin");
        }

        /** The file's name without folders and suffix. */
        String stem() {
            return path.substring(path.lastIndexOf('/') + 1).replaceFirst("\\.[^.]*$", "");
        }

        private boolean is(String name, String suffix) {
            return language.equals(BY_SUFFIX) ? suffix().equals(suffix) : language.equals(name);
        }

        private String suffix() {
            return path.contains(".") ? path.substring(path.lastIndexOf('.') + 1) : "";
        }
    }
}
