package advise.verify;

import advise.model.Refusal;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The user's files and folders that a run gets copies of. Links are followed, so that none leads a write outside. */
final class Inventory {
    private static final long MOST_BYTES = 1L << 30;
    private static final int MOST_FILES = 20_000;
    private static final Set<String> NEVER_READ = Set.of(".advise", ".git");

    private final Path scratch;
    private final Set<Path> paths = new LinkedHashSet<>();

    Inventory(Path scratch) {
        this.scratch = scratch;
    }

    List<Path> paths() {
        return List.copyOf(paths);
    }

    /** Adds a file of any size, a folder with its content, or else the folder in which the file would be made. */
    void add(Path path) throws IOException {
        if (Files.isRegularFile(path)) {
            paths.add(path);
        } else if (!Files.isDirectory(path)) {
            addEmpty(path.resolveSibling(""));
        } else if (!addIfSmall(path, Integer.MAX_VALUE)) {
            throw new Refusal(path + " holds more than 1 GiB or 20,000 files, which is too much to copy");
        }
    }

    void addEmpty(Path folder) {
        if (Files.isDirectory(folder)) {
            paths.add(folder);
        }
    }

    /** Adds a folder down to a depth, or returns false if that is too much. */
    boolean addIfSmall(Path folder, int depth) throws IOException {
        var listing = new Listing();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, listing);
        if (listing.isSmall()) {
            paths.addAll(listing.found);
        }
        return listing.isSmall();
    }

    private final class Listing extends SimpleFileVisitor<Path> {
        private final List<Path> found = new ArrayList<>();
        private long bytes;

        boolean isSmall() {
            return bytes <= MOST_BYTES && found.size() <= MOST_FILES;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean skipped = folder.equals(scratch) || NEVER_READ.contains(String.valueOf(folder.getFileName()));
            return skipped ? FileVisitResult.SKIP_SUBTREE : visitFile(folder, attributes);
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if ((attributes.isRegularFile() || attributes.isDirectory()) && Files.isReadable(file)) {
                found.add(file);
                bytes += attributes.size();
            }
            return isSmall() ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
        }

        /** The program could not read it either, or it is a link back to a folder above. */
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException cause) {
            return FileVisitResult.CONTINUE;
        }
    }
}
