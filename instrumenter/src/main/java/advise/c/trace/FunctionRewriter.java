package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.InlineOnly;
import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Applies the probes of one function, and gives it its frame. */
final class FunctionRewriter {
    /** Hints that must stand right before their loop, where a hook now does. */
    private static final Pattern LOOP_HINT =
            Pattern.compile("(GCC (unroll|ivdep|novector)|clang loop|(no)?unroll(_and_jam)?)\\b");

    private static final String LIGHT_ENTRY =
            " const struct __advise_visit __advise_visit __attribute__((__cleanup__(__advise_return_lightly)))"
                    + " = __advise_enter_lightly(&%s, %d); const unsigned %s = __advise_visit.__frame;";

    private final Lowered.Routine function;
    private final Tokens tokens;
    private final Shapes shapes;
    private final Edits edits;
    private final Taps taps;
    private final AccessHooks accesses;
    private final CallHooks calls;
    private final FlowHooks flow;

    FunctionRewriter(Lowered.Routine function, Lowered lowered, TranslationUnit syntax, Shapes shapes, Edits edits) {
        this.function = function;
        this.shapes = shapes;
        this.edits = edits;
        tokens = syntax.tokens();
        taps = new Taps(edits, function.temporaries());
        accesses = new AccessHooks(taps, shapes, syntax.clang());
        calls = new CallHooks(taps, shapes, lowered);
        flow = new FlowHooks(taps, shapes, lowered.unit());
    }

    void rewrite() {
        function.probes().forEach(this::insert);
        edits.after(function.definition().body().opening(), prologue());
        if (!function.parameters().isEmpty()) {
            function.definition().registers().forEach(this::unregisterParameter);
        }
        removeHints(function.definition().body().range());
        keepLinkable(function.definition());
        if (shapes.isCalledInLightLoop(function.region())) {
            suggestInlining(function.definition());
        }
    }

    private void insert(Probe probe) {
        if (probe instanceof Probe.OnAccess access) {
            accesses.insert(access);
        } else if (probe instanceof Probe.OnCall call) {
            calls.insert(call);
        } else if (probe instanceof Probe.OnFlow path) {
            flow.insert(path);
        } else if (probe instanceof Probe.Declared declared) {
            declared(declared);
        }
    }

    /** All that the hooks of a statement need to have declared, but for the frame. A focused loop repeats it. */
    String locals() {
        return taps.declarations() + frameLocals();
    }

    private static String frameLocals() {
        return " const unsigned %s = %s.__site;".formatted(Hooks.SITE_BASE, Hooks.UNIT);
    }

    private String prologue() {
        StringBuilder text = new StringBuilder(taps.declarations());
        for (Probe probe : function.probes()) {
            if (probe instanceof Probe.Replacing replacing) {
                text.append(Hooks.statement(Hooks.hook("replacing", Hooks.call(replacing.call()))));
            }
        }
        if (shapes.isLight(function.region())) {
            text.append(LIGHT_ENTRY.formatted(Hooks.UNIT, function.region(), Hooks.FRAME));
            text.append(frameLocals());
        } else if (shapes.hasFrame(function.region())) {
            text.append(" const unsigned %s __attribute__((__cleanup__(__advise_return))) = %s;"
                    .formatted(Hooks.FRAME, Hooks.hook("enter", "&" + Hooks.UNIT, function.region())));
            text.append(frameLocals());
        }
        text.append(Hooks.statement(flow.count(function.counter())));
        function.parameters().forEach(parameter -> text.append(Hooks.statement(accesses.birth(parameter))));
        for (Expression size : function.definition().parameterSizes()) {
            text.append(edits.touches(size.range()) ? " (void)(" + edits.extract(size.range()) + ");" : "");
        }
        return text.toString();
    }

    /** A later initializer may read the variable, so between two declarators the events ride on a third. */
    private void declared(Probe.Declared declared) {
        Statement.Declaration declaration = declared.declaration();
        String events = accesses.birth(declared.birth());
        declaration.register().ifPresent(keyword -> edits.replace(keyword, "auto"));
        if (isFollowedByCode(declared) && declared.cleanup() == NONE) {
            edits.wrap(
                    declared.declarator().range(),
                    "",
                    ", *__advise_born_%d = (%s, (void *)0)"
                            .formatted(declared.birth().variable(), events));
        } else {
            String guard = declared.cleanup() == NONE ? "" : calls.cleanupGuard(declared.cleanup());
            edits.wrap(declaration.range(), "", Hooks.statement(events) + guard);
        }
    }

    private static boolean isFollowedByCode(Probe.Declared declared) {
        return declared.birth().symbol().storage() == Symbol.Storage.AUTOMATIC
                && declared.declaration().declarators().stream()
                        .anyMatch(later -> later.first() > declared.declarator().last()
                                && (later.initializer().isPresent()
                                        || !later.sizes().isEmpty()));
    }

    /** Its hooks make it look too large for that. Only a static function means the same with the keyword. */
    private void suggestInlining(FunctionDefinition definition) {
        IntStream.range(definition.first(), definition.body().first())
                .takeWhile(token -> tokens.get(token).kind() == Token.Kind.WORD)
                .filter(token -> tokens.get(token).text().equals("static"))
                .forEach(keyword -> edits.replace(keyword, "static __inline__"));
    }

    private void keepLinkable(FunctionDefinition definition) {
        if (function.inlineOnly() != InlineOnly.UNCHANGED) {
            String replacement = function.inlineOnly() == InlineOnly.WEAK
                    ? "__attribute__((__weak__))"
                    : "__inline__ __attribute__((__always_inline__))";
            IntStream.range(definition.first(), definition.body().first())
                    .filter(token -> tokens.get(token).text().matches("(__)?inline(__)?"))
                    .forEach(keyword -> edits.replace(keyword, replacement));
        }
    }

    /** In old code {@code register} may be all there is of a parameter's type. */
    private void unregisterParameter(int keyword) {
        boolean alone = tokens.get(keyword - 1).kind() == Token.Kind.PUNCTUATOR
                && (tokens.get(keyword + 1).kind() == Token.Kind.PUNCTUATOR
                        || function.definition().parameters().stream()
                                .anyMatch(parameter -> parameter
                                        .name()
                                        .equals(tokens.get(keyword + 1).text())));
        edits.replace(keyword, alone ? "int" : " ");
    }

    /** Hooks come between a {@code fallthrough} and its case, and a frame is closed after a would-be tail call. */
    private void removeHints(TokenRange body) {
        tokens.pragmasIn(body).stream()
                .filter(pragma -> LOOP_HINT.matcher(pragma.text()).lookingAt())
                .forEach(pragma -> edits.replace(pragma.token(), ""));
        tokens.attributesIn(body).stream()
                .filter(attribute -> attribute.name().equals("fallthrough")
                        || attribute.name().equals("musttail"))
                .forEach(attribute -> edits.remove(attribute.specifier()));
    }
}
