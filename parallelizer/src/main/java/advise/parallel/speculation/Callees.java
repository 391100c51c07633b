package advise.parallel.speculation;

import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import advise.flow.CallGraph;
import advise.library.Effect;
import advise.library.Library;
import advise.model.Callee;
import advise.model.Region;
import advise.model.Unit;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.parallel.Reach;
import advise.profile.Ref;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.TextEdit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Decides what each call becomes in code that runs ahead. It stays if it only computes; it goes to a copy of the
 * function, made here; or the chunk gives up. Code that no run reached is not worth a copy.
 */
final class Callees {
    private static final Map<String, String> REPLACED = Map.of(
            "memcpy",
            "advise_memmove",
            "memmove",
            "advise_memmove",
            "memset",
            "advise_memset",
            "strlen",
            "advise_strlen");
    /** The table calls these pure, but they depend on the thread. */
    private static final String UNSAFE = "pthread_.*|gettid";

    private final Context context;
    private final CallGraph graph;
    private final Contention contention;
    private final Rarity rarity;
    private final Set<String> usersMacros;
    private final String suffix;
    private final Map<Ref, String> names = new HashMap<>();
    /** By the original, which several units may have from one header. */
    private final Map<Excerpt, TextEdit> edits = new LinkedHashMap<>();

    /** Some code that is being copied from a function. */
    record Copy(Original original, Reprint out, Expansions expansions, Set<String> prototypes) {}

    Callees(Context context, CallGraph graph, Contention contention, Rarity rarity, String suffix) {
        this.context = context;
        this.graph = graph;
        this.contention = contention;
        this.rarity = rarity;
        this.suffix = suffix;
        usersMacros = context.project().macros();
    }

    /** The copies made so far, each after its original. */
    List<TextEdit> edits() {
        return List.copyOf(edits.values());
    }

    Copy open(Original original) {
        var expansions = new Expansions(usersMacros);
        return new Copy(original, new Reprint(original, expansions::add), expansions, new LinkedHashSet<>());
    }

    Sandbox sandbox(Copy copy, Node extent, Predicate<Symbol.Variable> own) {
        return new Sandbox(
                new Accesses(copy.original(), copy.out(), own, contention),
                extent,
                rarity,
                call -> rewrite(call, copy),
                call -> isHarmless(call, copy.original().code()));
    }

    /** Puts a copy's text after its original, with what it needs. */
    void close(Copy copy, String name, String comment, String text) {
        List<String> lines = new ArrayList<>(List.of(""));
        lines.addAll(copy.prototypes());
        lines.addAll(copy.expansions().checks(name));
        lines.addAll(lines.size() > 1 ? List.of("") : List.of());
        lines.addAll(List.of("/* " + comment + " Written by advise: renew it when that changes. */", text));
        TextEdit edit = copy.original().whole().linesAfter(lines).onlyOnce();
        if (!edits.computeIfAbsent(copy.original().whole(), key -> edit).equals(edit)) {
            throw new Declined(
                    copy.original().name() + " is compiled in several files, which would need different copies");
        }
    }

    private boolean rewrite(Expression.Call call, Copy copy) {
        Optional<Symbol.Function> function = call.function();
        if (function.filter(named -> named.name().startsWith("__advise")).isPresent()) {
            copy.out().drop(call.first(), call.last());
            copy.out().replace(call.first(), "(void)0");
            return false;
        }
        Optional<String> target = function.flatMap(named -> target(named, call, copy));
        if (target.isEmpty()) {
            copy.out().wrap(call, "(" + Sandbox.GIVE_UP + ", ", ")");
        } else if (!target.get().equals(function.orElseThrow().name())) {
            if (target.get().startsWith("advise_mem")) {
                contention.writesBy(call, copy.original().code());
            }
            copy.out().drop(call.first(), call.open() - 1);
            copy.out().replace(call.first(), target.get());
        }
        return target.isPresent();
    }

    private boolean isHarmless(Expression.Call call, Code code) {
        return call.function()
                .filter(function -> {
                    List<Ref> definitions = definitions(function, code);
                    return definitions.isEmpty()
                            ? library(function.name(), call)
                                    .filter(function.name()::equals)
                                    .isPresent()
                            : definitions.stream().noneMatch(found -> Rarity.mayWriteShared(Reach.of(found, graph)));
                })
                .isPresent();
    }

