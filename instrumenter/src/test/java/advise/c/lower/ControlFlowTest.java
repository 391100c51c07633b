package advise.c.lower;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import advise.model.Block;
import advise.model.Callee;
import advise.model.Region;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlFlowTest {

    @Test
    void aLoopHoldsItsTestBodyAndStepButNotItsFirstClause() {
        Listing listing = Listing.of("void f(int n, int s) { for (int i = 0; i < n; i++) s = i; }");
        Region.Loop loop = listing.loops().get(0);
        Block header = listing.blocks().get(loop.header());

        assertThat(header).isEqualTo(listing.blockWith("if LESS(i n)"));
        assertThat(loop.tests()).containsExactly(loop.header());
        assertThat(header.successors()).first().isEqualTo(loop.body());
        assertThat(listing.blockWith("i = ADD(i 1)").successors()).containsExactly(loop.header());
        assertThat(listing.blockWith("i = 0").region()).isEqualTo(loop.parent());
        assertThat(listing.variable("i").region()).isEqualTo(loop.parent());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            do { if (n) break; } while (0);                        # ''
            while (n) { switch (n) { case 1: break; } continue; }  # WHILE []
            for (;;) { while (n) break; if (n) return; }           # FOR [RETURN], WHILE [BREAK]
            while (n) { do goto next; while (n); next:; }          # WHILE [], DO [GOTO]
            switch (n) while (n) { case 1:; }                      # WHILE [ENTRY]
            goto in; while (n) { in:; }                            # WHILE [ENTRY]
            while (n) { again: if (n--) continue; goto again; }    # WHILE [], GOTO [CONTINUE]
            a: n++; b: if (n) goto a; if (n) goto b;               # GOTO [], GOTO [GOTO]
            if (n) { n++; fail: return; n--; goto fail; }          # ''
            n = ({ while (n) n--; n; });                           # WHILE []
            """)
    void loopsKnowTheJumpsAcrossTheirBorders(String source, String loops) {
        assertThat(Listing.of("void f(int n) {" + source + "}").loops().stream()
                        .map(loop -> loop.form() + " "
                                + loop.jumps().stream().map(Region.Jump::kind).toList())
                        .collect(joining(", ")))
                .isEqualTo(loops);
    }

    @Test
    void onlyCodeThatMayRunMoreOrLessOftenHasItsOwnCounter() {
        Listing listing = Listing.of("""
                void f(int n, int s) {
                    s = 1;
                    if (n) s = 2;
                    s = 3;
                    while (n) { s = 4; if (n) break; s = 5; }
                    s = 6;
                    if (n) return;
                    s = 7;
                }
                """);
        List<Integer> counters = IntStream.rangeClosed(1, 7)
                .mapToObj(i -> listing.blockWith("s = " + i).counter())
                .toList();

        assertThat(counters.stream().map(counters::indexOf)).containsExactly(0, 1, 0, 3, 4, 0, 6);
    }

    @Test
    void aTestThatIsReachedFromASideEntryDoesNotShareTheCounterBeforeItsLoop() {
        Listing listing = Listing.of("void f(int n, int s) { goto in; s = 1; while (n > 0) { in: n--; } }");

        assertThat(listing.blockWith("if GREATER(n 0)").counter())
                .isEqualTo(listing.blocks().get(0).counter());
        assertThat(listing.blockWith("s = 1").counter())
                .isNotEqualTo(listing.blocks().get(0).counter());
    }

    @Test
    void aDirectiveHidesItsLoopsOnlyWhenOpenMpIsOn() {
        String source = "void f(int *a) {\n#pragma omp parallel for\nfor (int i = 0; i < 9; i++) a[i] = 0;\n}";
        Listing parallel = Listing.of(source, "-fopenmp");

        assertThat(Listing.of(source).loops()).extracting(Region.Loop::form).containsExactly(Region.Form.FOR);
        assertThat(parallel.loops()).extracting(Region.Loop::form).containsExactly(Region.Form.OPENMP);
        assertThat(parallel.unit().calls())
                .extracting(call -> call.callee().kind())
                .containsExactly(Callee.Kind.OPAQUE);
        assertThat(parallel.variable("a").addressTaken()).isTrue();
    }
}
