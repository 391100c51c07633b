package advise.advisor;

import advise.model.Place;
import advise.model.SourceFile;
import advise.model.Unit;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The program's files: their names as reports show them, which depend on the profile alone, and their text. */
final class Sources {
    private final String root;
    private final IdentityHashMap<SourceFile, List<String>> lines = new IdentityHashMap<>();

    Sources(List<Unit> units) {
        root = units.stream()
                .map(unit -> unit.compilation().directory() + "/")
                .reduce(Sources::commonDirectory)
                .orElse("/");
    }

    private static String commonDirectory(String one, String other) {
        String common = one;
        while (!other.startsWith(common)) {
            common = common.substring(0, common.lastIndexOf('/', common.length() - 2) + 1);
        }
        return common;
    }

    String root() {
        return root;
    }

    String shown(String path) {
        return root.length() > 1 && path.startsWith(root) ? path.substring(root.length()) : path;
    }

    /** The rest of the line from a place on, if the profile holds that text. */
    Optional<String> textAt(Unit unit, Place place) {
        List<String> all = lines(unit.files().get(place.file()));
        if (place.line() < 1 || place.line() > all.size()) {
            return Optional.empty();
        }
        String line = all.get(place.line() - 1);
        return place.column() < 1 || place.column() > line.codePointCount(0, line.length())
                ? Optional.empty()
                : Optional.of(line.substring(line.offsetByCodePoints(0, place.column() - 1)));
    }

    List<String> lines(SourceFile file) {
        return lines.computeIfAbsent(
                file,
                key -> Objects.requireNonNullElse(key.text(), "")
                        .replaceFirst("^\u00ef\u00bb\u00bf", "")
                        .lines()
                        .map(Sources::decode)
                        .toList());
    }

    /** As in the columns of places, text that is not UTF-8 has one character for each byte. */
    private static String decode(String bytes) {
        String text = new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        return text.contains("\uFFFD") ? bytes : text;
    }
}
