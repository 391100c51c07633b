package advise.toolchain;

import java.util.ArrayList;
import java.util.List;

/** Builds the arguments of a command from words, paths and lists of words. */
final class Words {
    private final List<String> words = new ArrayList<>();

    Words add(Object... more) {
        for (Object word : more) {
            words.add(word.toString());
        }
        return this;
    }

    Words addAll(List<String> more) {
        words.addAll(more);
        return this;
    }

    List<String> toList() {
        return List.copyOf(words);
    }
}
