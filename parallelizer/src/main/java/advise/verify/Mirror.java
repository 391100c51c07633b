package advise.verify;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A folder that stands for the root of the file system, so that relative paths between copies still hold. */
record Mirror(Path root) {
    /** The place of a user's file, which is named by its absolute path. */
    Path of(Path original) {
        return root.resolve(original.normalize().toString().substring(1));
    }

    Path original(Path copy) {
        return Path.of("/").resolve(root.relativize(copy));
    }

    /** Puts the file {@code content}, with its times and permissions, in the place of {@code original}. */
    void copy(Path content, Path original) throws IOException {
        Files.copy(content, vacate(original), StandardCopyOption.COPY_ATTRIBUTES);
    }

    void write(byte[] content, Path original) throws IOException {
        Files.write(vacate(original), content);
    }

    /** The copy of a read-only file cannot be written, but it can be replaced. */
    Path vacate(Path original) throws IOException {
        Path place = of(original);
        Files.createDirectories(place.getParent());
        Files.deleteIfExists(place);
        return place;
    }
}
