package advise.c.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import advise.c.syntax.CType;
import advise.c.syntax.TranslationUnit;
import advise.model.Refusal;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
    private static TranslationUnit parse(String text) throws InterruptedException, ExecutionException {
        FutureTask<TranslationUnit> task = new FutureTask<>(() -> CParser.parse("# 1 \"big.c\"\n" + text));
        new Thread(null, task, "parser", 1L << 30).start();
        return task.get();
    }

    /** What is repeated before and after the middle of a statement. */
    static Stream<Arguments> nestings() {
        return Stream.of(
                Arguments.of("if (n == 1) n++; else ", "n--", ""),
                Arguments.of("(", "n", ")"),
                Arguments.of("n + ", "n", ""),
                Arguments.of("n, ", "n", ""),
                Arguments.of("n = ", "n", ""),
                Arguments.of("n ? 1 : ", "n", ""),
                Arguments.of("- ", "n", ""),
                Arguments.of("(int) ", "n", ""),
                Arguments.of("{", "n;", "}"),
                Arguments.of("case 1: ", "n", ""));
    }

    private static String nested(String before, String middle, String after, int levels) {
        return "void f(int n) { " + before.repeat(levels) + middle + after.repeat(levels) + "; }";
    }

    @ParameterizedTest
    @MethodSource("nestings")
    void deepCodeParses(String before, String middle, String after) throws Exception {
        assertThat(parse(nested(before, middle, after, Limits.NESTING - 10))
                        .functions()
                        .size())
                .isOne();
    }

    @ParameterizedTest
    @MethodSource("nestings")
    void deeperCodeIsRefused(String before, String middle, String after) {
        assertThatThrownBy(() -> parse(nested(before, middle, after, 2 * Limits.NESTING)))
                .cause()
                .isInstanceOf(Refusal.class)
                .hasMessage("big.c:1: code nested or chained more than 20000 levels deep; split it up");
    }

    @Test
    void aHugeInitializerParses() throws Exception {
        TranslationUnit unit = parse("typedef int T; static T const table[] = {" + "-1, 2, ".repeat(100_000) + "};");

        assertThat(((CType.Array) unit.variables().get(0).type()).length()).hasValue(200_000);
    }

    @Test
    void tooManyTokensAreRefused() {
        assertThatThrownBy(() -> CParser.parse(";".repeat(Limits.TOKENS + 1)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("more than 5000000 tokens");
    }
}
