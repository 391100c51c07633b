/* What is proven for every input, what a guard can settle, and what stays in doubt. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define N 16
#define SHIFT 0
#define DEBUG 0
#define FAST 1

static int a[N * N], b[N * N], square[N][N], order[N], rare;

static void *checked(size_t bytes)
{
    void *block = calloc(1, bytes);
    if (!block)
        abort();
    return block;
}

struct pair {
    int n, *in, *out;
};

static struct pair *new_pair(int n)
{
    struct pair *pair = checked(sizeof *pair);
    pair->n = n;
    pair->in = checked(n * sizeof(int));
    pair->out = checked(n * sizeof(int));
    return pair;
}

static void smooth(int *to, const int *from, int n)
{
    for (int i = 1; i < n; i++) // expect: doall proven
        to[i] = from[i - 1] + from[i];
}

static void shift(int *restrict to, const int *restrict from, int n)
{
    for (int i = 0; i < n; i++) // expect: doall proven
        to[i] = from[i];
}

static void copy(int *to, const int *from, int n)
{
    for (int i = 0; i < n; i++) // expect: doall doubt(may-overlap) guarded speculative(to)
        to[i] = from[i];
}

static void matrices(int n, int pitch, int **rows)
{
    for (int i = 0; i < n; i++) // expect: doall proven premises()
        for (int j = 0; j < n; j++) // expect: doall proven
            a[i * n + j] = i;
    for (int i = 0; i < n; i++) // expect: doall doubt(subscripts) guarded
        for (int j = 0; j < n; j++)
            a[i * pitch + j] = i;
    for (int i = 0; i < n; i++) // expect: doall guarded
        for (int j = 0; j < n; j++)
            rows[i][j] = i;
    for (int i = 0; i < n; i++) // expect: doall proven premises()
        for (int j = i + 1; j < n; j++)
            square[j][i] = square[i][j];
    for (int block = 0; block < n; block += 4) // expect: doall proven
        for (int i = block; i < (block + 4 < n ? block + 4 : n); i++)
            a[i]++;
    for (int i = 0; i < n; i++) // expect: doall unproven
        a[(unsigned char)(i * 4)] = i;
}

static int work_arrays(int n, int m)
{
    int work[N] = {0}, kept[N] = {0};
    for (int i = 0; i < N; i++) { // expect: doall private(work) proven
        for (int j = 0; j < n; j++)
            work[j] = i + j;
        for (int j = 0; j < n; j++)
            b[i] += work[n - 1 - j];
    }
    for (int i = 0; i < N; i++) { // expect: doall private(kept) doubt(live-after) unguarded
        kept[0] = i;
        b[i] += kept[0];
    }
    int other[N] = {0};
    for (int i = 0; i < N; i++) { // expect: doall private(other) doubt(stale-read) unguarded
        for (int j = 0; j < n; j++)
            other[j] = i + j;
        for (int j = 0; j < m; j++)
            b[i] += other[j];
    }
    return rare ? kept[0] : 0;
}

static void branches(int n)
{
    for (int i = 0; i < n; i++) { // expect: doall doubt(io) unguarded
        a[i] = i;
        if (rare)
            puts("rare");
    }
    for (int i = 0; i < n; i++) { // expect: doall proven premises(DEBUG)
        a[i] = i;
        if (DEBUG)
            puts("debugging");
    }
    for (int i = 0; i < n; i++) // expect: doall doubt(subscripts)
        a[FAST ? i : 0] += i;
    for (int i = 0; i < n; i++) { // expect: doall proven premises(FAST)
        if (FAST)
            a[i] = i;
        else
            a[i + 1] = a[i];
    }
    for (int i = 0; i < n; i++) // expect: doall proven premises(SHIFT)
        a[i] = a[i + SHIFT] + 1;
    for (int i = 0; i < n; i++) // expect: doall guarded
        a[order[i]] = i;
}

static void tell(int (*last)[2])
{
    if (rare)
        printf("%d\n", **last);
}

static void cleaned_up(void)
{
    __attribute__((cleanup(tell))) int last[2] = {0};
    for (int i = 0; i < N; i++) { // expect: doall private(last) doubt(live-after)
        last[0] = i;
        b[i] += last[0];
    }
}

static int read_errno(void)
{
    return errno;
}

int main(int argc, char **argv)
{
    (void)argv;
    rare = argc > 1;
    int *rows[N];
    for (int i = 0; i < N; i++) {
        order[i] = N - 1 - i;
        rows[i] = square[i];
    }
    struct pair *pair = new_pair(N);
    for (int i = 0; i < pair->n - 1; i++) // expect: doall proven
        pair->out[i] = pair->in[i + 1];
    smooth(a, b, N);
    smooth(b, a, N);
    shift(a + N, a, N);
    copy(a + N, a, N);
    matrices(N, N, rows);
    branches(N);
    cleaned_up();
    int result = work_arrays(N, N);
    for (int i = 0; i < N; i++) // expect: doall doubt(errno)
        a[i] = (int)sqrt(i);
    printf("%d\n", rare ? read_errno() : result + a[3] + b[3]);
    return 0;
}
