package advise.toolchain;

import advise.model.Refusal;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Replaces each {@code @file} by the words in it. One that cannot be read stays, for the compiler to report. */
final class ResponseFiles {
    private static final int MAX_DEPTH = 100;

    private ResponseFiles() {}

    static List<String> expand(List<String> words, Path directory) throws IOException {
        return expand(words, directory, 0);
    }

    private static List<String> expand(List<String> words, Path directory, int depth) throws IOException {
        List<String> expanded = new ArrayList<>();
        for (String word : words) {
            if (!word.startsWith("@") || !isReadable(directory.resolve(word.substring(1)))) {
                expanded.add(word);
            } else if (depth == MAX_DEPTH) {
                throw new Refusal(word + ": response files include each other more than " + MAX_DEPTH + " deep");
            } else {
                expanded.addAll(expand(read(word.substring(1), directory), directory, depth + 1));
            }
        }
        return expanded;
    }

    private static boolean isReadable(Path file) {
        return Files.isRegularFile(file) && Files.isReadable(file);
    }

    private static List<String> read(String name, Path directory) throws IOException {
        try {
            String text = Files.readString(directory.resolve(name));
            if (text.indexOf(0) < 0) {
                return Quoting.RESPONSE_FILE.split(text.replaceFirst("^\uFEFF", ""));
            }
            throw new Refusal("the response file " + name + " is not text");
        } catch (CharacterCodingException e) {
            throw new Refusal("the response file " + name + " is not UTF-8");
        }
    }
}
