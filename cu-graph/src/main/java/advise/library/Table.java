package advise.library;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The text of the table, indexed by name. Every compilation loads it and needs a handful of rows, so a row is parsed
 * only when it is asked for.
 */
final class Table {
    private static final String DEFINE = "define ";
    private static final String ANY_PRECISION = "[fl]";

    private final Map<String, String> rows = new HashMap<>();
    private final List<Abbreviation> abbreviations = new ArrayList<>();

    Table(String text) {
        for (String line : text.replace("\r", "").replace("\n ", " ").split("\n", -1)) {
            if (line.startsWith(DEFINE)) {
                // Latest first, so that the earlier ones that it uses are expanded in their turn.
                abbreviations.add(0, Abbreviation.parse(line.substring(DEFINE.length())));
            } else if (!line.isBlank() && !line.startsWith("#")) {
                addRow(line);
            }
        }
    }

    Set<String> names() {
        return Set.copyOf(rows.keySet());
    }

    Optional<LibraryFunction> find(String name) {
        return Optional.ofNullable(rows.get(name)).map(row -> RowParser.parse(name, expand(row)));
    }

    private void addRow(String line) {
        int open = line.indexOf('(');
        String row = line.substring(open);
        for (String name : line.substring(0, open).split(" ", -1)) {
            if (name.endsWith(ANY_PRECISION)) {
                String stem = name.substring(0, name.length() - ANY_PRECISION.length());
                add(stem, row);
                add(stem.concat("f"), row);
                add(stem.concat("l"), row);
            } else if (!name.isEmpty()) {
                add(name, row);
            }
        }
    }

    private void add(String name, String row) {
        if (rows.put(name, row) != null) {
            throw new IllegalArgumentException("two rows for " + name);
        }
    }

    private String expand(String row) {
        String expanded = row;
        for (Abbreviation abbreviation : abbreviations) {
            expanded = abbreviation.expandIn(expanded);
        }
        return expanded;
    }
}
