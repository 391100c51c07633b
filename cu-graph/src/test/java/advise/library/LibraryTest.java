package advise.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryTest {
    @Test
    void everyRowParsesAndHasOneCost() {
        assertThat(Library.TABLE.names())
                .hasSizeGreaterThan(500)
                .allSatisfy(name -> assertThat(effects(name))
                        .filteredOn(Effect.Cost.class::isInstance)
                        .hasSize(1));
    }

    @Test
    void noParameterHidesAHelperOrTheResult() {
        assertThat(Library.TABLE.names())
                .allSatisfy(name -> assertThat(Library.find(name).orElseThrow().parameters())
                        .doesNotHaveDuplicates()
                        .doesNotContain("result")
                        .noneMatch(Operand.HELPERS::contains));
    }

    @Test
    void aBuiltinHasTheModelOfItsLibraryFunction() {
        assertThat(Library.find("__builtin_memcpy")).isPresent().isEqualTo(Library.find("memcpy"));
        assertThat(Library.find("__builtin___sprintf_chk")).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"expect", "trap", "popcount", "pthread_mutex_lock", "fmemopen", "__builtin_", "define"})
    void hasNoModelOf(String name) {
        assertThat(Library.find(name)).isEmpty();
    }

    @Test
    void anEffectFollowsTheCallWhenItUsesTheResultOrSaysSo() {
        Table table = new Table("f (p): read p, 1; write p, result; after read p, 2; free p");
        assertThat(table.find("f").orElseThrow().effects())
                .extracting(Effect::after)
                .containsExactly(false, true, true, false, false);
    }

    @Test
    void formatsAndCallbacksNameTheirArguments() {
        assertThat(effects("snprintf")).contains(new Effect.Print(2, OptionalInt.empty()));
        assertThat(effects("vfscanf")).contains(new Effect.Scan(1, OptionalInt.of(2)), Effect.Flag.IO);
        assertThat(effects("qsort")).contains(new Effect.Callback(3));
    }

    @Test
    void functionsThatShareStateShareItsName() {
        assertThat(effects("rand")).contains(new Effect.State("rand", false));
        assertThat(effects("srand")).contains(new Effect.State("rand", false));
        assertThat(effects("rand_r")).noneMatch(Effect.State.class::isInstance);
    }

    @Test
    void aPureFunctionOnlyCostsInEachPrecision() {
        assertThat(List.of("floor", "floorf", "floorl"))
                .allSatisfy(name -> assertThat(effects(name)).singleElement().isInstanceOf(Effect.Cost.class));
    }

    @Test
    void onlyAVariadicFunctionAcceptsMoreArguments() {
        LibraryFunction printf = Library.find("printf").orElseThrow();
        LibraryFunction puts = Library.find("puts").orElseThrow();
        assertThat(List.of(printf.accepts(0), printf.accepts(1), printf.accepts(3), puts.accepts(1), puts.accepts(2)))
                .containsExactly(false, true, true, true, false);
    }

    @Test
    void abbreviationsNestAndLeaveStringsAlone() {
        Table table = new Table("""
                define twice(n): 2 * n
                define both(s, n): g(s, "n;,)") + twice(n)
                f (p, k): read p,
                  both(p, twice(k + 1))
                """);
        Effect.Read read = (Effect.Read) table.find("f").orElseThrow().effects().get(0);
        assertThat(read.length().text()).isEqualTo("(g((p), \"n;,)\") + (2 * (((2 * (k + 1))))))");
    }

    @Test
    void anOperandIsRespelledAndRootedInItsFirstParameter() {
        Operand operand = new Operand("d + len(s) + g(\"d\", result) * sizeof_target(d)", List.of("s", "d"));
        assertThat(operand.toC(new PlainSpelling()))
                .isEqualTo("(a1 + model_len(a0) + g(\"d\", outcome) * ((long) sizeof *typed1))");
        assertThat(operand.root()).hasValue(1);
        assertThat(operand.arguments()).containsExactly(1, 0);
        assertThat(new Operand("result + 1", List.of("s")).root()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"f (p): raed p, 1", "f (p): read p", "f (p): printf q", "f (p): io p", "f f (p): pure"})
    void refusesTheRow(String row) {
        assertThatThrownBy(() -> new Table(row).find("f"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageMatching("(the row of f:.*|two rows for f)");
    }

    private static List<Effect> effects(String name) {
        return Library.find(name).orElseThrow().effects();
    }
}
