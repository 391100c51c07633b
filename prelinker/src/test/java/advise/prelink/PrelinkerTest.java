package advise.prelink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkerTest {
    @TempDir
    Path root;

    private Path folder;

    @BeforeEach
    void prelinkACopy() throws Exception {
        folder = Files.createDirectories(root.resolve("advise/prelink"));
        Path compiled =
                Path.of(Specimen.class.getResource("Specimen.class").toURI()).getParent();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(compiled, "Specimen*")) {
            for (Path file : files) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        prelink();
    }

    @Test
    void theClassesBehaveAsBeforeHoweverOftenTheyArePrelinked() throws Exception {
        prelink();

        assertThat(Files.readString(folder.resolve("Specimen.class"), ISO_8859_1))
                .doesNotContain("metafactory");
        try (var loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null)) {
            var copy = (Supplier<?>)
                    loader.loadClass(Specimen.class.getName()).getConstructor().newInstance();
            assertThat(copy.get()).isEqualTo(new Specimen().get());
        }
    }

    @Test
    void theLambdasOfARemovedClassGoToo() throws IOException {
        assertThat(folder).isDirectoryContaining("glob:**Function*");
        Files.delete(folder.resolve("Specimen.class"));
        Files.delete(folder.resolve("Specimen$Greeter.class"));

        prelink();

        assertThat(folder).isDirectoryNotContaining("glob:**Function*");
    }

    private void prelink() throws IOException {
        Prelinker.main(new String[] {root.toString()});
    }
}
