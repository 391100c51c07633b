package advise.c.annotation;

import advise.c.syntax.CType;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Tells from the tokens which parameter of a function an attribute stands in. */
record ParameterPositions(Tokens tokens, Symbol.Function function, Node declarator) {
    /** None outside the list, and within the list of a parameter that is itself a function. */
    OptionalInt of(int attribute) {
        Deque<Boolean> isList = new ArrayDeque<>();
        int position = 0;
        for (int token = opening(); token < attribute; token++) {
            switch (tokens.get(token).text()) {
                case "(" ->
                    isList.push(isList.isEmpty()
                            || (tokens.get(token - 1).text().equals(")") && !isInAttribute(token - 1)));
                case ")" -> isList.pop();
                case "," -> position += isList.size() == 1 ? 1 : 0;
                default -> {}
            }
            if (isList.isEmpty()) {
                return inOldStyleDeclaration(attribute);
            }
        }
        return isList.stream().filter(list -> list).count() == 1 ? OptionalInt.of(position) : OptionalInt.empty();
    }

    /** None past the last parameter. */
    Optional<CType> type(int position) {
        List<CType> types = declarator instanceof FunctionDefinition definition
                ? definition.parameters().stream().map(Symbol.Variable::type).toList()
                : function.type().parameters();
        return position >= 0 && position < types.size() ? Optional.of(types.get(position)) : Optional.empty();
    }

    /** The first word after the attribute and its like, if that is a name. */
    String nameAfter(int attribute) {
        int token = attribute;
        while (token < declarator.last()
                && (isInAttribute(token) || tokens.get(token).text().matches("\\*|_*(const|volatile|restrict)_*"))) {
            token++;
        }
        return tokens.get(token).kind() == Token.Kind.WORD
                ? Tokens.readable(tokens.get(token).text())
                : "";
    }

    private OptionalInt inOldStyleDeclaration(int attribute) {
        return declarator instanceof FunctionDefinition definition
                ? IntStream.range(0, definition.parameters().size())
                        .filter(position ->
                                definition.parameters().get(position).name().equals(nameAfter(attribute)))
                        .findFirst()
                : OptionalInt.empty();
    }

    private int opening() {
        int token = declarator.first();
        while (token < declarator.last() && !tokens.get(token).text().equals(function.name())) {
            token++;
        }
        while (token < declarator.last() && !tokens.get(token).text().equals("(")) {
            token++;
        }
        return token;
    }

    private boolean isInAttribute(int token) {
        return tokens.attributesIn(declarator.range()).stream()
                .anyMatch(attribute -> attribute.specifier().contains(token));
    }
}
