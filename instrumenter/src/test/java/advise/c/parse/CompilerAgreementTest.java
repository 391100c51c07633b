package advise.c.parse;

import static org.assertj.core.api.Assertions.assertThat;

import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real compilers are the oracle for types, constants and dialects. */
class CompilerAgreementTest {
    @TempDir
    Path scratch;

    static Stream<Arguments> claimFiles() {
        return Stream.of("conversions.c", "constants.c", "declarators.c", "library.c")
                .flatMap(file -> Stream.of(Arguments.of("gcc", file), Arguments.of("clang", file)));
    }

    @ParameterizedTest
    @MethodSource("claimFiles")
    void everyClaimThatTheCompilerAcceptsFoldsToTrue(String compiler, String file) throws Exception {
        Path source = Path.of(getClass().getResource(file).toURI());
        TranslationUnit unit = Compilers.parse(
                compiler,
                source,
                scratch,
                "-std=gnu11",
                "-O2",
                "-Wno-implicit-int",
                "-Wno-implicit-function-declaration");
        List<Expression.Call> claims = Trees.all(unit, Expression.Call.class).stream()
                .filter(call -> call.function().map(Symbol::name).orElse("").equals("claim"))
                .toList();

        assertThat(unit.unparsed()).isEmpty();
        assertThat(claims).hasSize(Files.readString(source).split("HOLDS|HAS_TYPE", -1).length - 1);
        assertThat(claims.stream()
                        .filter(claim ->
                                Constants.fold(claim.arguments().get(0)).orElse(0) != 1)
                        .map(claim ->
                                file + ":" + unit.tokens().get(claim.first()).line()))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gcc   | -std=c89   | int asm, typeof, inline, restrict, bool, false;
            clang | -std=c89   | int asm, typeof, inline, restrict, bool, false;
            gcc   | -std=gnu89 | static inline typeof(1) g(int restrict) { asm(""); return restrict; }
            gcc   | -std=c11   | static inline int g(int *restrict asm, int typeof) { return *asm + typeof; }
            clang | -fno-asm   | int asm, typeof;
            gcc   | -std=c2x   | [[nodiscard]] int g(int) { a: int n [[maybe_unused]] = 1'000; { b: } return n; }
            clang | -std=c2x   | enum e : long { E }; unsigned _BitInt(7) g(int) { [[]] return 1'000; }
            """)
    void keywordsAndHeadersFollowTheDialect(String compiler, String option, String code) throws Exception {
        StringBuilder text = new StringBuilder(code + "\n#define _GNU_SOURCE\n");
        for (String header : List.of("complex", "math", "pthread", "setjmp", "signal", "stdio", "stdlib", "string")) {
            text.append("#include <").append(header).append(".h>\n");
        }
        text.append("int main(void) { return puts(strchr(\"a\", getchar())); }\n");
        Path source = Files.writeString(scratch.resolve("dialect.c"), text);

        TranslationUnit unit = Compilers.parse(compiler, source, scratch, option, "-O2");

        assertThat(unit.clang()).isEqualTo(compiler.equals("clang"));
        assertThat(unit.unparsed()).isEmpty();
        assertThat(unit.functions()).extracting(each -> each.symbol().name()).endsWith("main");
        assertThat(Trees.all(unit, Expression.class)).noneMatch(each -> each.type() instanceof CType.Unknown);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc", "clang"})
    void aFunctionThatASystemMacroDefinesIsTheUsers(String compiler) throws Exception {
        Path headers = Files.createDirectory(scratch.resolve("system"));
        Files.writeString(
                headers.resolve("library.h"),
                "static int theirs(void) { return 1; }\n#define DEFINE(name) int name(void) { return 2; }\n");
        Path source = Files.writeString(scratch.resolve("user.c"), "#include <library.h>\nDEFINE(mine)\n");

        TranslationUnit unit = Compilers.parse(compiler, source, scratch, "-isystem", headers.toString());

        assertThat(unit.functions()).extracting(each -> each.symbol().name()).containsExactly("mine");
        assertThat(unit.systemFunctions()).extracting(Symbol::name).containsExactly("theirs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc", "clang"})
    void namesOutsideAsciiReadAsWritten(String compiler) throws Exception {
        Path source = Files.writeString(scratch.resolve("names.c"), "int größe, π;\n");

        assertThat(Compilers.parse(compiler, source, scratch).variables())
                .extracting(each -> Tokens.readable(each.name()))
                .containsExactly("größe", "π");
    }

    @ParameterizedTest
    @CsvSource({"-std=gnu11, plain", "-fgnu89-inline, external"})
    void theDialectDecidesWhichInlineDefinitionMakesNoSymbol(String option, String inlineOnly) throws Exception {
        Path source = Files.writeString(scratch.resolve("inline.c"), """
                inline void plain(void) {}
                extern inline void external(void) {}
                static inline void internal(void) {}
                void declared(void); inline void declared(void) {}
                extern inline __attribute__((gnu_inline)) void marked(void) {}
                """);

        assertThat(Compilers.parse("gcc", source, scratch, option).functions())
                .filteredOn(each -> each.symbol().isInlineOnly())
                .extracting(each -> each.symbol().name())
                .containsExactly(inlineOnly, "marked");
    }
}
