package advise.c.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Symbol;
import advise.c.syntax.TranslationUnit;
import advise.runtime.RuntimeSources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns a traced unit into one that is traced only within the focused loops. Any function may be called from there,
 * from any file, so each passes its calls on to one of two twins: its traced text while tracing is on, and else a
 * {@link PlainCopy}. In the plain copy of its function, a focused loop has its traced text, and
 * turns tracing on around it.
 *
 * <p>A function that cannot be copied runs its traced text all the time, with hooks that return at once.
 */
final class FocusRewriter {
    private static final String START = """
            static __attribute__((__constructor__(1))) void __advise_focus_self(void)
            { static const unsigned __loops[] = {%s0}; __advise_focus_on(&__advise_self, __loops, %d); }
            static const unsigned __advise_frame = 0, __advise_sites = 0;
            """;

    private static final String DISPATCHER = "static __typeof__(%1$s) %2$s; %3$s"
            + " { if (__builtin_expect(!__advise_state.__directory, 1)) return %1$s(%4$s); return %2$s(%4$s); }";

    private final TranslationUnit syntax;
    private final Lowered lowered;
    private final List<Integer> loops;
    private final Map<Symbol, SharedStatics> copied = new HashMap<>();
    private final PlainCopy.Callees callees;

    /** {@code uncopied} are functions whose copies have not compiled. */
    FocusRewriter(TranslationUnit syntax, Lowered lowered, Focus focus, Set<Symbol.Function> uncopied) {
        this.syntax = syntax;
        this.lowered = lowered;
        loops = focus.loopsIn(lowered.unit());
        callees = new PlainCopy.Callees(syntax, copied.keySet());
        for (Lowered.Routine function : lowered.functions()) {
            FunctionDefinition definition = function.definition();
            if (!uncopied.contains(definition.symbol()) && PlainCopy.isPossible(definition, syntax.tokens(), callees)) {
                SharedStatics.of(definition, syntax.tokens())
                        .ifPresent(statics -> copied.put(definition.symbol(), statics));
            }
        }
    }

    /** What has to precede the program. Outside a traced function, the frame is 0. */
    String preamble() {
        try (InputStream header = RuntimeSources.class.getResourceAsStream("advise_focus.h")) {
            return new String(header.readAllBytes(), UTF_8)
                    + START.formatted(loops.stream().map(loop -> loop + ", ").collect(joining()), loops.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes the edits that trace the function, and the declarations that those rely on. */
    void rewrite(Lowered.Routine function, Edits traced, String locals) {
        List<FocusedLoop> focused = function.probes().stream()
                .filter(probe -> probe instanceof Probe.Loop loop && loops.contains(loop.region()))
                .map(probe -> new FocusedLoop((Probe.Loop) probe, function, lowered.unit()))
                .toList();
        FunctionDefinition definition = function.definition();
        SharedStatics statics = copied.get(definition.symbol());
        if (statics == null) {
            focused.forEach(loop -> loop.enclose(traced));
            PlainCopy.noteJumps(function, new Taps(traced, function.temporaries()));
            return;
        }
        statics.removeFrom(traced);
        PlainCopy copy = new PlainCopy(function, syntax.tokens(), callees);
        statics.removeFrom(copy.edits());
        lowered.annotationTokens().stream()
                .filter(annotation -> definition.range().contains(annotation.first()))
                .forEach(copy.edits()::remove);
        focused.forEach(loop -> loop.transplant(traced, copy.edits(), locals));
        Symbol.Function self = definition.symbol();
        String head = traced.text(StaticTwin.head(definition));
        String prototype = self.type().prototyped() && !callees.isDeclaredBefore(self, definition)
                ? head + ";" + traced.backTo(definition.first())
                : "";
        String plain = prototype + statics.declarations() + copy.text() + traced.backTo(definition.first());
        String original = dispatcher(definition, head) + traced.backTo(definition.first());
        StaticTwin.TRACED.make(definition, traced);
        traced.overwrite(definition.range(), statics.renamed(plain + original + traced.text(definition.range())));
    }

    private static String dispatcher(FunctionDefinition definition, String head) {
        String name = definition.symbol().name();
        return DISPATCHER.formatted(
                StaticTwin.PLAIN.nameFor(name),
                StaticTwin.TRACED.nameFor(name),
                head,
                definition.parameters().stream().map(Symbol::name).collect(joining(", ")));
    }
}
