package advise.c.lower;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CostsTest {

    @Test
    void aChainFromOneIterationToTheNextCostsMoreThanTheSameWorkWithout() {
        assertThat(cost("x = ((x * y + 1) * y + 1) * y + 1;"))
                .isGreaterThan(3 * cost("x = ((a[i] * y + 1) * y + 1) * y + 1;"));
    }

    @Test
    void aChainThroughMemoryCountsToo() {
        assertThat(cost("*a = (*a * y + 1) * y;")).isEqualTo(cost("x = (x * y + 1) * y;"));
    }

    @Test
    void whatACompilerRemovesIsFree() {
        assertThat(cost("a[9 * i + n + 1] = a[i] / y + a[i] / y;")).isEqualTo(cost("x = a[i] / y; a[i] = x + x;"));
    }

    @Test
    void aLibraryCallCostsWhatTheTableSays() {
        assertThat(cost("a[i] = pow(y, a[i]);")).isGreaterThan(10 * cost("a[i] = pow(a[i], 2);"));
    }

    private static int cost(String statements) {
        Listing listing = Listing.of(
                "double pow(double, double); void f(int n, double x, double y, double *a) { for (int i = 0; i < n; i++) {"
                        + statements + "} }");
        return listing.unit()
                .counters()
                .get(listing.blocks().get(listing.loops().get(0).body()).counter())
                .cost();
    }
}
