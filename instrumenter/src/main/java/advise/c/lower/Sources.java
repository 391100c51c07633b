package advise.c.lower;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import advise.c.parse.MacroOrigins;
import advise.c.parse.SourcePositions;
import advise.c.syntax.Token;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import advise.model.Compilation;
import advise.model.Place;
import advise.model.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The user's files behind a preprocessed text, and the places of its tokens in them. */
final class Sources {
    private final Tokens tokens;
    private final Path directory;
    private final List<SourceFile> files = new ArrayList<>();
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byPath = new HashMap<>();
    private final SourcePositions positions;
    private final MacroConstants macros;

    Sources(TranslationUnit syntax, Compilation compilation) {
        tokens = syntax.tokens();
        directory = Path.of(compilation.directory());
        Set<String> names = new LinkedHashSet<>(List.of(compilation.source()));
        Set<String> ours = new HashSet<>();
        for (Token token : tokens.all()) {
            if (!token.system()) {
                (token.text().startsWith("__advise_dialect_") ? ours : names).add(token.file());
            }
        }
        names.addAll(tokens.userHeaders());
        names.stream().filter(name -> !ours.contains(name)).forEach(this::file);
        positions = new SourcePositions(
                syntax,
                name -> Optional.ofNullable(files.get(file(name)).text()).map(text -> text.getBytes(ISO_8859_1)));
        macros = new MacroConstants(syntax, files, new MacroOrigins(tokens, positions));
    }

    List<SourceFile> files() {
        return List.copyOf(files);
    }

    boolean isInMainFile(int token) {
        return !tokens.get(token).system() && file(tokens.get(token).file()) == 0;
    }

    MacroConstants macros() {
        return macros;
    }

    Place place(int token) {
        SourcePositions.Position position = positions.of(token);
        return new Place(file(tokens.get(token).file()), position.line(), position.column());
    }

    private int file(String name) {
        return byName.computeIfAbsent(
                name,
                key -> byPath.computeIfAbsent(absolute(name), path -> {
                    files.add(new SourceFile(path, read(name)));
                    return files.size() - 1;
                }));
    }

    private String absolute(String name) {
        try {
            return directory.resolve(name).normalize().toString();
        } catch (InvalidPathException e) {
            return name; // a #line directive may say anything
        }
    }

    /** By the name as given, since {@code link/..} need not be where the normalized path says. */
    private @Nullable String read(String name) {
        try {
            Path path = directory.resolve(name);
            return Files.isRegularFile(path) ? Files.readString(path, ISO_8859_1) : null;
        } catch (IOException | InvalidPathException e) {
            return null;
        }
    }
}
