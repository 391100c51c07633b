package advise.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A header of ours that edited code needs. It goes beside each file that includes it, so the build needs no new option.
 *
 * @param text one char for each byte
 */
public record SupportHeader(String name, String text) {
    /** One that lies among the resources of a class's package. */
    public static SupportHeader of(Class<?> owner, String name) {
        try (InputStream in = owner.getResourceAsStream(name)) {
            return new SupportHeader(name, new String(in.readAllBytes(), ISO_8859_1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The edits that include it in a file, and that make it and the headers that it {@code needs} unless they are there. */
    public List<TextEdit> includeIn(SourceText file, Project project, SupportHeader... needs) {
        String include = "#include \"" + name + "\"";
        List<SupportHeader> all =
                Stream.concat(Stream.of(this), Stream.of(needs)).toList();
        List<TextEdit> edits = new ArrayList<>();
        if (file.words().all().stream().noneMatch(word -> word.text().startsWith(include))) {
            Set<String> macros = project.macros();
            List<String> hidden = all.stream()
                    .flatMap(SupportHeader::plainNames)
                    .filter(macros::contains)
                    .distinct()
                    .toList();
            edits.add(atTop(
                    file,
                    forEach(hidden, "#pragma push_macro(\"%1$s\")\n#undef %1$s\n") + include + "\n"
                            + forEach(hidden, "#pragma pop_macro(\"%s\")\n")));
        }
        all.forEach(header -> edits.addAll(header.placeBeside(file, project)));
        return edits;
    }

    /** Those that a macro of the user's would change, as {@code #define real float} does. The library's are needed as they are. */
    private Stream<String> plainNames() {
        return new SourceText(Path.of(name), text)
                .words().all().stream().map(Words.Word::text).filter(word -> word.matches("(?!errno$)[a-z]\\w*"));
    }

    private static String forEach(List<String> names, String format) {
        return names.stream().map(format::formatted).collect(Collectors.joining());
    }

    private List<TextEdit> placeBeside(SourceText file, Project project) {
        Path path = file.path().resolveSibling(name);
        return Files.exists(path)
                ? List.of()
                : List.of(TextEdit.insert(project.newFile(path), 0, text).onlyOnce());
    }

    /** Inserts lines after the includes that open a file, outside any {@code #if}; once, however many changes ask. */
    public static TextEdit atTop(SourceText file, String lines) {
        int end = -1;
        int depth = 0;
        boolean included = false;
        for (Words.Word word :
                file.words().all().stream().takeWhile(Words.Word::isDirective).toList()) {
            depth += word.directive().startsWith("if") ? 1 : word.directive().equals("endif") ? -1 : 0;
            included |= word.directive().equals("include");
            if (depth == 0 && included) {
                end = word.end();
                included = false;
            }
        }
        return (end < 0
                        ? TextEdit.insert(file, file.lineStart(0), lines)
                        : TextEdit.insert(file, end, "\n" + lines.stripTrailing()))
                .onlyOnce();
    }
}
