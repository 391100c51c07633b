package advise.c.trace;

import static java.util.stream.Collectors.joining;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.lower.Trees;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import advise.library.Effect;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A static copy of a function, for the time outside the focus. It calls the copies of other functions directly, so the
 * compiler optimizes it as it would the original. Its only hooks follow the heap's blocks and the life of the process.
 */
final class PlainCopy {
    private static final Set<String> KEPT_ATTRIBUTES = Set.of(
            "always_inline",
            "noinline",
            "flatten",
            "hot",
            "cold",
            "optimize",
            "target",
            "target_clones",
            "noreturn",
            "unused",
            "vector_size",
            "mode",
            "ms_abi",
            "sysv_abi",
            "no_sanitize",
            "no_sanitize_address");
    private static final Set<String> OWN_NAME = Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");
    private static final Set<Effect.Flag> PROCESS_EVENTS = EnumSet.of(
            Effect.Flag.LEAVE, Effect.Flag.SIGNAL, Effect.Flag.RAISES, Effect.Flag.THREADS, Effect.Flag.MAPS);

    /** These would tell the copy from the original. */
    private static final Pattern SELF_AWARE =
            Pattern.compile("__builtin_(FUNCTION|return_address|frame_address|apply_args)");

    /** A label or a directive would be there twice. */
    private static final Pattern ASSEMBLY_THAT_DEFINES = Pattern.compile("[A-Za-z_][\\w.]*:|\\.(globa?l|macro|set)");

    /** Which functions have a copy, and from where on they can be named. */
    static final class Callees {
        private final Set<Symbol> copied;
        private final Map<Symbol, Integer> declaredAt = new HashMap<>();

        Callees(TranslationUnit syntax, Set<Symbol> copied) {
            this.copied = copied;
            syntax.functions().forEach(function -> declaredAt.put(function.symbol(), function.last()));
            syntax.declarations().stream()
                    .flatMap(declaration -> declaration.declarators().stream())
                    .forEach(declarator -> declaredAt.merge(declarator.symbol(), declarator.last(), Math::min));
        }

        private boolean isDeclaredBefore(Symbol function, FunctionDefinition user) {
            return declaredAt.getOrDefault(function, Integer.MAX_VALUE) < user.first();
        }
    }

    private final FunctionDefinition definition;
    private final Tokens tokens;
    private final Edits edits;
    private final Set<String> called = new LinkedHashSet<>();

    PlainCopy(Lowered.Routine function, Tokens tokens, Callees callees) {
        definition = function.definition();
        this.tokens = tokens;
        edits = new Edits(tokens);
        makeStatic();
        keepOwnName();
        Trees.all(definition, Expression.Call.class).forEach(call -> redirect(call, callees));
        addHooks(function);
    }

    /** The copy comes first, so the function's own name is known in it only from an earlier declaration. */
    static boolean isPossible(FunctionDefinition definition, Tokens tokens, Callees callees) {
        Symbol.Function self = definition.symbol();
        long mentions = Trees.all(definition, Expression.Name.class)
                .filter(name -> name.symbol().equals(self))
                .count();
        long calls = Trees.all(definition, Expression.Call.class)
                .filter(call -> call.callee().unwrapped() instanceof Expression.Name name
                        && name.symbol().equals(self))
                .count();
        return !self.type().variadic()
                && !self.returnsTwice()
                && (mentions == calls || callees.isDeclaredBefore(self, definition))
                && definition.parameters().stream()
                        .noneMatch(parameter -> parameter.name().isEmpty())
                && definition.parameterSizes().stream().noneMatch(Trees::hasEffects)
                && texts(head(definition), tokens).noneMatch("{"::equals)
                && texts(definition.range(), tokens).noneMatch(SELF_AWARE.asMatchPredicate())
                && !Trees.any(
                        definition,
                        node -> node instanceof Statement.Asm
                                && texts(node.range(), tokens).anyMatch(ASSEMBLY_THAT_DEFINES.asPredicate()));
    }

