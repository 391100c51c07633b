package advise.toolchain;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A private temporary directory, removed when it is closed or when a signal ends the JVM. */
public final class Scratch implements AutoCloseable {
    static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");

    private final Path directory;
    private final Thread onShutdown = new Thread(this::remove);

    public Scratch(Shell shell) throws IOException {
        this(temporaryRoot(shell));
    }

    Scratch(Path parent) throws IOException {
        directory = createIn(parent);
        Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    /** Like gcc, passes over a TMPDIR that cannot be used. */
    static Path temporaryRoot(Shell shell) {
        return shell.variable("TMPDIR")
                .map(shell::resolve)
                .filter(path -> Files.isDirectory(path) && Files.isWritable(path))
                .orElse(Path.of("/tmp"));
    }

    public Path resolve(String name) {
        return directory.resolve(name);
    }

    /** A new empty file. */
    Path file(String suffix) throws IOException {
        return Files.createFile(directory.resolve(randomName() + suffix));
    }

    /** The library's temporary names come from a secure generator, which is slow to start; mkdir fails safely. */
    private static Path createIn(Path parent) throws IOException {
        while (true) {
            try {
                return Files.createDirectory(
                        parent.resolve("advise-" + randomName()), PosixFilePermissions.asFileAttribute(PRIVATE));
            } catch (FileAlreadyExistsException ignored) {
                // Another name will do.
            }
        }
    }

    private static String randomName() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    @Override
    public void close() {
        remove();
        try {
            Runtime.getRuntime().removeShutdownHook(onShutdown);
        } catch (IllegalStateException ignored) {
            // A signal is ending the JVM already.
        }
    }

    private void remove() {
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException | UncheckedIOException ignored) {
            // A leftover temporary file is no reason to fail a build.
        }
    }
}
