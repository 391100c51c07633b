package advise.library;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Holds the table's reads and writes against what this machine's libc does; {@code trial.h} says how. */
class LibcConformanceTest {
    private static final String EXAMPLE = """
            for (begin_trial(); next_run(); ) {
                %s;
                %s
                %s
                before_call();
                __auto_type returned = VALUE(%s(%s));
                __auto_type outcome = OPERAND(returned);
                %s
                after_call((long) outcome);
            }
            """;

    @TempDir
    Path directory;

    private record Example(String setup, String call, String bytes) {
        static Example parse(String line) {
            List<String> columns = Lists.split(line, '|');
            return new Example(columns.get(0), columns.get(1), columns.get(2));
        }

        String function() {
            return call.substring(0, call.indexOf('('));
        }

        List<String> arguments() {
            return Lists.split(call.substring(call.indexOf('(') + 1, call.length() - 1), ',');
        }
    }

    @TestFactory
    Stream<DynamicTest> theModelAgreesWithTheRealCall() throws Exception {
        List<Example> examples = Gcc.resource("calls.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(Example::parse)
                .toList();
        List<String> outcomes = run(examples.stream()
                .map(example -> toC(example, Library.find(example.function()).orElseThrow()))
                .collect(joining()));
        return IntStream.range(0, examples.size())
                .mapToObj(i -> dynamicTest(
                        examples.get(i).call(),
                        () -> assertThat(outcomes.get(i))
                                .as("%s", examples.get(i))
                                .isEqualTo(examples.get(i).bytes())));
    }

    @Test
    void theTrialCatchesWrongModels() throws Exception {
        Example example = Example.parse("TEXT(B, \"abc\") | strcpy(A, B) |");
        List<String> outcomes = run(Stream.of("read s, 4; write d, 3", "read s, 4; write d, 5", "read s, 2; write d, 4")
                .map(effects -> toC(example, RowParser.parse("strcpy", "(d, s): " + effects)))
                .collect(joining()));
        assertThat(outcomes.get(0)).contains("byte 3 changed");
        assertThat(outcomes.get(1)).contains("byte 4 is not written");
        assertThat(outcomes.get(2)).contains("byte 2 is not written, or depends on unread bytes");
    }

    private List<String> run(String trials) throws Exception {
        Gcc gcc = Gcc.in(directory);
        gcc.compile("#include \"trial.h\"\nint main(void) {\n%s}\n".formatted(trials), "-w", "-fno-builtin", "-lm");
        return gcc.run(List.of("./a.out"));
    }

    private static String toC(Example example, LibraryFunction model) {
        List<String> arguments = example.arguments();
        assertThat(model.accepts(arguments.size())).as(example.call()).isTrue();
        String captures = IntStream.range(0, arguments.size())
                .mapToObj(i -> "__auto_type typed%1$d = %2$s; __auto_type a%1$d = OPERAND(typed%1$d);"
                        .formatted(i, arguments.get(i)))
                .collect(joining());
        String passed =
                IntStream.range(0, arguments.size()).mapToObj(i -> "typed" + i).collect(joining(", "));
        return EXAMPLE.formatted(
                example.setup(), captures, events(model, false), model.name(), passed, events(model, true));
    }

    private static String events(LibraryFunction model, boolean after) {
        return model.effects().stream()
                .filter(effect -> effect.after() == after)
                .map(PlainSpelling::statement)
                .collect(joining());
    }
}
