package advise.c.trace;

import static java.util.stream.Collectors.joining;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.lower.Trees;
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
import java.util.stream.Stream;

/**
 * A static copy of a function, for the time outside the focus. It calls the copies of other functions directly, so the
 * compiler optimizes it as it would the original. Its only hooks follow the heap's blocks and the life of the process.
 */
final class PlainCopy {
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

        boolean isDeclaredBefore(Symbol function, FunctionDefinition user) {
            return declaredAt.getOrDefault(function, Integer.MAX_VALUE) < user.first();
        }
    }

    private final FunctionDefinition definition;
    private final Edits edits;
    private final Set<String> called = new LinkedHashSet<>();

    PlainCopy(Lowered.Routine function, Tokens tokens, Callees callees) {
        definition = function.definition();
        edits = new Edits(tokens);
        StaticTwin.PLAIN.make(definition, edits);
        Trees.all(definition, Expression.Call.class).forEach(call -> redirect(call, callees));
        addHooks(function);
    }

    /** The copy comes first, and can mention the original only if that has a declaration or a prototype. */
    static boolean isPossible(FunctionDefinition definition, Tokens tokens, Callees callees) {
        Symbol.Function self = definition.symbol();
        return !self.type().variadic()
                && !self.returnsTwice()
                && (self.type().prototyped()
                        || callees.isDeclaredBefore(self, definition)
                        || Trees.all(definition, Expression.Name.class)
                                .noneMatch(name -> name.symbol().equals(self)))
                && definition.parameters().stream()
                        .noneMatch(parameter -> parameter.name().isEmpty())
                && definition.parameterSizes().stream().noneMatch(Trees::hasEffects)
                && texts(StaticTwin.head(definition), tokens).noneMatch("{"::equals)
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
                .map(name -> "static __typeof__(%s) %s; ".formatted(name, StaticTwin.PLAIN.nameFor(name)))
                .collect(joining());
        return prototypes + edits.text(definition.range());
    }

    /** The linker may choose another definition for a weak function. */
    private void redirect(Expression.Call call, Callees callees) {
        if (call.callee().unwrapped() instanceof Expression.Name name
                && name.symbol() instanceof Symbol.Function callee
                && callees.copied.contains(callee)) {
            boolean declared = callees.isDeclaredBefore(callee, definition);
            if (callee.equals(definition.symbol()) || (declared && !callee.hasAttribute("weak"))) {
                edits.replace(name.first(), StaticTwin.PLAIN.nameFor(callee.name()));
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

    private static Stream<String> texts(TokenRange range, Tokens tokens) {
        return tokens.all().subList(range.first(), range.last() + 1).stream().map(Token::text);
    }
}
