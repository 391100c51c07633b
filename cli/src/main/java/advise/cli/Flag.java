package advise.cli;

import java.util.List;

/**
 * One option of a command. Parsing, help and completion all follow from it.
 *
 * @param spellings such as {@code -o} and {@code --output}; the first is used in messages
 * @param value the name of its value, or its choices as in {@code text|json}; empty if it takes none
 */
record Flag(List<String> spellings, String value, String meaning) {
    /** {@code usage} is as in {@code --hotspots}, {@code --threads N} or {@code -o, --output FILE}. */
    static Flag of(String usage, String meaning) {
        String[] parts = usage.split("(?<!,) ", 2);
        return new Flag(List.of(parts[0].split(", ")), parts.length > 1 ? parts[1] : "", meaning);
    }

    String name() {
        return spellings.get(0);
    }

    String usage() {
        return (String.join(", ", spellings) + " " + value).strip();
    }

    List<String> choices() {
        return value.contains("|") ? List.of(value.split("\\|")) : List.of();
    }
}
