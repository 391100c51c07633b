package advise.c.trace;

import static org.assertj.core.api.Assertions.assertThat;

import advise.c.lower.Lowered;
import advise.c.lower.Lowering;
import advise.c.parse.CParser;
import advise.model.Compilation;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShapesTest {
    private static final String SOURCE = """
            double sqrt(double); int puts(const char *); void *memset(void *, int, unsigned long);
            double a[9];
            static int twice(int x) { return 2 * x; }
            static int count(int n) { return n ? count(n - 1) : 0; }
            void f(int n) {
                while (n--) { a[n] = sqrt(twice(n)); memset(a, 0, 8); }
                while (n--) while (n--) a[0] = 1;
                while (n--) a[n] = count(n);
                while (n--) puts("");
                while (n--) if (count(a[n])) break;
            }
            """;

    @Test
    void onlyCallsThatCanEnterAFrameOpenARegion() {
        Lowered lowered = lower("-O2");
        Shapes shapes = new Shapes(lowered);

        assertThat(IntStream.range(0, 3).mapToObj(shapes::hasFrame)).containsExactly(false, true, true);
        assertThat(IntStream.range(2, lowered.unit().regions().size())
                        .mapToObj(region -> shapes.shape(region).replace("__advise_", "")))
                .containsExactly("open", "leaf", "closed", "leaf", "open", "open", "open + quiet");
    }

    @Test
    void aQuietRecursionAndALoopAroundItAreLight() {
        Lowered lowered = lower("-O2");
        Shapes shapes = new Shapes(lowered);

        assertThat(IntStream.range(0, lowered.unit().regions().size())
                        .filter(shapes::isLight)
                        .mapToObj(region ->
                                lowered.unit().regions().get(region).place().line()))
                .containsExactly(4, 10);
    }

    @Test
    void theSwitchLeavesNothingQuietOrBatched() {
        Shapes shapes = new Shapes(lower("-DADVISE_UNOPTIMIZED"));

        assertThat(shapes.batches()).isEmpty();
        assertThat(shapes.shape(1)).isEqualTo("__advise_open");
        assertThat(new Shapes(lower()).shape(1)).isEqualTo("__advise_open + __advise_quiet");
    }

    @Test
    void onlyLeavesThatJustReadAndWriteAreBatched() {
        Lowered lowered = lower("-O0");

        assertThat(new Shapes(lowered).batches())
                .extracting(batch ->
                        lowered.unit().regions().get(batch.region()).place().line())
                .containsExactly(7);
    }

    private static Lowered lower(String... options) {
        return new Lowering(
                        CParser.parse("# 1 \"test.c\"\n" + SOURCE), new Compilation("test.c", "/", List.of(options)))
                .lower(Map.of());
    }
}
