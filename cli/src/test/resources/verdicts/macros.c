/* A proof lists each macro whose value it needs, however the value reaches the loop. */
#include <assert.h>
#include <stdio.h>

#define N 16
#define SHIFT 0
#define DEBUG 0
#define WRAPPED (0)
#define LOOSE 1 - 1
#define AHEAD(i) ((i) + SHIFT)
#define NEXT (i + SHIFT)
#define AT(i, j) ((i) * N + (j))
#define SAME(x) x
#define FIRST(x, ...) SAME(x)
#define JOIN(x, y) x##y
#define PASTE(x, y) JOIN(x, y)
#define EARLY 0
#define ROW (N + 1)
#define QUIET DEBUG
#define LENGTH (sizeof a / sizeof *a)
#ifndef PITCH
#define PITCH (N + 1)
#endif

enum { GAP = SHIFT, AFTER, BACK = AFTER - 1, NONE = 0, SIZE = N, OLD = EARLY };
#undef EARLY
#define EARLY 1

static int a[N * 8], padded[2][N + SHIFT][N + SHIFT];
int never_linked(int);

static int ahead(int i)
{
    return AHEAD(i);
}

int main(void)
{
    for (int i = 0; i < N; i++) // expect: doall proven premises(SHIFT)
        a[i] = a[AHEAD(i)] + 1;
    for (int i = 0; i < N; i++) // expect: doall proven premises(SHIFT)
        a[i] = a[ahead(i)] + 1;
    for (int i = 0; i < N; i++) // expect: doall proven premises(SHIFT)
        a[i] = a[NEXT] + 1;
    for (int i = 0; i < N; i++) // expect: doall proven premises(SHIFT)
        a[i] = a[FIRST(i + SHIFT, __LINE__, "a, b")] + 1;
    for (int i = 0; i < N; i++) // expect: doall proven premises(SHIFT)
        a[i] = SAME(a[i +
                      SHIFT]) + SAME(1);
    for (int i = 0; i < N; i++) // expect: doall proven premises(WRAPPED)
        a[i] = a[i + WRAPPED] + 1;
    for (int i = 0; i < N; i++) // expect: doall proven premises(SHIFT)
        a[i] = a[i + GAP] + 1;
    for (int i = 0; i < N; i++) // expect: doall proven premises(SHIFT)
        a[i] = a[i + BACK] + 1;
    for (int i = 0; i < N; i++) // expect: doall proven premises()
        a[i] = a[i + NONE] + 1;
    for (int i = 0; i < SIZE / 2; i++) // expect: doall proven premises()
        for (int j = 0; j < N; j++)
            a[AT(i, j)] += a[AT(i, j)] + 1;
    for (int i = 0; i < N; i++) // expect: doall doubt(macro) unguarded
        a[i] = a[i + LOOSE] + 1;
    for (int i = 0; i < N; i++) // expect: doall proven premises()
        a[i] = i + LOOSE;
    for (int i = 0; i < N; i++) // expect: doall doubt(macro) unguarded
        a[i] = a[i + PASTE(SHIFT, DEBUG)] + 1;
    for (int i = 0; i < N; i++) // expect: doall doubt(macro) unguarded
        a[i] = a[i + OLD] + 1;
    for (int i = 0; i < N; i++) // expect: doall proven premises(DEBUG)
        a[i] += DEBUG ? a[i + 1] : 0;
    for (int i = 0; i < N; i++) // expect: doall proven premises(DEBUG)
        a[i] += DEBUG && a[i + 1];
    for (int i = 0; i < N; i++) // expect: doall proven premises(DEBUG)
        a[i] += DEBUG && (a[i + 1] = never_linked(i));
    for (int i = 0; i < 4; i++) // expect: doall proven premises()
        for (int j = 0; j <= N; j++)
            a[i * ROW + j]++;
    for (int i = 0; i < 4; i++) // expect: doall proven premises(N,PITCH)
        for (int j = 0; j <= N; j++)
            a[i * PITCH + j]++;
    for (int i = 0; i < N; i++) // expect: doall proven premises(QUIET)
        a[i] += QUIET ? a[i + 1] : 0;
    for (int i = 0; i < 4; i++) // expect: doall proven premises(N)
        a[i] += a[(int)LENGTH - 9];
    for (int i = 0; i < 2; i++) // expect: doall proven premises()
        for (int j = 0; j < N; j++) // expect: doall proven premises()
            for (int k = 0; k < N; k++)
                padded[i][j][k] += k;
    for (int i = 0; i < N; i++) { // expect: doall doubt(subscripts)
        int k = i;
        do
            a[k++]++;
        while (DEBUG && k < N);
    }
    assert(a[0] > SHIFT);
    printf("%d\n", a[3]);
    return 0;
}
