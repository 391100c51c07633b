package advise.c.trace;

import static java.util.stream.Collectors.joining;

import advise.c.lower.Trees;
import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The static variables of a function, moved in front of it so that its plain copy shares them. They get new names by
 * spelling, since hooks mention them too. That is right where a name means nothing else in the whole function.
 */
final class SharedStatics {
    private static final Set<String> NOT_BEFORE_A_VARIABLE = Set.of(".", "->", "struct", "union", "enum");
    private static final Pattern WORD = Pattern.compile("\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)*+'"
            + "|(?:(?<!\\.\\.)\\.|(?<!-)->|\\b(?:struct|union|enum)\\b)\\s*+[\\w$\\\\\\x80-\\xff]++"
            + "|([\\w$\\\\\\x80-\\xff]++)");

    private final FunctionDefinition function;
    private final Tokens tokens;
    private final List<Statement.Declaration> moved = new ArrayList<>();
    private final Set<String> names = new HashSet<>();

    private SharedStatics(FunctionDefinition function, Tokens tokens) {
        this.function = function;
        this.tokens = tokens;
    }

    /** Empty if two copies of the function would not behave as one. */
    static Optional<SharedStatics> of(FunctionDefinition function, Tokens tokens) {
        SharedStatics statics = new SharedStatics(function, tokens);
        return statics.plan() ? Optional.of(statics) : Optional.empty();
    }

    String declarations() {
        return moved.stream()
                .map(declaration -> tokens.spelling(declaration.range()) + " ")
                .collect(joining());
    }

    /** A semicolon stays, for a label that may stand before it. */
    void removeFrom(Edits edits) {
        moved.forEach(declaration -> edits.remove(new TokenRange(declaration.first(), declaration.last() - 1)));
    }

    String renamed(String text) {
        return names.isEmpty()
                ? text
                : WORD.matcher(text)
                        .replaceAll(word -> Matcher.quoteReplacement(
                                names.contains(word.group(1))
                                        ? "__advise_static" + function.first() + "_" + word.group(1)
                                        : word.group()));
    }

    private boolean plan() {
        long labelAddresses = labelAddressesIn(function);
        for (Statement.Compound block :
                Trees.all(function, Statement.Compound.class).toList()) {
            for (Statement item : block.items()) {
                if (unlabelled(item) instanceof Statement.Declaration declaration && isStatic(declaration)) {
                    if (isJumpTable(declaration)) {
                        labelAddresses -= labelAddressesIn(declaration);
                    } else if (!move(declaration, new TokenRange(declaration.first(), block.last()))) {
                        return false;
                    }
                }
            }
        }
        return labelAddresses == 0;
    }

    private boolean move(Statement.Declaration declaration, TokenRange scope) {
        Set<String> local = localNames();
        List<String> own = declaration.declarators().stream()
                .map(declarator -> declarator.symbol().name())
                .toList();
        moved.add(declaration);
        names.addAll(own);
        return IntStream.rangeClosed(declaration.first(), declaration.last())
                        .filter(token -> !Set.of(".", "->").contains(text(token - 1)))
                        .noneMatch(token -> local.contains(text(token)))
                && own.stream().allMatch(name -> mentions(name).allMatch(scope::contains));
    }

    /** Each copy needs its own, which is harmless if the table serves only in {@code goto *table[...]}. */
    private boolean isJumpTable(Statement.Declaration declaration) {
        return labelAddressesIn(declaration) > 0
                && declaration.declarators().stream()
                        .flatMapToInt(declarator -> mentions(declarator.symbol().name()))
                        .allMatch(token -> declaration.range().contains(token)
                                || (text(token - 1).equals("*")
                                        && text(token - 2).equals("goto")));
    }

    /** What means nothing, or something else, in front of the function. */
    private Set<String> localNames() {
        Set<String> local = new HashSet<>(Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"));
        Stream.concat(
                        function.parameters().stream(),
                        Trees.all(function, Statement.Declarator.class).map(Statement.Declarator::symbol))
                .filter(symbol -> !isStatic(symbol))
                .forEach(symbol -> local.add(symbol.name()));
        for (int token = function.body().first(); token < function.last() - 1; token++) {
            boolean tagged =
                    text(token).matches("struct|union|enum") && text(token + 2).equals("{");
            if (tagged) {
                local.add(text(token + 1));
            }
            if (text(token).equals("enum") && (tagged || text(token + 1).equals("{"))) {
                IntStream.iterate(token + 1, next -> !text(next).equals("}"), next -> next + 1)
                        .filter(next -> Set.of("{", ",").contains(text(next - 1)))
                        .forEach(enumerator -> local.add(text(enumerator)));
            }
        }
        return local;
    }

    private IntStream mentions(String name) {
        return IntStream.rangeClosed(function.first(), function.last())
                .filter(token ->
                        text(token).equals(name) && !NOT_BEFORE_A_VARIABLE.contains(text(Math.max(0, token - 1))));
    }

    private String text(int token) {
        return tokens.get(token).text();
    }

    private static long labelAddressesIn(Node node) {
        return Trees.all(node, Expression.LabelAddress.class).count();
    }

    private static Statement unlabelled(Statement item) {
        return item instanceof Statement.Labeled labeled ? unlabelled(labeled.body()) : item;
    }

    private static boolean isStatic(Statement.Declaration declaration) {
        return declaration.declarators().stream().anyMatch(declarator -> isStatic(declarator.symbol()));
    }

    private static boolean isStatic(Symbol symbol) {
        return symbol instanceof Symbol.Variable variable
                && variable.storage() != Symbol.Storage.AUTOMATIC
                && variable.linkage() == Symbol.Linkage.NONE;
    }
}
