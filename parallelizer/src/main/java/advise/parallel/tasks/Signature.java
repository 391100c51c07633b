package advise.parallel.tasks;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Attribute;
import advise.c.syntax.CType;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.parallel.Declined;
import advise.source.Code;
import advise.source.Excerpt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The head of a function definition, taken apart so that static copies can have other names and one more parameter.
 *
 * @param result the type as written, without storage class and attributes
 * @param parameters their text between the parentheses; empty for none
 */
record Signature(String result, Optional<Excerpt> parameters, List<String> names, boolean returnsValue) {
    private static final Pattern NO_TYPE = Pattern.compile("static|extern|(__)?inline(__)?|__extension__");

    /** Attributes that a copy can do without. */
    private static final Pattern HINT = Pattern.compile(
            "pure|const|noinline|noclone|hot|cold|(un)?used|nonnull|nothrow|leaf"
                    + "|malloc|returns_nonnull|warn_unused_result|nodiscard|maybe_unused|visibility|access|annotate|advise.*");

    static Signature of(Host host) {
        FunctionDefinition function = host.function();
        Symbol.Function symbol = function.symbol();
        Tokens tokens = host.code().syntax().tokens();
        int open = symbol.token() + 1;
        int close = function.body().first() - 1;
        List<String> names = function.parameters().stream().map(Symbol::name).toList();
        boolean inlineElsewhere = symbol.linkage() == Symbol.Linkage.EXTERNAL
                && tokens.spelling(new TokenRange(function.first(), symbol.token()))
                        .contains("inline ");
        Optional<String> result = resultType(function, host.code());
        if (result.isEmpty()
                || inlineElsewhere
                || symbol.name().equals("main")
                || symbol.type().variadic()
                || names.contains("")
                || !(host.code().isWritten(open)
                        && host.code().isWritten(close)
                        && tokens.get(close).text().equals(")"))
                || !symbol.attributes().stream()
                        .allMatch(attribute -> HINT.matcher(attribute.name()).matches())) {
            throw new Declined(
                    "the head of " + symbol.name() + " is not of a form that can be copied",
                    "It takes a prototype with named parameters, a plain result type and no special attributes.");
        }
        Excerpt list = host.text(() -> new TokenRange(open, close));
        return new Signature(
                result.get(),
                Optional.of(new Excerpt(list.file(), list.start() + 1, list.end() - 1))
                        .filter(text -> !names.isEmpty()),
                names,
                !(symbol.type().result() instanceof CType.VoidType));
    }

    /** The type of the result, if a name after it declares a variable that can be assigned. Macros stay macros. */
    static Optional<String> resultType(FunctionDefinition function, Code code) {
        Tokens tokens = code.syntax().tokens();
        List<Attribute> attributes = tokens.attributesIn(function.range());
        IntPredicate isType =
                token -> !NO_TYPE.matcher(tokens.get(token).text()).matches()
                        && attributes.stream()
                                .noneMatch(attribute -> attribute.specifier().contains(token));
        Map<Optional<Excerpt>, List<Integer>> byOrigin = IntStream.range(
                        function.first(), function.symbol().token())
                .boxed()
                .collect(Collectors.groupingBy(code::origin, LinkedHashMap::new, Collectors.toList()));
        List<String> words = new ArrayList<>();
        byOrigin.forEach((origin, made) -> {
            if (origin.isPresent() && made.stream().allMatch(isType::test)) {
                words.add(origin.get().oneLine());
            } else {
                made.stream()
                        .filter(isType::test)
                        .forEach(token -> words.add(tokens.get(token).text()));
            }
        });
        return Optional.of(words.stream().reduce(Signature::declare).orElse("int"))
                .filter(type -> !type.contains("(")
                        && !type.contains("{")
                        && code.isWritten(function.symbol().token()))
                .filter(type -> !function.symbol().type().result().qualifiers().isConst());
    }

    static String declare(String type, String name) {
        return type + (type.endsWith("*") ? "" : " ") + name;
    }

    /** The head of a static copy, on one line. {@code more} are further parameters. */
    String head(String name, List<String> more) {
        List<String> all = Stream.concat(parameters.map(Excerpt::oneLine).stream(), more.stream())
                .toList();
        return "static " + declare(result, name) + "(" + (all.isEmpty() ? "void" : String.join(", ", all)) + ")";
    }

    /** A call that passes on the parameters. */
    String call(String name, List<String> more) {
        return Stream.concat(names.stream(), more.stream()).collect(joining(", ", name + "(", ")"));
    }
}
