package advise.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import advise.c.parse.SourcePositions;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.c.syntax.TranslationUnit;
import advise.findings.Location;
import advise.model.Unit;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One unit's typed syntax tree, and the way from its nodes to the user's text. Tokens that came out of a macro all
 * stand at the macro's name, so a node has text of its own only if it holds each use of a macro wholly or not at all.
 */
public final class Code {
    private final Project project;
    private final int number;
    private final TranslationUnit syntax;
    private final SourcePositions positions;
    private final Map<String, Optional<SourceText>> files = new HashMap<>();

    Code(Project project, int number, TranslationUnit syntax) {
        this.project = project;
        this.number = number;
        this.syntax = syntax;
        positions = new SourcePositions(
                syntax, name -> file(name).map(file -> file.text().getBytes(ISO_8859_1)));
    }

    /** Its index among the program's units. */
    public int number() {
        return number;
    }

    public Unit model() {
        return project.program().units().get(number);
    }

    public TranslationUnit syntax() {
        return syntax;
    }

    /** Where findings and the model place a token. */
    public Location locate(int token) {
        SourcePositions.Position position = positions.of(token);
        String name = syntax.tokens().get(token).file();
        return new Location(
                file(name).map(file -> project.shown(file.path())).orElse(name), position.line(), position.column());
    }

    /** The function whose text holds the place. */
    public Optional<FunctionDefinition> functionAt(Location place) {
        return syntax.functions().stream()
                .filter(function -> syntax.tokens().get(function.first()).line() <= place.line())
                .filter(function ->
                        locate(function.first()).compareTo(place) <= 0 && place.compareTo(locate(function.last())) <= 0)
                .findFirst();
    }

    /** The nodes of a kind that start at the place, outermost first. A macro can put several side by side. */
    public <T extends Node> List<T> nodesAt(Location place, Class<T> kind) {
        return functionAt(place).stream()
                .flatMap(function -> Nodes.all(function, kind))
                .filter(node -> locate(node instanceof Statement.Loop loop ? loop.keyword() : node.first())
                        .equals(place))
                .toList();
    }

    public Optional<Excerpt> excerpt(Node node) {
        return excerpt(node.range());
    }

    /** The text that gave exactly these tokens; empty if a macro or a file ends or starts among them. */
    public Optional<Excerpt> excerpt(TokenRange range) {
        if (range.last() < range.first()) {
            return Optional.empty();
        }
        Optional<Excerpt> first =
                word(range.first()).filter(word -> !word(range.first() - 1).equals(Optional.of(word)));
        Optional<Excerpt> last =
                word(range.last()).filter(word -> !word(range.last() + 1).equals(Optional.of(word)));
        return first.flatMap(start -> last.filter(
                        end -> end.file().equals(start.file()) && start.start() <= end.start())
                .map(end -> start.through(isWritten(range.last()) ? end : withArguments(end, range.last()))));
    }

    /** The text of a statement around which lines can be put, so not among the arguments of a macro. */
    public Optional<Excerpt> statement(Statement statement) {
        return excerpt(statement)
                .filter(text -> functionAt(locate(statement.first()))
                        .flatMap(function -> word(function.body().first()))
                        .filter(brace -> depth(text.file().words().between(brace.start(), text.start())) <= 0)
                        .isPresent());
    }

    /** Whether the token stands in the user's text as it is, and came out of no macro. */
    public boolean isWritten(int token) {
        Optional<Excerpt> word = word(token);
        return word.isPresent()
                && word.get().text().equals(syntax.tokens().get(token).text())
                && !word.equals(word(token - 1))
                && !word.equals(word(token + 1));
    }

    /** The token as written, or the name of the macro that it came out of. */
    public Optional<Excerpt> word(int token) {
        if (token < 0
                || token >= syntax.tokens().all().size()
                || syntax.tokens().get(token).system()) {
            return Optional.empty();
        }
        SourcePositions.Position position = positions.of(token);
        return file(syntax.tokens().get(token).file()).flatMap(file -> {
            int offset = file.offset(position.line(), position.column());
            return file.words().between(offset, offset + 1).stream()
                    .findFirst()
                    .map(word -> new Excerpt(file, word.start(), word.end()));
        });
    }

    /** The whole use of the macro that the token came out of, or else the token. */
    public Optional<Excerpt> origin(int token) {
        int last = token;
        while (word(token).isPresent() && word(token).equals(word(last + 1))) {
            last++;
        }
        int end = last;
        return word(token).map(word -> isWritten(token) ? word : withArguments(word, end));
    }

    private Excerpt withArguments(Excerpt macro, int lastToken) {
        List<Words.Word> rest = macro.file().words().between(macro.end(), Integer.MAX_VALUE);
        if (rest.isEmpty()
                || !rest.get(0).text().equals("(")
                || word(lastToken + 1)
                        .filter(next -> next.start() == rest.get(0).start())
                        .isPresent()) {
            return macro;
        }
        int depth = 0;
        for (Words.Word word : rest) {
            depth += depth(List.of(word));
            if (depth == 0) {
                return new Excerpt(macro.file(), macro.start(), word.end());
            }
        }
        return macro;
    }

    private static int depth(List<Words.Word> words) {
        return words.stream()
                .mapToInt(word -> word.text().equals("(") ? 1 : word.text().equals(")") ? -1 : 0)
                .sum();
    }

    /** After {@code #line}, tokens are not where they claim to be. */
    private Optional<SourceText> file(String presumed) {
        return files.computeIfAbsent(
                presumed,
                name -> project.file(Path.of(model().compilation().directory())
                                .resolve(name)
                                .normalize()
                                .toString())
                        .filter(file -> !renumbers(file)
                                && project.file(model().files().get(0).path())
                                        .filter(Code::renumbers)
                                        .isEmpty()));
    }

    private static boolean renumbers(SourceText file) {
        return file.words().all().stream()
                .anyMatch(word -> word.isDirective() && word.directive().matches("line|\\d+"));
    }
}
