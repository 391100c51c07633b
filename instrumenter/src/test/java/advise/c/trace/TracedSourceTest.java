package advise.c.trace;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import advise.model.Callee;
import advise.toolchain.DeepStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TracedSourceTest {
    @TempDir
    Path directory;

    static Stream<Arguments> builds() {
        List<String> builds = List.of(
                "unspecified-order -O0",
                "unspecified-order -O2",
                "odd-expressions -O0",
                "odd-expressions -O2 -g",
                "odd-statements -O0",
                "odd-statements -O2",
                "c89 -std=c89 -pedantic-errors");
        return Stream.concat(
                Stream.of("gcc", "clang")
                        .flatMap(compiler -> builds.stream().map(build -> Arguments.of(compiler, build))),
                Stream.of(Arguments.of("gcc", "odd-statements -O2 -fopenmp")));
    }

    @ParameterizedTest
    @MethodSource("builds")
    void theTracedProgramDoesWhatThePlainOneDoes(String compiler, String build) throws Exception {
        String[] words = build.split(" ", -1);
        Bench bench = new Bench(
                directory,
                compiler,
                Bench.resource("programs/" + words[0] + ".c"),
                Arrays.copyOfRange(words, 1, words.length));
        TracedSource traced = bench.trace();

        assertThat(traced.warnings()).isEmpty();
        assertThat(bench.run(traced)).isEqualTo(bench.runPlain());
        assertThat(bench.events()).anyMatch(event -> event.startsWith("write"));
    }

    @Test
    void theTextDependsOnNothingButTheInput() throws Exception {
        Bench bench = new Bench(directory, "gcc", Bench.resource("programs/odd-statements.c"), "-O2");

        assertThat(bench.trace().text()).isEqualTo(bench.trace().text());
    }

    @Test
    void aFunctionThatFailsToCompileIsLeftAlone() throws Exception {
        Bench bench = bench("gcc", """
                struct __attribute__((scalar_storage_order("big-endian"))) wire { int length; } wire;
                int swapped(void) { return wire.length; }
                int main(void) { return swapped(); }
                """);
        TracedSource first = bench.trace();

        TracedSource second = first.without(bench.compile(first).output()).orElseThrow();

        assertThat(second.warnings()).singleElement().asString().contains("test.c:2: swapped is left untraced");
        assertThat(second.unit().calls())
                .singleElement()
                .extracting(call -> call.callee().kind())
                .isEqualTo(Callee.Kind.OPAQUE);
        assertThat(bench.run(second).status()).isZero();
        assertThat(second.without("other.c:3:1: error: something else")).isEmpty();
    }

    @Test
    void aWrongGuessAtASelectionLeavesTheFunctionAlone() throws Exception {
        Bench bench = bench("gcc", """
                struct __attribute__((aligned(64))) line { char first; };
                int narrow, wide;
                int main(void) { return __builtin_choose_expr(sizeof(struct line) == 64, wide, narrow); }
                """);
        TracedSource first = bench.trace();

        TracedSource second = first.without(bench.compile(first).output()).orElseThrow();

        assertThat(second.warnings()).singleElement().asString().contains("the compiler chose another arm");
    }

    @Test
    void aLongChainOfElseIfsStaysWithinClangsLimitOnBraces() throws Throwable {
        String chain = IntStream.range(0, 270)
                .mapToObj(i -> "if (g == " + i + ") g++; else ")
                .collect(joining());
        Bench bench = bench("clang", "int g; void f(void) { " + chain + "g--; }");
        FutureTask<Bench.Outcome> build = new FutureTask<>(() -> bench.compile(bench.trace()));
        DeepStack.thread(build).start();

        try {
            assertThat(build.get(2, TimeUnit.MINUTES)).isEqualTo(new Bench.Outcome(0, ""));
        } catch (ExecutionException e) {
            throw e.getCause(); // which skips the test where there is no clang
        }
    }

    private Bench bench(String compiler, String source) throws IOException {
        return new Bench(directory, compiler, Files.writeString(directory.resolve("test.c"), source));
    }
}
