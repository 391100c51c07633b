package advise.verify;

import java.util.List;

/** The three ways in which a program is built. */
enum Flavour {
    SERIAL(),
    PARALLEL("-fopenmp"),
    /** Only clang's OpenMP library tells ThreadSanitizer how it synchronizes. */
    RACES("-g", "-O1", "-fopenmp", "-fsanitize=thread");

    static final String RACE_COMPILER = "clang";

    private final String options;

    Flavour(String... options) {
        this.options = String.join(" ", options);
    }

    List<String> options() {
        return options.isEmpty() ? List.of() : List.of(options.split(" "));
    }
}
