package advise.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A command with our own options taken out. What is left in {@code words} is for the real compiler. */
record Request(List<String> excluded, List<String> focused, Optional<String> database, List<String> words) {
    private static final String EXCLUDE = "--exclude";
    private static final String FOCUS = "--focus";

    static Request parse(List<String> arguments, Path directory) throws IOException {
        List<String> excluded = new ArrayList<>();
        List<String> focused = new ArrayList<>();
        Optional<String> database = Optional.empty();
        List<String> words = new ArrayList<>();
        List<String> all = ResponseFiles.expand(arguments, directory);
        int at = 0;
        while (at < all.size()) {
            String word = all.get(at++);
            boolean last = at == all.size();
            if (word.equals(EXCLUDE)) {
                if (last) {
                    throw new UsageError(EXCLUDE + " needs a glob, as in --exclude 'vendor/*'");
                }
                excluded.add(all.get(at++));
            } else if (word.startsWith(EXCLUDE + "=")) {
                excluded.add(word.substring(EXCLUDE.length() + 1));
            } else if (word.equals(FOCUS)) {
                focused.add(last ? "" : all.get(at++));
            } else if (word.startsWith(FOCUS + "=")) {
                focused.add(word.substring(FOCUS.length() + 1));
            } else if (word.equals("-p") && !last && isDatabase(all.get(at), directory)) {
                database = Optional.of(all.get(at++));
            } else {
                words.add(word);
                if (!last && OptionKind.takesNextWord(word)) {
                    words.add(all.get(at++));
                }
            }
        }
        return new Request(List.copyOf(excluded), List.copyOf(focused), database, List.copyOf(words));
    }

    /** Before anything else, -p is gcc's option for prof. */
    private static boolean isDatabase(String word, Path directory) {
        return word.endsWith(".json") || Files.isDirectory(directory.resolve(word));
    }
}
