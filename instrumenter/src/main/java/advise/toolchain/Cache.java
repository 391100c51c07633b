package advise.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import advise.model.Refusal;
import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Files that are made once and then reused, in a folder for each key. A file appears by an atomic
 * rename, so parallel builds need no lock: at worst two of them make the same file.
 */
final class Cache {
    /** Writes the file at {@code output}; it may use the rest of that folder for temporary files. */
    interface Maker {
        void make(Path output) throws IOException;
    }

    private final Path root;

    private Cache(Path root) {
        this.root = root;
    }

    /** The user's cache folder, or a private one among the temporary files when that cannot be written. */
    static Cache of(Shell shell) throws IOException {
        Optional<Path> configured = shell.variable("XDG_CACHE_HOME").map(Path::of);
        Optional<Path> inHome =
                shell.variable("HOME").map(Path::of).filter(Files::isDirectory).map(home -> home.resolve(".cache"));
        Optional<Path> usable = Stream.concat(configured.stream(), inHome.stream())
                .filter(Path::isAbsolute)
                .map(folder -> folder.resolve("advise"))
                .filter(Cache::create)
                .findFirst();
        return new Cache(usable.isPresent() ? usable.get() : temporary(shell));
    }

    static String digest(String content) {
        return UUID.nameUUIDFromBytes(content.getBytes(UTF_8)).toString().replace("-", "");
    }

    Path get(String key, String name, Maker maker) throws IOException {
        Path folder = root.resolve(digest(key));
        Path file = folder.resolve(name);
        // A power cut can leave a renamed file empty.
        if (!Files.isRegularFile(file) || Files.size(file) == 0) {
            try (Scratch work = new Scratch(Files.createDirectories(folder))) {
                maker.make(work.resolve(name));
                Files.move(work.resolve(name), file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return file;
    }

    Path text(String name, String content) throws IOException {
        return get(content, name, file -> Files.writeString(file, content));
    }

    /** Code from here is linked into programs, so a folder that someone else could have filled is refused. */
    private static Path temporary(Shell shell) throws IOException {
        long user = new UnixSystem().getUid();
        Path folder = Scratch.temporaryRoot(shell).resolve("advise-cache-" + user);
        if (!create(folder)
                || !Files.getPosixFilePermissions(folder, NOFOLLOW_LINKS).equals(Scratch.PRIVATE)
                || !Files.getAttribute(folder, "unix:uid", NOFOLLOW_LINKS).equals((int) user)) {
            throw new Refusal(folder + " is not a private folder of yours; set XDG_CACHE_HOME to a writable folder");
        }
        return folder;
    }

    private static boolean create(Path folder) {
        try {
            return Files.isWritable(
                    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(Scratch.PRIVATE)));
        } catch (IOException e) {
            return false;
        }
    }
}
