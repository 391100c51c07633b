package advise.toolchain;

import advise.model.Refusal;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads compile_commands.json, the list of a project's compiler commands that CMake, Meson and Bear write. */
final class CompilationDatabase {
    /** One command; {@code words} starts with the compiler. */
    record Entry(Path directory, Path file, List<String> words) {}

    private CompilationDatabase() {}

    /** {@code location} is the file or the folder that holds it. */
    static List<Entry> read(Path location) throws IOException {
        Path file = Files.isDirectory(location) ? location.resolve("compile_commands.json") : location;
        JsonNode root = parse(file);
        if (!root.isArray() || root.isEmpty()) {
            throw new Refusal(file + " holds no list of compiler commands");
        }
        List<Entry> entries = new ArrayList<>();
        for (JsonNode node : root) {
            entries.add(entry(node, file, file + ": entry " + (entries.size() + 1)));
        }
        return entries;
    }

    private static JsonNode parse(Path file) throws IOException {
        try {
            return new ObjectMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(Files.readAllBytes(file));
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            throw new Refusal(file + line + ": this is not valid JSON");
        }
    }

    private static Entry entry(JsonNode node, Path database, String where) {
        List<String> words = node.has("arguments")
                ? node.get("arguments").valueStream().map(JsonNode::asText).toList()
                : Quoting.SHELL.split(node.path("command").asText());
        if (words.isEmpty()
                || !node.path("directory").isTextual()
                || !node.path("file").isTextual()) {
            throw new Refusal(where + " needs \"directory\", \"file\", and \"arguments\" or \"command\"");
        }
        Path directory = database.resolveSibling(node.get("directory").asText());
        if (!Files.isDirectory(directory)) {
            throw new Refusal(where + " is for the directory " + directory + ", which does not exist");
        }
        return new Entry(directory, directory.resolve(node.get("file").asText()).normalize(), words);
    }
}
