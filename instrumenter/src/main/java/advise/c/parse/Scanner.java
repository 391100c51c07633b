package advise.c.parse;

import advise.c.syntax.Definitions;
import advise.c.syntax.Pragma;
import advise.c.syntax.Token;
import advise.c.syntax.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs the lexer over the whole text, and gives each token its place in the user's files. */
final class Scanner {
    private static final Pattern PRAGMA = Pattern.compile("#\\s*pragma\\b(.*)", Pattern.DOTALL);

    private final Dialect dialect;
    private final LineMarkers markers = new LineMarkers();
    private final List<Token> tokens = new ArrayList<>();
    private final List<Lexeme> lexemes = new ArrayList<>();
    private final List<Pragma> pragmas = new ArrayList<>();

    private Scanner(Dialect dialect) {
        this.dialect = dialect;
    }

    static ScannedText scan(String preprocessed, Dialect dialect) {
        var definitions = new Definitions(preprocessed);
        String text = definitions.rest();
        Scanner scanner = new Scanner(dialect);
        Lexer lexer = new Lexer(text);
        while (lexer.advance()) {
            scanner.take(lexer.type(), lexer.spelling(), lexer.start(), lexer.line());
        }
        Asides asides = new Asides(scanner.lexemes);
        Tokens tokens = new Tokens(
                text,
                Collections.unmodifiableList(scanner.tokens),
                asides.attributes(),
                List.copyOf(scanner.pragmas),
                scanner.markers.userHeaders(),
                definitions);
        return new ScannedText(tokens, scanner.lexemes, asides.hidden());
    }

    private void take(int type, String text, int start, int physicalLine) {
        if (type == CGrammarParser.Directive) {
            Matcher pragma = PRAGMA.matcher(text);
            if (!pragma.matches()) {
                markers.read(text, physicalLine);
                return;
            }
            pragmas.add(new Pragma(tokens.size(), pragma.group(1).strip().replaceAll("\\s+", " ")));
        }
        Token token = new Token(
                kind(type, text), text, start, markers.file(), markers.line(physicalLine), markers.inSystemHeader());
        if (tokens.size() == Limits.TOKENS) {
            throw Limits.tooLong(token);
        }
        if (type == CGrammarParser.LeftParen) {
            markAtomicSpecifier();
        }
        lexemes.add(new Lexeme(dialect.lacksKeyword(text) ? CGrammarParser.Identifier : type, text, tokens.size()));
        tokens.add(token);
    }

    private void markAtomicSpecifier() {
        int previous = lexemes.size() - 1;
        if (previous >= 0 && lexemes.get(previous).getText().equals("_Atomic")) {
            lexemes.get(previous).setType(CGrammarParser.AtomicOf);
        }
    }

    private static Token.Kind kind(int type, String text) {
        return switch (type) {
            case CGrammarParser.Identifier -> Token.Kind.WORD;
            case CGrammarParser.Number -> Token.Kind.NUMBER;
            case CGrammarParser.Character -> Token.Kind.CHARACTER;
            case CGrammarParser.StringLiteral -> Token.Kind.STRING;
            case CGrammarParser.Directive -> Token.Kind.PRAGMA;
            default -> Character.isJavaIdentifierStart(text.charAt(0)) ? Token.Kind.WORD : Token.Kind.PUNCTUATOR;
        };
    }
}
