package advise.c.parse;

import advise.c.parse.CGrammarParser.ExternalDeclarationContext;
import advise.c.syntax.TokenRange;
import advise.c.syntax.TranslationUnit;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * Parses and types one preprocessed file, one file-scope declaration at a time, so that a fault costs only the
 * declaration that holds it. A function whose body does not parse is read again without the body, which still declares
 * it. The bodies in system headers are never read.
 */
public final class CParser {
    private final ScannedText text;
    private final List<Lexeme> lexemes;
    private final Outline outline;
    private final LexemeStream stream;
    private final UnitBinder unit;

    private CParser(String preprocessed) {
        Dialect dialect = new Dialect(preprocessed);
        text = Scanner.scan(preprocessed, dialect);
        lexemes = text.visible();
        outline = new Outline(lexemes);
        stream = new LexemeStream(lexemes, new TypedefNames(BasicTypes.PREDECLARED.keySet()));
        unit = new UnitBinder(new Binder(text, dialect));
    }

    /**
     * Parses the compiler's {@code -E} output, read as ISO-8859-1. Recursion follows the code's nesting, so deep code
     * needs a thread with a large stack.
     *
     * @throws advise.model.Refusal past 5,000,000 tokens or 20,000 levels of nesting
     */
    public static TranslationUnit parse(String preprocessed) {
        return new CParser(preprocessed).read(Optional.empty());
    }

    /** The same, but quicker, and without most declarations of the system's functions that the file does not use. */
    public static TranslationUnit parseUsed(String preprocessed) {
        CParser parser = new CParser(preprocessed);
        return parser.read(Optional.of(new UnusedPrototypes(parser.text, parser.lexemes)));
    }

    private TranslationUnit read(Optional<UnusedPrototypes> unused) {
        for (Outline.Ending ending : outline.endings()) {
            if (ending.isBody() && text.tokens().get(tokenAt(ending.first())).system()) {
                stream.skipBetween(ending.first(), ending.last());
            }
        }
        while (stream.index() < lexemes.size()) {
            int start = stream.index();
            int last = outline.endingFrom(start).last();
            if (unused.isPresent() && unused.get().isAt(start, last)) {
                stream.seek(last + 1);
                continue;
            }
            try {
                unit.add(parseOne());
            } catch (NotUnderstood fault) {
                recover(start, fault);
            }
        }
        return unit.finish();
    }

    private ExternalDeclarationContext parseOne() {
        try {
            return ScopedParser.reading(stream).externalDeclaration();
        } catch (ScopedParser.TooDeep e) {
            throw Limits.tooDeep(text.tokens().get(stream.LT(1).getTokenIndex()));
        } catch (ParseCancellationException e) {
            stream.names().returnToFileScope();
            Token at = e.getCause() instanceof RecognitionException cause ? cause.getOffendingToken() : stream.LT(1);
            throw new NotUnderstood(at.getTokenIndex(), "unsupported syntax at '" + at.getText() + "'");
        }
    }

    private void recover(int start, NotUnderstood fault) {
        int failed = stream.index();
        Outline.Ending ending = outline.endingFrom(failed);
        Optional<ExternalDeclarationContext> header = Optional.empty();
        if (ending.isBody() && failed > ending.first()) {
            stream.skipBetween(ending.first(), ending.last());
            stream.seek(start);
            header = parseAgain();
        }
        unit.addUnparsed(new TokenRange(text.withLeading(tokenAt(start)), tokenAt(ending.last())), header, fault);
        stream.seek(ending.last() + 1);
    }

    private Optional<ExternalDeclarationContext> parseAgain() {
        try {
            return Optional.of(parseOne());
        } catch (NotUnderstood e) {
            return Optional.empty();
        }
    }

    private int tokenAt(int position) {
        return lexemes.get(position).getTokenIndex();
    }
}
