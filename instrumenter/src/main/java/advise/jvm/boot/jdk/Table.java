package advise.jvm.boot.jdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of {@code jdk.txt}, whose header explains it. A row is parsed when it is asked for. */
public final class Table {
    private static final Pattern OPERAND = Pattern.compile("(this|\\*|\\d+)(?:\\[(\\d+)([+:])(\\d+)])?");

    /** The effects of methods, by their selectors. */
    private record Section(List<String> types, Map<String, String> rows) {}

    private static final List<Section> SECTIONS = new ArrayList<>();

    /** By class, or by the start of a name and a star. */
    private static final Map<String, Nature> NATURES = new HashMap<>();

    static {
        try (InputStream in = Table.class.getResourceAsStream("jdk.txt")) {
            new String(in.readAllBytes(), UTF_8)
                    .replace("\r", "")
                    .replace("\n    ", " ")
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .forEach(Table::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Table() {}

    private static void add(String line) {
        String[] parts = line.split(": ", 2);
        if (line.startsWith("[")) {
            SECTIONS.add(new Section(words(line.substring(1, line.length() - 1)), new HashMap<>()));
        } else if (SECTIONS.isEmpty()) {
            words(parts[1]).forEach(type -> NATURES.put(type, Nature.valueOf(parts[0].toUpperCase(Locale.ROOT))));
        } else {
            words(parts[0])
                    .forEach(name -> SECTIONS.get(SECTIONS.size() - 1).rows().put(name, parts[1]));
        }
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split(" ", -1));
    }

    /** The nature of a class of the JDK, unless the table gives it none. */
    static Optional<Nature> natureOf(String name) {
        Nature nature = NATURES.get(name);
        for (int end = name.length(); nature == null && end > 0; end--) {
            nature = NATURES.get(name.substring(0, end) + "*");
        }
        return Optional.ofNullable(nature);
    }

    /** The row for a method, a static method or a constructor of the type. */
    public static Optional<Row> find(Class<?> type, Signature method) {
        Set<String> types = new HashSet<>();
        addSupertypes(type.isArray() ? Object.class : type, types);
        if (method.isConstructor() && type != Object.class) {
            types.remove(Object.class.getName());
        } else {
            types.add(Object.class.getName());
        }
        List<String> selectors = method.selectors();
        return SECTIONS.stream()
                .filter(section -> !Collections.disjoint(section.types(), types))
                .flatMap(section -> selectors.stream()
                        .flatMap(name -> Stream.ofNullable(section.rows().get(name))))
                .findFirst()
                .filter(text -> !text.equals("unknown"))
                .map(Table::parse);
    }

    private static void addSupertypes(@Nullable Class<?> type, Set<String> names) {
        if (type != null && names.add(type.getName())) {
            names.add(type.getPackageName() + ".*");
            addSupertypes(type.getSuperclass(), names);
            for (Class<?> implemented : type.getInterfaces()) {
                addSupertypes(implemented, names);
            }
        }
    }

    static Row parse(String text) {
        List<Row.Effect> effects = new ArrayList<>();
        long named = 0;
        for (String item : text.equals("pure") ? new String[0] : text.split(";", -1)) {
            List<String> words = words(item);
            Row.Verb verb = Row.Verb.valueOf(words.get(0).toUpperCase(Locale.ROOT));
            for (String operand : words.size() == 1 ? List.of("this") : words.subList(1, words.size())) {
                Row.Effect effect = effect(verb, operand);
                effects.add(effect);
                named |= effect.operand() == Row.ALL ? ~1L : 1L << effect.operand();
            }
        }
        return new Row(List.copyOf(effects), named);
    }

    private static Row.Effect effect(Row.Verb verb, String operand) {
        Matcher parts = OPERAND.matcher(operand);
        if (!parts.matches()) {
            throw new IllegalArgumentException("jdk.txt: bad operand " + operand);
        }
        return new Row.Effect(
                verb,
                number(parts.group(1)),
                number(parts.group(2)),
                number(parts.group(4)),
                "+".equals(parts.group(3)));
    }

    private static int number(@Nullable String word) {
        if (word == null || word.equals("*")) {
            return Row.ALL;
        }
        return word.equals("this") ? Row.RECEIVER : Integer.parseInt(word);
    }
}
