/* Without an argument, no loop here has a dependence. With one, each of the marked loops has. */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef N
#define N 4000
#endif
#ifndef STRIDE
#define STRIDE 8
#endif
#ifndef FAST
#define FAST 1
#endif
#ifndef ONE
#define ONE 1
#endif
#define ALSO_ONE 1
#define BACK(i) ((i) + 1 - ONE)
enum { LAG = ONE - 1 };
#define LOG(level, i) do { if ((level) > FAST) printf("at %d\n", i); } while (0)
#define TRACE(i) LOG(1, i)

static unsigned a[N + 1], b[N + 1], flat[N * 8], *rows[N], counter;
static int index_of[N];
static double real[N];

static void shift(unsigned *to, const unsigned *from, int n) {
    for (int i = 0; i < n; i++) /* guarded */
        to[i] = from[i] * 3 + 1;
}

/* What the other build changes in these reaches them through other macros, an enumerator, or a role. */
static unsigned by_macros(int n) {
    int i, failed = 0, most = 0;
    for (i = 2; i < n; i++) /* proven */
        a[i] = a[BACK(i)] * 3 + 1;
    for (i = 2; i < n; i++) /* proven */
        b[i] = b[i - LAG] * 3 + 1;
    for (i = 0; i < n; i++) /* proven */
        if (a[i] % 2)
            failed = ONE;
    for (i = 0; i < n; i++) /* either */
        if (i % 97 * ONE > most)
            most = i % 97 * ALSO_ONE;
    for (i = 0; i < n - 1; i += ONE) /* proven */
        b[i] += i;
    unsigned ends = i;
    for (i = 3 * ONE; i < 5; i++) /* proven */
        b[i] += i;
    return ((ends * 31 + i) * 31 + failed) * 31 + most;
}

struct cell {
    unsigned parts[ONE], last;
};

static void by_layout(int n) {
    for (int i = 0; i < n; i++) /* proven */
        ((struct cell *)(flat + 2 * i))->last = flat[2 * i] * 3 + i;
}

static void scatter(int n) {
    for (int i = 0; i < n; i++) /* guarded */
        b[index_of[i]] = b[index_of[i]] * 5 + i;
}

static void add_up(const unsigned *values, unsigned *total, int n) {
    for (int i = 0; i < n; i++) /* either */
        *total += values[i];
}

static void by_rows(int n) {
    for (int i = 0; i < n; i++) /* either */
        for (int j = 0; j < 4; j++)
            rows[i][j] = rows[i][j] * 7 + i;
}

static void stencil(unsigned **to, unsigned **from, int n) {
    for (int i = 1; i < n; i++) /* guarded */
        for (int j = 0; j < 3; j++)
            to[i][j] = from[i - 1][j] * 3 + from[i][j + 1];
}

static void eliminate(unsigned **matrix, int k, int n) {
    for (int i = k + 1; i < n; i++) /* guarded */
        for (int j = k + 1; j < 4; j++)
            matrix[i][j] -= matrix[i][k] * matrix[k][j];
}

static void by_row_pointers(int odd) {
    static unsigned *in[N], *out[N];
    for (int i = 0; i < N; i++) {
        in[i] = flat + 8 * (N - 1 - i);
        out[i] = in[i] + (odd ? 0 : 4);
    }
    stencil(out, in, N);
    in[1] = odd ? in[N / 2] : in[1];
    eliminate(in, 1, N);
}

static unsigned empty_ranges(int low, int high, int step) {
    unsigned sum = 0;
    for (int i = low; i <= high; i++) /* proven */
        sum += i;
    for (int i = 0; i < 50 * step; i += step) /* proven */
        sum += i;
    return sum;
}

/* OpenMP counts in the type of the index, and clang multiplies a step in its own. */
static unsigned wide_ranges(long limit, int pitch) {
    unsigned sum = 0;
    long offset = 0;
    for (int i = 20; i > limit; i--) /* proven */
        sum += i;
    for (int i = 0; i < 100; i++) { /* proven */
        b[i] += (unsigned)(offset >> 20);
        offset += pitch;
        offset += pitch;
    }
    for (int i = 0; i < 100; i++) { /* proven */
        b[i] += (unsigned)(offset >> 20);
        offset += 2000000000;
    }
    return sum;
}

static void short_rows(unsigned *sums, int n, int limit) {
    for (int i = 0; i < n; i++) /* proven */
        for (int j = 0; j < limit; j++) {
            sums[j] += i;
            if (j % 4 == 3)
                break;
        }
}

static unsigned kept[N + 2];

static void beside_last_values(unsigned *out, int n) {
    for (int i = 0; i < n; i++) { /* either */
        kept[0] = i;
        kept[1] = 3 * i;
        out[i] = kept[0] + kept[1];
    }
    counter += kept[0] + kept[1] + kept[9];
}

static unsigned hash(void) {
    unsigned h = counter;
    for (int i = 0; i < N; i++)
        h = h * 31 + a[i] + 3 * b[i] + 5 * flat[i] + 7 * flat[8 * i + 1];
    return h;
}

int main(int argc, char **argv) {
    (void)argv;
    int odd = argc > 1, n = N - argc;
    for (int i = 0; i < N; i++) { /* proven */
        a[i] = i * 2654435761u;
        index_of[i] = odd ? i % 7 : N - 1 - i;
        rows[i] = flat + (odd ? i % 5 : 8 * i);
        real[i] = odd && i == N - 9 ? -1 : 1.0 / (i + 1);
    }
    shift(odd ? a + 1 : b, a, n);
    scatter(n);
    add_up(a, odd ? &a[N - 9] : &counter, n);
    by_rows(n);
    by_row_pointers(odd);
    by_layout(n);
    short_rows(b + 5, n, odd ? 1 << 28 : 4);
    beside_last_values(odd ? kept + 2 : flat, n);
    for (int i = 1; i < n; i++) { /* observed */
        if (odd)
            a[i] ^= a[i - 1];
        a[i] += i;
    }
    unsigned work[4] = {1, 2, 3, 4};
    for (int i = 0; i < n; i++) { /* observed */
        if (!odd || i % 1000 == 0)
            work[1] = i;
        b[i] += work[1];
    }
    for (int i = 0; i < n; i++) { /* observed */
        if (odd && i % 1500 == 0)
            printf("at %d\n", i);
        b[i]++;
    }
    for (int i = 0; i < n; i++) /* either */
        for (int j = 0; j < 8; j++)
            flat[i * STRIDE + j] = flat[i * STRIDE + j] * 3 + i;
    for (int i = 0; i < n; i++) { /* observed */
#ifdef COUNT
        counter = counter * 3 + 1;
#endif
        b[i] += counter;
    }
    for (int i = 0; i < n; i++) { /* proven */
        if (FAST)
            b[i] += i;
        else
            b[i + 1] += b[i] * 3;
    }
    for (int i = 0; i < n; i++) { /* observed */
        TRACE(i);
        b[i]++;
    }
    counter += odd ? empty_ranges(INT_MAX, INT_MIN, argc - 2) : empty_ranges(1, 50, 2);
    counter += by_macros(n);
    counter += wide_ranges(odd ? (1L << 32) + 3 : 3, odd ? INT_MAX : 4);
    double sum = 0;
    for (int i = 0; i < n; i++) /* observed */
        sum += real[i];
    errno = 0;
    for (int i = 0; i < n; i++) /* either */
        real[i] = sqrt(real[i]);
    fflush(stdout);
    printf("%u %a %d\n", hash(), sum, errno);
    return 0;
}