    private List<Ref> definitions(Symbol.Function function, Code code) {
        return function.isDefined()
                ? IntStream.range(0, code.model().regions().size())
                        .filter(index -> code.model().regions().get(index) instanceof Region.Function found
                                && found.name().equals(function.name()))
                        .mapToObj(index -> new Ref(code.number(), index))
                        .toList()
                : graph.definitions(code.number(), new Callee(Callee.Kind.EXTERNAL, function.name(), Unit.NONE));
    }

    private Optional<String> target(Symbol.Function function, Expression.Call call, Copy caller) {
        List<Ref> definitions = definitions(function, caller.original().code());
        if (definitions.isEmpty() && (!function.isDefined() || function.isSystem())) {
            return library(function.name().replaceFirst("^__builtin_(?=mem|str)", ""), call);
        }
        if (definitions.size() != 1
                || context.profile().of(definitions.get(0)).tally().instances() == 0) {
            return Optional.empty();
        }
        String name = copyOf(definitions.get(0), function.name());
        if (!name.equals(function.name())) {
            requireDeclared(function, caller.original());
            caller.prototypes().add(prototype(function, name));
        }
        return Optional.of(name);
    }

    private static Optional<String> library(String name, Expression.Call call) {
        boolean computes = Library.find(name)
                        .filter(row -> row.effects().stream().allMatch(Effect.Cost.class::isInstance))
                        .isPresent()
                && call.type().isArithmetic()
                && call.arguments().stream()
                        .allMatch(argument -> argument.type().isArithmetic())
                && !name.matches(UNSAFE);
        return computes || name.matches("__ctype_\\w+_loc|__builtin_expect")
                ? call.function().map(Symbol::name)
                : Optional.ofNullable(REPLACED.get(name));
    }

    /** The name of the function itself if it needs no change. */
    private String copyOf(Ref region, String plain) {
        String name = context.project().freshName(plain + suffix);
        String known = names.putIfAbsent(region, name);
        if (known != null) {
            return known;
        }
        Code code = context.project().code(region.unit());
        FunctionDefinition function = code.syntax().functions().stream()
                .filter(found -> found.symbol().name().equals(plain))
                .findFirst()
                .orElseThrow();
        Copy copy = open(Original.of(code, function));
        Set<Symbol.Variable> addressed = Roots.addressed(function);
        Sandbox sandbox = sandbox(
                copy,
                function.body(),
                variable -> variable.storage() == Symbol.Storage.AUTOMATIC && !addressed.contains(variable));
        sandbox.statement(function.body());
        function.parameters()
                .forEach(parameter -> copy.out().after(function.body().opening(), sandbox.adoption(parameter)));
        if (copy.out().isUnchanged()) {
            names.put(region, plain);
            return plain;
        } else if (function.symbol().isInlineOnly()) {
            throw copy.original().cannotCopy(function, "a function that is only for inlining");
        }
        copy.out().after(function.body().opening(), copy.prototypes().isEmpty() ? "" : " ADVISE_DESCEND;");
        copy.out().replace(function.symbol().token(), name);
        copy.prototypes().add(prototype(function.symbol(), name));
        close(copy, name, plain + ", for code that runs ahead.", copy.out().text(function));
        return name;
    }

    private static String prototype(Symbol.Function function, String name) {
        return (function.linkage() == Symbol.Linkage.INTERNAL ? "static" : "extern") + " __typeof__(" + function.name()
                + ") " + name + " ADVISE_UNUSED;";
    }

    private static void requireDeclared(Symbol.Function function, Original caller) {
        var syntax = caller.code().syntax();
        boolean declared = syntax.declarations().stream()
                        .filter(declaration ->
                                declaration.last() < caller.function().first())
                        .flatMap(declaration -> declaration.declarators().stream())
                        .anyMatch(declarator -> declarator.symbol().equals(function))
                || syntax.functions().stream()
                        .anyMatch(found -> found.symbol().equals(function)
                                && found.first() <= caller.function().first());
        if (!declared) {
            throw new Declined(
                    caller.name() + " calls " + function.name() + " without a declaration at file scope",
                    "Declare it there.");
        }
    }
}
