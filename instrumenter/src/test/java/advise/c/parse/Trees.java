package advise.c.parse;

import static org.assertj.core.api.Assertions.assertThat;

import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TranslationUnit;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds things in a parsed file. */
final class Trees {
    private Trees() {}

    /** Parses text that needs no preprocessing, all of which has to be understood. */
    static TranslationUnit parse(String text) {
        TranslationUnit unit = CParser.parse(text);
        assertThat(unit.unparsed()).isEmpty();
        return unit;
    }

    /** The nodes of a kind in the declarations and then in the functions, outer ones first. */
    static <T> List<T> all(TranslationUnit unit, Class<T> kind) {
        List<T> found = new ArrayList<>();
        collect(List.of(unit.declarations(), unit.functions()), kind, found);
        return found;
    }

    static List<String> spellings(TranslationUnit unit, List<? extends Node> nodes) {
        return nodes.stream().map(node -> unit.tokens().spelling(node.range())).toList();
    }

    static <T extends Symbol> T declared(TranslationUnit unit, String name, Class<T> kind) {
        return all(unit, Statement.Declarator.class).stream()
                .map(Statement.Declarator::symbol)
                .filter(symbol -> symbol.name().equals(name))
                .map(kind::cast)
                .findFirst()
                .orElseThrow();
    }

    private static <T> void collect(Object value, Class<T> kind, List<T> found) {
        if (kind.isInstance(value)) {
            found.add(kind.cast(value));
        }
        if (value instanceof List<?> list) {
            list.forEach(item -> collect(item, kind, found));
        } else if (value instanceof Optional<?> optional) {
            optional.ifPresent(item -> collect(item, kind, found));
        } else if (value instanceof Node) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                try {
                    collect(component.getAccessor().invoke(value), kind, found);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(component.getName(), e);
                }
            }
        }
    }
}
