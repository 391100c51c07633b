package advise.c.trace;

import static advise.model.Unit.NONE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import advise.c.lower.Lowered;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import advise.model.Callee;
import advise.model.Region;
import advise.model.Unit;
import advise.model.UnitCodec;
import advise.runtime.RuntimeSources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Puts a traced file together: the runtime's header, the rewritten program, and the unit's registration. */
record UnitText(TranslationUnit syntax, Lowered lowered, Shapes shapes, Optional<FocusRewriter> focus) {
    /** The compiler takes the name of the file, and its directory, from markers at the very start. */
    private static final Pattern FIRST_MARKERS = Pattern.compile("# \\d+ \".*\\n(# \\d+ \".*//\"\\n)?");

    private static final String OUR_MARKER = "\n# 1 \"<advise>\" 3\n";
    private static final int BYTES_PER_LINE = 1024;

    /** A traced function counts, so the compiler must not merge or drop its calls. Nor can we tell which are traced. */
    private static final Set<String> PROMISES = Set.of("pure", "const", "reproducible", "unsequenced");

    byte[] bytes() {
        Matcher markers = FIRST_MARKERS.matcher(syntax.tokens().text());
        StringBuilder out = new StringBuilder(markers.lookingAt() ? markers.group() : "");
        out.append(OUR_MARKER).append(RuntimeSources.header());
        out.append("static struct __advise_unit %s;\n".formatted(Hooks.UNIT));
        out.append("static unsigned long __advise_counters[%s];\n"
                .formatted(lowered.unit().counters().size() + 1));
        out.append("static struct __advise_stride %s[%d];\n"
                .formatted(Hooks.STRIDES, lowered.unit().sites().size() + 1));
        shapes.batches().forEach(batch -> out.append(batch.definitions(lowered.unit())));
        focus.ifPresent(rewriter -> out.append(rewriter.preamble()));
        edits().appendTo(out);
        appendRegistration(out.append(OUR_MARKER));
        return out.toString().getBytes(ISO_8859_1);
    }

    private Edits edits() {
        Tokens tokens = syntax.tokens();
        Edits edits = new Edits(tokens);
        tokens.attributes().stream()
                .filter(attribute -> PROMISES.contains(attribute.name())
                        && !tokens.get(attribute.first()).system())
                .forEach(attribute -> edits.remove(attribute.range()));
        lowered.annotationTokens().forEach(edits::remove);
        for (Lowered.Routine function : lowered.functions()) {
            FunctionRewriter rewriter = new FunctionRewriter(function, lowered, syntax, shapes, edits);
            rewriter.rewrite();
            focus.ifPresent(focused -> focused.rewrite(function, edits, rewriter.locals()));
        }
        return edits;
    }

    private void appendRegistration(StringBuilder out) {
        Unit unit = lowered.unit();
        byte[] model = UnitCodec.encode(unit);
        Map<String, Object> values = Map.ofEntries(
                Map.entry("MODEL", literal(model)),
                Map.entry("IDENTITY", UnitCodec.identity(model)),
                Map.entry("REGIONS", lines(unit.regions().size(), this::region)),
                Map.entry("OUTER_CALLS", lines(unit.calls().size(), call -> afterReturn(call) + ",")),
                Map.entry("DESCRIPTION", description()),
                Map.entry("REGION_COUNT", unit.regions().size()),
                Map.entry("CALL_COUNT", unit.calls().size()),
                Map.entry("SITE_COUNT", unit.sites().size()),
                Map.entry("VARIABLE_COUNT", unit.variables().size()),
                Map.entry("TARGET_COUNT", unit.targets().size()),
                Map.entry("COUNTER_COUNT", unit.counters().size()));
        // Every second piece is a name.
        String[] pieces = template().split("@", -1);
        for (int piece = 0; piece < pieces.length; piece++) {
            out.append(piece % 2 == 0 ? pieces[piece] : values.get(pieces[piece]));
        }
    }

    private String region(int index) {
        int parent = lowered.unit().regions().get(index) instanceof Region.Loop loop ? loop.parent() : NONE;
        return "{" + parent + ", " + shapes.shape(index) + "},";
    }

    /** Code outside the unit may call back more than once. */
    private int afterReturn(int call) {
        return lowered.unit().calls().get(call).callee().kind() == Callee.Kind.TRACED
                ? lowered.outerCalls().get(call)
                : call;
    }

    private String description() {
        List<Symbol.Function> targets = lowered.targets();
        return lines(
                        lowered.globals().size(),
                        index -> Hooks.statement(Hooks.birth(lowered.globals().get(index))))
                + lines(
                        targets.size(),
                        index -> Hooks.statement(Hooks.hook(
                                "target",
                                Hooks.UNIT + ".__target + " + index,
                                "(void (*)(void))" + targets.get(index).name())));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count)
                .mapToObj(index -> line.apply(index) + "\n")
                .collect(joining());
    }

    /** Escapes alone, which no character set or trigraph can change. */
    private static String literal(byte[] bytes) {
        StringBuilder out = new StringBuilder();
        for (int start = 0; start < bytes.length; start += BYTES_PER_LINE) {
            out.append("\n\"")
                    .append(escapes(bytes, start, Math.min(start + BYTES_PER_LINE, bytes.length)))
                    .append('"');
        }
        return out.toString();
    }

    private static String escapes(byte[] bytes, int start, int end) {
        byte[] text = new byte[4 * (end - start)];
        for (int from = start, to = 0; from < end; from++) {
            text[to++] = '\\';
            text[to++] = (byte) ('0' + ((bytes[from] >> 6) & 3));
            text[to++] = (byte) ('0' + ((bytes[from] >> 3) & 7));
            text[to++] = (byte) ('0' + (bytes[from] & 7));
        }
        return new String(text, ISO_8859_1);
    }

    private static String template() {
        try (InputStream in = requireNonNull(UnitText.class.getResourceAsStream("registration.template"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
