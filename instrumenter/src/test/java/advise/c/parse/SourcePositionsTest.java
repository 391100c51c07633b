package advise.c.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import advise.c.syntax.Statement;
import advise.c.syntax.TranslationUnit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SourcePositionsTest {
    private static final String PRELUDE = """
            #include <stddef.h>
            #define N (2 + 2)
            #define NOTHING
            #define EACH(i) for (int i = 0; i < N; i++)
            #define CLEAR(a) do { EACH(k) a[k] = 0; } while (0)
            #define FOREVER for (;;)
            #define TIMED(code) for (int run = 0; run < 2; run++) { code }
            void f(int n, int *a, int *b, char *s) {
            """;

    @TempDir
    Path scratch;

    /** The text from line 9 on, and the line and column of each loop in it. */
    static Stream<Arguments> layouts() {
        return Stream.of("gcc", "clang")
                .flatMap(compiler -> Stream.of(
                        Arguments.of(compiler, "\t\tfor (;;);   while (n);", "9:3 9:15"),
                        Arguments.of(compiler, "/* for é😀 */ s = \"for é\"; for (;;);", "9:27"),
                        Arguments.of(compiler, "n = N; NOTHING s = NULL;  for (; n < N;) for (;;);", "9:27 9:42"),
                        Arguments.of(compiler, "  EACH(i) EACH(j) n++;", "9:3 9:11"),
                        Arguments.of(compiler, "CLEAR(a); CLEAR(b); while (N);", "9:1 9:1 9:11 9:11 9:21"),
                        Arguments.of(compiler, "FOREVER for (;;) FOREVER;", "9:1 9:9 9:18"),
                        Arguments.of(compiler, "/* a\n b */  for (;;);", "10:8"),
                        Arguments.of(compiler, "// a \\\n for\n   for (;;);", "11:4"),
                        Arguments.of(compiler, "n = 1; /* a\n b */  for (;;); n = \\\n  1;  for (;;);", "10:8 11:7"),
                        Arguments.of(compiler, " EACH(\n i)   while (n);", "9:2 10:7"),
                        Arguments.of(compiler, "TIMED(\n for (;n;);\n  for (;n < N;) n++;\n);", "9:1 10:2 11:3"),
                        Arguments.of(compiler, "#if 0\n it's off\n#endif\n  n++;   for (;;);", "12:10")));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void loopsAreWhereTheUserWroteThem(String compiler, String code, String places) throws Exception {
        assertThat(places(compiler, (PRELUDE + code + "\n}\n").getBytes(UTF_8))).isEqualTo(places);
    }

    @Test
    void theEncodingAndLineEndsDoNotMoveColumns() throws Exception {
        String code = "void f(void) { /* é */ for (;;);\n  /* çà */  for (;;); }\n";
        for (byte[] saved : List.of(
                ("\uFEFF" + code).getBytes(UTF_8),
                code.getBytes(ISO_8859_1),
                code.replace("\n", "\r\n").getBytes(UTF_8),
                code.replace("\n", "\r").getBytes(UTF_8))) {
            assertThat(places("gcc", saved)).isEqualTo("1:24 2:13");
        }
    }

    @Test
    void anUnreadableFileGivesThePreprocessedColumn() {
        TranslationUnit unit = Trees.parse("# 500 \"d\\303\\251j\\303\\240 \\\"vu\\\"\\\\.y\" 1\n\n  int n;");

        assertThat(unit.tokens().get(1).file()).isEqualTo("déjà \"vu\"\\.y");
        assertThat(unit.tokens().get(1).line()).isEqualTo(501);
        assertThat(new SourcePositions(unit, name -> Optional.empty()).of(1))
                .isEqualTo(new SourcePositions.Position(501, 7));
    }

    private String places(String compiler, byte[] saved) throws Exception {
        Path source = Files.write(scratch.resolve("a file.c"), saved);
        TranslationUnit unit = Compilers.parse(compiler, source, scratch);
        SourcePositions positions =
                new SourcePositions(unit, name -> Optional.of(saved).filter(bytes -> name.equals(source.toString())));
        return String.join(
                " ",
                Trees.all(unit, Statement.Loop.class).stream()
                        .map(loop -> positions.of(loop.keyword()))
                        .map(position -> position.line() + ":" + position.column())
                        .toList());
    }
}
