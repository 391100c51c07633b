package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When ./advise builds, in a checkout whose Maven is a script that counts its calls. */
class CheckoutLauncherTest {
    private static final String MAVEN = """
            #!/bin/sh
            echo build >>builds
            echo chatter; echo chatter >&2; cat
            [ ! -e cli/src/main/broken ] || exit 1
            mkdir -p cli/target/dist/bin
            printf '#!/bin/sh\\necho "$@"; cat' >cli/target/dist/bin/advise
            chmod +x cli/target/dist/bin/advise
            """;

    private Workspace checkout;

    @BeforeEach
    void makeCheckout(@TempDir Path root) throws IOException {
        checkout = new Workspace(root, "dépôt 1");
        checkout.copy(Path.of("../advise")).copy(Path.of("../advise-cc"));
        for (String file : new String[] {"pom.xml", "cli/pom.xml", "cli/src/main/A.java"}) {
            checkout.write(file, "");
        }
        checkout.write("tools/mvn", MAVEN).toFile().setExecutable(true);
        checkout.set("PATH", checkout.path("tools") + ":" + System.getenv("PATH"));
    }

    @Test
    void buildsOnceAndSilentlyForManyCallersAndAgainAfterAChange() throws IOException {
        assertThat(checkout.run("sh", "-c", "cd tools; for i in 1 2 3 4; do ../advise-cc x & done; wait")
                        .quiet()
                        .out())
                .isEqualTo("instrument x\n".repeat(4));
        assertThat(checkout.read("builds")).hasLineCount(1);

        Files.delete(checkout.path("cli/src/main/A.java"));
        assertThat(checkout.input("typed").run("./advise", "run").quiet().out()).isEqualTo("run\ntyped");
        assertThat(checkout.read("builds")).hasLineCount(2);
    }

    @Test
    void aFailedBuildShowsItsLogAndRunsNoOldVersion() throws IOException {
        checkout.run("./advise").quiet();
        checkout.write("cli/src/main/broken", "");
        assertThat(checkout.run("./advise", "run"))
                .isEqualTo(new Result(1, "", "chatter\nchatter\nadvise: building advise failed\n"));
    }
}
