package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Programs beyond a JDK and gcc that some tests need. */
final class Tools {
    private Tools() {}

    static Optional<Path> find(String program) {
        return Arrays.stream(System.getenv("PATH").split(":"))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Skips the test where a program is missing, except in CI, where that is a failure. */
    static void require(String... programs) {
        for (String program : programs) {
            boolean found = find(program).isPresent();
            if ("true".equals(System.getenv("CI"))) {
                assertThat(found).as("%s is installed", program).isTrue();
            }
            assumeTrue(found, program + " is not installed");
        }
    }
}
