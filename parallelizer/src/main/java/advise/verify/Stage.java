package advise.verify;

import advise.model.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where commands run: copies of the user's files, put back after each command. So every run starts from the same files
 * under the same names, and what it writes is found without being named.
 */
final class Stage {
    /** Some work on the stage. */
    interface Action<T> {
        T perform() throws IOException;
    }

    /** What an action gave, and from the original path of each file that it wrote to the content. */
    record Performed<T>(T result, Map<Path, Path> written) {}

    private record Stamp(long size, FileTime modified) {
        static final Stamp FOLDER = new Stamp(-1, FileTime.fromMillis(0));
    }

    private final Mirror mirror;
    private final Path store;
    private final Map<Path, Stamp> baseline = new HashMap<>();

    /** {@code files} are the user's files and folders to copy; {@code store} keeps what is written. */
    Stage(Mirror mirror, List<Path> files, Path store) throws IOException {
        this.mirror = mirror;
        this.store = Files.createDirectories(store);
        for (Path file : files) {
            restore(file);
        }
        baseline.putAll(stamps());
    }

    Mirror mirror() {
        return mirror;
    }

    /** Lays some files over the user's for the time of one action. */
    <T> Performed<T> with(Map<Path, Path> overlay, Action<T> action) throws IOException {
        try {
            for (var file : overlay.entrySet()) {
                mirror.copy(file.getValue(), file.getKey());
            }
            Map<Path, Stamp> before = stamps();
            T result = action.perform();
            return new Performed<>(result, keepWritten(before));
        } finally {
            reset();
        }
    }

    private Map<Path, Path> keepWritten(Map<Path, Stamp> before) throws IOException {
        var kept = new Mirror(Files.createTempDirectory(store, ""));
        Map<Path, Path> written = new TreeMap<>();
        for (var entry : stamps().entrySet()) {
            if (Files.isRegularFile(entry.getKey()) && !entry.getValue().equals(before.get(entry.getKey()))) {
                Path original = mirror.original(entry.getKey());
                kept.copy(entry.getKey(), original);
                written.put(original, kept.of(original));
            }
        }
        return written;
    }

    private void reset() throws IOException {
        Map<Path, Stamp> now = stamps();
        for (var entry : now.entrySet()) {
            if (!entry.getValue().equals(baseline.get(entry.getKey()))) {
                Files.delete(entry.getKey());
            }
        }
        for (var entry : baseline.entrySet()) {
            if (!entry.getValue().equals(now.get(entry.getKey()))) {
                Path original = mirror.original(entry.getKey());
                restore(original);
                if (!stamp(entry.getKey()).equals(entry.getValue())) {
                    throw new Refusal(original + " was changed during the verification");
                }
            }
        }
    }

    private void restore(Path original) throws IOException {
        if (Files.isDirectory(original)) {
            Files.createDirectories(mirror.of(original));
        } else {
            mirror.copy(original, original);
        }
    }

    /** A folder comes after its content. */
    private Map<Path, Stamp> stamps() throws IOException {
        Map<Path, Stamp> stamps = new TreeMap<>(Comparator.reverseOrder());
        try (Stream<Path> paths = Files.walk(mirror.root())) {
            for (Path path : paths.toList()) {
                stamps.put(path, stamp(path));
            }
        }
        return stamps;
    }

    private static Stamp stamp(Path path) throws IOException {
        var attributes = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        return attributes.isDirectory() ? Stamp.FOLDER : new Stamp(attributes.size(), attributes.lastModifiedTime());
    }
}
