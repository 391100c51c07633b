package advise.verify;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;

/** The shell scripts that come between a user's own command and what it starts. */
final class Scripts {
    private Scripts() {}

    static Path write(String name, Path place) throws IOException {
        try (InputStream text = Objects.requireNonNull(Scripts.class.getResourceAsStream(name))) {
            Files.copy(text, place);
        }
        return Files.setPosixFilePermissions(place, PosixFilePermissions.fromString("rwx------"));
    }

    static List<String> command(String script) {
        return List.of("/bin/sh", "-c", script);
    }
}
