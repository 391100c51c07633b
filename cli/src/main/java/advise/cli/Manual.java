package advise.cli;

import java.util.List;

/**
 * What a command says about itself. The texts are wrapped when they are shown.
 *
 * @param operands the rest of the usage line, such as {@code [OPTIONS] [DIR...]}
 * @param summary one short sentence, for the list of commands
 * @param examples whole command lines
 */
record Manual(String name, String operands, String summary, String details, List<Flag> flags, List<String> examples) {
    private static final int WIDTH = 80;
    private static final int MEANING_COLUMN = 24;

    String render() {
        StringBuilder text = new StringBuilder(("Usage: advise " + name + " " + operands).strip() + "\n\n");
        text.append(wrap("", summary + " " + details, 0));
        if (!flags.isEmpty()) {
            text.append("\nOptions:\n");
            flags.forEach(flag -> text.append(row(flag.usage(), flag.meaning(), MEANING_COLUMN)));
        }
        text.append(examples.size() == 1 ? "\nExample:\n" : "\nExamples:\n");
        examples.forEach(example -> text.append("  ").append(example).append('\n'));
        return text.toString();
    }

    /** A row of a table of two columns. A term that is too wide gets a line of its own. */
    static String row(String term, String meaning, int column) {
        String start = "  " + term + "  ";
        return start.length() > column
                ? start.stripTrailing() + "\n" + wrap("", meaning, column)
                : wrap(start, meaning, column);
    }

    private static String wrap(String start, String prose, int indent) {
        StringBuilder text = new StringBuilder();
        StringBuilder line = new StringBuilder(start + " ".repeat(indent - start.length()));
        for (String word : prose.strip().split("\\s+", -1)) {
            if (line.length() > indent && line.length() + word.length() > WIDTH) {
                text.append(line.toString().stripTrailing()).append('\n');
                line = new StringBuilder(" ".repeat(indent));
            }
            line.append(word).append(' ');
        }
        return text + line.toString().stripTrailing() + "\n";
    }
}
