package advise.c.parse;

import advise.c.syntax.Attribute;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Types;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * What the declarators of one declaration share.
 *
 * @param keywords the token of each storage class and function specifier, by its standard spelling
 * @param inferred whether the type comes from the initializer; {@code type} then holds only the qualifiers
 * @param sizes the expressions that the specifiers evaluate
 */
record Specifiers(
        CType type,
        Map<String, Integer> keywords,
        boolean inferred,
        List<Attribute> attributes,
        List<Expression> sizes) {
    static final Specifiers IMPLICIT_INT = new Specifiers(Types.INT, Map.of(), false, List.of(), List.of());

    boolean has(String keyword) {
        return keywords.containsKey(keyword);
    }

    OptionalInt register() {
        Integer token = keywords.get("register");
        return token == null ? OptionalInt.empty() : OptionalInt.of(token);
    }
}
