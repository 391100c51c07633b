package advise.toolchain;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/**
 * The {@code --exclude} globs. Builds name one file in many ways, from many directories, so a glob
 * is held against every tail of the file's absolute path, and of the folders above it.
 */
final class Exclusions {
    private record Glob(PathMatcher matcher, boolean hasSlash) {}

    private final List<Glob> globs;

    Exclusions(List<String> globs) {
        this.globs = globs.stream().map(Exclusions::compile).toList();
    }

    boolean excludes(String source, Path directory) {
        Path file = directory.resolve(source).normalize();
        return globs.stream().anyMatch(glob -> matches(glob, file, directory.normalize()));
    }

    private static boolean matches(Glob glob, Path file, Path directory) {
        // "test*" must not exclude a whole project that happens to live in ~/testing.
        for (Path path = file;
                path != null && (glob.hasSlash() || !directory.startsWith(path));
                path = path.getParent()) {
            if (matchesTail(glob.matcher(), path)) {
                return true;
            }
        }
        return false;
    }

    private static boolean matchesTail(PathMatcher matcher, Path path) {
        int names = path.getNameCount();
        return matcher.matches(path)
                || IntStream.range(0, names).anyMatch(first -> matcher.matches(path.subpath(first, names)));
    }

    private static Glob compile(String glob) {
        try {
            String bare = glob.replaceAll("^(\\.\\.?/)+|/+$", "");
            return new Glob(FileSystems.getDefault().getPathMatcher("glob:" + bare), glob.contains("/"));
        } catch (PatternSyntaxException e) {
            throw new UsageError("--exclude " + glob + " is not a valid glob: " + e.getDescription());
        }
    }
}
