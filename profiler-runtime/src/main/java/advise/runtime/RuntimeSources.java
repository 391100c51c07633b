package advise.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The C sources of the native runtime, read from the jar or class directory that holds this class. */
public final class RuntimeSources {
    /** The runtime's one translation unit; it includes the other files. */
    public static final String MAIN_FILE = "runtime.c";

    private static final String FOLDER = "advise/runtime";

    private RuntimeSources() {}

    /** The text of {@code advise_trace.h}, the interface between traced code and the runtime. */
    public static String header() {
        try (var in = RuntimeSources.class.getResourceAsStream("advise_trace.h")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text of every source file, by its path relative to {@link #MAIN_FILE}. */
    public static SortedMap<String, String> files() throws IOException {
        Path location = location();
        if (Files.isDirectory(location)) {
            return read(location.resolve(FOLDER));
        }
        try (FileSystem jar = FileSystems.newFileSystem(location)) {
            return read(jar.getPath(FOLDER));
        }
    }

    /** Writes the sources into {@code directory} and returns the path of {@link #MAIN_FILE} there. */
    public static Path extractTo(Path directory) throws IOException {
        for (Map.Entry<String, String> file : files().entrySet()) {
            Path target = directory.resolve(file.getKey());
            Files.createDirectories(target.getParent());
            Files.writeString(target, file.getValue());
        }
        return directory.resolve(MAIN_FILE);
    }

    private static SortedMap<String, String> read(Path folder) throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.filter(RuntimeSources::isSource).toList()) {
                files.put(folder.relativize(path).toString(), Files.readString(path));
            }
        }
        return Collections.unmodifiableSortedMap(files);
    }

    private static boolean isSource(Path path) {
        return Files.isRegularFile(path) && !path.toString().endsWith(".class");
    }

    private static Path location() throws IOException {
        try {
            return Path.of(RuntimeSources.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
