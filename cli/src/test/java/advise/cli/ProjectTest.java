package advise.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh copy of {@link MixProject}. */
abstract class ProjectTest {
    Workspace work;

    @BeforeEach
    void copyProject(@TempDir Path root) throws IOException {
        work = MixProject.in(root);
    }

    void useCompiler(String compiler) {
        Tools.require(compiler);
        work.set("ADVISE_CC", compiler);
    }
}