    /** A jump to a function that runs untraced leaves the focus. */
    static void noteJumps(Lowered.Routine function, Taps taps) {
        for (Probe probe : function.probes()) {
            if (probe instanceof Probe.Resume resume) {
                taps.after(resume.node(), value -> Hooks.hook("after_jump", Hooks.FRAME));
            }
        }
    }

    Edits edits() {
        return edits;
    }

    String text() {
        String prototypes = called.stream()
                .map(name -> "static __typeof__(%s) %s; ".formatted(name, nameOfCopy(name)))
                .collect(joining());
        return prototypes + edits.text(definition.range());
    }

    /** The first statement of the original. */
    String dispatch() {
        return " if (__builtin_expect(!__advise_state.__directory, 1)) return %s(%s);"
                .formatted(
                        nameOfCopy(definition.symbol().name()),
                        definition.parameters().stream().map(Symbol::name).collect(joining(", ")));
    }

    private void makeStatic() {
        int name = definition.symbol().token();
        edits.replace(name, nameOfCopy(definition.symbol().name()));
        IntStream.range(definition.first(), name)
                .filter(token -> Set.of("static", "extern", "__extension__")
                        .contains(tokens.get(token).text()))
                .forEach(keyword -> edits.replace(keyword, " "));
        int start = definition.first();
        for (var attribute : tokens.attributesIn(head(definition))) {
            start = attribute.specifier().first() == start
                    ? attribute.specifier().last() + 1
                    : start;
            if (!KEPT_ATTRIBUTES.contains(attribute.name())) {
                edits.remove(attribute.range());
            }
        }
        edits.wrap(new TokenRange(start, start), "static ", "");
    }

    private void keepOwnName() {
        Symbol.Function self = definition.symbol();
        IntStream.rangeClosed(definition.first(), definition.last())
                .filter(token -> OWN_NAME.contains(tokens.get(token).text()))
                .forEach(token -> edits.replace(token, '"' + self.name() + '"'));
        if (self.name().equals("main") && self.type().result() instanceof CType.Int) {
            edits.replace(definition.body().last(), "; return 0; }");
        }
    }

    /** The linker may choose another definition for a weak function. */
    private void redirect(Expression.Call call, Callees callees) {
        if (call.callee().unwrapped() instanceof Expression.Name name
                && name.symbol() instanceof Symbol.Function callee
                && callees.copied.contains(callee)) {
            boolean declared = callees.isDeclaredBefore(callee, definition);
            if (callee.equals(definition.symbol()) || (declared && !callee.hasAttribute("weak"))) {
                edits.replace(name.first(), nameOfCopy(callee.name()));
                if (declared) {
                    called.add(callee.name());
                }
            }
        }
    }

    private void addHooks(Lowered.Routine function) {
        Taps taps = new Taps(edits, function.temporaries());
        for (Probe probe : function.probes()) {
            if (probe instanceof Probe.Modelled call
                    && call.row().effects().stream().anyMatch(PlainCopy::isFollowed)) {
                new LibraryHooks(taps, call).insert();
            }
        }
        noteJumps(function, taps);
        edits.after(definition.body().opening(), taps.declarations());
    }

    private static boolean isFollowed(Effect effect) {
        return effect instanceof Effect.Allocate
                || effect instanceof Effect.Move
                || effect instanceof Effect.Free
                || (effect instanceof Effect.Flag flag && PROCESS_EVENTS.contains(flag));
    }

    private static TokenRange head(FunctionDefinition definition) {
        return new TokenRange(definition.first(), definition.body().first() - 1);
    }

    private static Stream<String> texts(TokenRange range, Tokens tokens) {
        return tokens.all().subList(range.first(), range.last() + 1).stream().map(Token::text);
    }

    private static String nameOfCopy(String name) {
        return "__advise_plain_" + name;
    }
}
