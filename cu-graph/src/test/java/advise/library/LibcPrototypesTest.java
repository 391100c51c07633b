package advise.library;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds each row against the prototype in this machine's headers, as {@code gcc -aux-info} lists it. */
class LibcPrototypesTest {
    private static final Pattern DECLARATION = Pattern.compile("\\*/ extern ([^(]*?)(\\w+) \\((.*)\\);");

    private static Gcc gcc;
    private static List<Prototype> prototypes;

    private record Prototype(String result, String name, List<String> parameters, boolean variadic) {
        static Prototype of(String result, String name, String list) {
            List<String> parameters = Lists.split(list, ',');
            parameters.remove("void");
            boolean variadic = parameters.remove("...");
            return new Prototype(result, name, parameters, variadic);
        }

        boolean fitsModel() {
            return model().parameters().size() == parameters.size() && model().variadic() == variadic;
        }

        LibraryFunction model() {
            return Library.find(name).orElseThrow();
        }
    }

    @BeforeAll
    static void listPrototypes(@TempDir Path directory) throws Exception {
        gcc = Gcc.in(directory);
        gcc.compile("#include \"headers.h\"\n", "-c", "-aux-info", "prototypes");
        prototypes = DECLARATION
                .matcher(Files.readString(directory.resolve("prototypes")))
                .results()
                .filter(match -> Library.find(match.group(2)).isPresent())
                .map(match -> Prototype.of(match.group(1), match.group(2), match.group(3)))
                .toList();
        assertThat(prototypes.size()).isGreaterThan(600);
    }

    @Test
    void rowsHaveTheDeclaredParameters() {
        assertThat(prototypes.stream().filter(prototype -> !prototype.fitsModel()))
                .isEmpty();
    }

    @Test
    void operandsAreWellTypedC() throws Exception {
        String blocks = prototypes.stream().map(LibcPrototypesTest::toC).collect(joining());
        gcc.compile("#include \"trial.h\"\nvoid all(void) {\n%s}\n".formatted(blocks), "-fsyntax-only", "-Werror");
    }

    private static String toC(Prototype prototype) {
        String arguments = IntStream.range(0, prototype.parameters().size())
                .mapToObj(i -> declare(prototype.parameters().get(i), "a" + i))
                .collect(joining());
        String events = prototype.model().effects().stream()
                .map(PlainSpelling::statement)
                .collect(joining());
        return "{ /* %s */ %s %s %s }\n"
                .formatted(prototype.name(), arguments, declare(prototype.result(), "outcome"), events);
    }

    /** Operands cannot use what is neither a pointer nor an integer, so that stays undeclared. */
    private static String declare(String type, String name) {
        if (type.contains("*")) {
            return "char *" + name + ";";
        }
        return type.matches(".*(void|float|double).*") ? "" : "long " + name + ";";
    }
}
