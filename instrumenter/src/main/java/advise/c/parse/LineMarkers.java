package advise.c.parse;

import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the markers {@code # 12 "file.c" flags} that tie preprocessed lines to the user's files. */
final class LineMarkers {
    private static final Pattern MARKER =
            Pattern.compile("#\\s*(?:line\\s+)?(\\d{1,10})(?:\\s+\"(.*)\"([ \\d]*))?\\s*", Pattern.DOTALL);

    // gcc also flags the expansion of a system macro in a user's file, so one unflagged marker settles a file.
    private final Set<String> userFiles = new HashSet<>();

    private final Set<String> userHeaders = new LinkedHashSet<>();

    private String file = "<input>";
    private int lineShift;
    private boolean system;

    /** Takes in a directive on a line of the preprocessed text; one that is no marker changes nothing. */
    void read(String directive, int physicalLine) {
        Matcher marker = MARKER.matcher(directive);
        if (!marker.matches()) {
            return;
        }
        lineShift = (int) Long.parseLong(marker.group(1)) - physicalLine - 1;
        if (marker.group(2) != null) {
            byte[] name = Escapes.narrow(marker.group(2)).getBytes(StandardCharsets.ISO_8859_1);
            file = new String(name, StandardCharsets.UTF_8);
            if (!marker.group(3).contains("3")) {
                userFiles.add(file);
            }
            system = !userFiles.contains(file);
            if (!system && marker.group(3).contains("1") && !file.startsWith("<")) {
                userHeaders.add(file);
            }
        }
    }

    List<String> userHeaders() {
        return List.copyOf(userHeaders);
    }

    String file() {
        return file;
    }

    int line(int physicalLine) {
        return physicalLine + lineShift;
    }

    boolean inSystemHeader() {
        return system;
    }
}
