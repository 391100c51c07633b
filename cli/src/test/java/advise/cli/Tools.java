package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Programs beyond a JDK and gcc that some tests need. */
final class Tools {
    private Tools() {}

    /** Skips the test where a program is missing, except in CI, where that is a failure. */
    static void require(String... programs) {
        for (String program : programs) {
            boolean found = Arrays.stream(System.getenv("PATH").split(":"))
                    .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
            if ("true".equals(System.getenv("CI"))) {
                assertThat(found).as("%s is installed", program).isTrue();
            }
            assumeTrue(found, program + " is not installed");
        }
    }
}
