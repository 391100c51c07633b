package advise.profile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The files in a profile directory that traced programs wrote. Whatever else lies there is the user's. */
public record ProfileFiles(Path directory) {
    private static final byte[] MAGIC = "ADVISRUN".getBytes(US_ASCII);

    /** Oldest first. One that is damaged, or of another version, counts if it still has the name that it was given. */
    public List<Path> runs() throws IOException {
        List<Path> runs = new ArrayList<>();
        for (Path file : files("runs", "[^.].*\\.run")) {
            if (file.getFileName().toString().matches("\\d{16}-\\d+-\\d+\\.run") || startsAsRun(file)) {
                runs.add(file);
            }
        }
        return runs;
    }

    /** The units that none of these runs has loaded. */
    public List<Path> unitsBesides(List<Path> runs) throws IOException {
        Set<String> needed = new HashSet<>();
        for (Path run : runs) {
            RunHeader.read(run, RunReader.open(run)).units().forEach(identity -> needed.add(identity + ".unit"));
        }
        return files("units", "[0-9a-f]{32}\\.unit").stream()
                .filter(unit -> !needed.contains(unit.getFileName().toString()))
                .toList();
    }

    private List<Path> files(String folder, String pattern) throws IOException {
        Path parent = directory.resolve(folder);
        try (Stream<Path> files = Files.isDirectory(parent) ? Files.list(parent) : Stream.empty()) {
            return files.filter(file -> file.getFileName().toString().matches(pattern))
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        }
    }

    private static boolean startsAsRun(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
        }
    }
}
