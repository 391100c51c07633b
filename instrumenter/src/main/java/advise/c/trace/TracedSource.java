package advise.c.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import advise.c.lower.Lowered;
import advise.c.lower.Lowering;
import advise.c.parse.CParser;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Symbol;
import advise.c.syntax.TranslationUnit;
import advise.model.Compilation;
import advise.model.Place;
import advise.model.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One preprocessed file, rewritten so that it reports to the runtime. */
public final class TracedSource {
    private final TranslationUnit syntax;
    private final Lowering lowering;
    private final Map<Symbol.Function, String> excluded;
    private final Lowered lowered;
    private final Focus focus;
    private final Set<Symbol.Function> uncopied;

    private TracedSource(
            TranslationUnit syntax,
            Lowering lowering,
            Map<Symbol.Function, String> excluded,
            Focus focus,
            Set<Symbol.Function> uncopied) {
        this.syntax = syntax;
        this.lowering = lowering;
        this.excluded = excluded;
        this.focus = focus;
        this.uncopied = uncopied;
        lowered = lowering.lower(excluded);
    }

    public static TracedSource of(byte[] preprocessed, Compilation compilation) {
        return of(preprocessed, compilation, Focus.NONE);
    }

    public static TracedSource of(byte[] preprocessed, Compilation compilation, Focus focus) {
        TranslationUnit syntax = CParser.parseUsed(new String(preprocessed, ISO_8859_1));
        return new TracedSource(syntax, new Lowering(syntax, compilation), Map.of(), focus, Set.of());
    }

    /** Preprocessed C, to be compiled with {@code -w} and the user's other options. */
    public byte[] text() {
        Optional<FocusRewriter> focused =
                focus.isNone() ? Optional.empty() : Optional.of(new FocusRewriter(syntax, lowered, focus, uncopied));
        return new UnitText(syntax, lowered, new Shapes(lowered), focused).bytes();
    }

    /** One line for each function that is left untraced, and for each annotation that is ignored. */
    public List<String> warnings() {
        Unit unit = lowered.unit();
        Stream<String> ignored = unit.annotations().misuses().stream()
                .map(misuse -> "%s:%d:%d: %s; it is ignored"
                        .formatted(
                                fileName(unit, misuse.place()),
                                misuse.place().line(),
                                misuse.place().column(),
                                misuse.message()));
        Stream<String> untraced = unit.untraced().stream()
                .map(function -> "%s:%d: %s is left untraced: %s"
                        .formatted(
                                fileName(unit, function.place()),
                                function.place().line(),
                                function.name(),
                                function.reason()));
        return Stream.concat(untraced, ignored).toList();
    }

    /** The same source with the functions that the diagnostics point into left untraced, if they point into any. */
    public Optional<TracedSource> without(String compilerDiagnostics) {
        List<FunctionDefinition> traced =
                lowered.functions().stream().map(Lowered.Routine::definition).toList();
        Map<Symbol.Function, String> culprits = Diagnostics.culprits(compilerDiagnostics, traced, syntax.tokens());
        if (culprits.isEmpty()) {
            return Optional.empty();
        }
        Set<Symbol.Function> suspects = new HashSet<>(uncopied);
        if (!focus.isNone() && suspects.addAll(culprits.keySet())) {
            // The fault may lie in their plain copies alone.
            return Optional.of(new TracedSource(syntax, lowering, excluded, focus, suspects));
        }
        culprits.putAll(excluded);
        return Optional.of(new TracedSource(syntax, lowering, culprits, focus, uncopied));
    }

    public boolean isForClang() {
        return syntax.clang();
    }

    public Unit unit() {
        return lowered.unit();
    }

    private static String fileName(Unit unit, Place place) {
        return place.file() == 0
                ? unit.compilation().source()
                : unit.files().get(place.file()).path();
    }
}
