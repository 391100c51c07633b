package advise.jvm;

import advise.jvm.boot.Premain;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the user chose, as the agent's jar holds it.
 *
 * @param packages those whose classes are traced, with their subpackages; none for all but the JDK's
 * @param sources absolute paths of folders and jars
 * @param library the native runtime
 */
public record Settings(List<String> packages, List<Path> sources, Path library) {
    private static final String PACKAGES = "packages";
    private static final String SOURCES = "sources";
    private static final String LIBRARY = "library";

    static Settings of(Properties stored) {
        return new Settings(
                words(stored, PACKAGES).toList(),
                words(stored, SOURCES).map(URI::create).map(Path::of).toList(),
                Path.of(URI.create(stored.getProperty(LIBRARY))));
    }

    private static Stream<String> words(Properties stored, String key) {
        return Stream.of(stored.getProperty(key).split(" ", -1)).filter(word -> !word.isEmpty());
    }

    /** The text of the properties, with the class path of advise itself. */
    public String text(List<Path> classPath) {
        return String.join(
                "\n",
                PACKAGES + "=" + String.join(" ", packages),
                SOURCES + "=" + uris(sources),
                LIBRARY + "=" + uris(List.of(library)),
                Premain.CLASS_PATH + "=" + uris(classPath));
    }

    private static String uris(List<Path> paths) {
        return paths.stream().map(path -> path.toUri().toASCIIString()).collect(Collectors.joining(" "));
    }

    /** Takes a name with slashes. A class may stand in the list too, with those nested in it. */
    boolean traces(String className) {
        String name = className.replace('/', '.');
        return packages.isEmpty()
                || packages.stream()
                        .anyMatch(own -> name.equals(own) || name.startsWith(own + ".") || name.startsWith(own + "$"));
    }
}
