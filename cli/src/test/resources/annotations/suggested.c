/* What is suggested, and what is not. This is C89, with bodies of every form. */
#include <stdio.h>
#include <stdlib.h>

#define N 24
#define ROOM 64

struct grid {
    int capacity;
    int *cells;
    int **rows;
};

static int size[N], out[N];
static int bare[ROOM], before[ROOM], after[ROOM], spare[ROOM], refilled[ROOM], seen, cursor;

static void fill(int *to, int n)
{
    int k;
    for (k = 0; k < n; k++)
        to[k] = k * n % 13;
}

static int hop(const int *from, int n)
{
    int step, x = 0;
    for (step = 0; step < 200; step++)
        x = (x * 5 + from[(x + step) % n]) % 1009;
    return x;
}

static int both(int *cells, int n)
{
    fill(cells, n);
    return hop(cells, n);
}

static int hidden(int n)
{
    static int inner[ROOM];
    return both(inner, n);
}

static int refill(void)
{
    if (cursor == N)
        return 0;
    fill(refilled, size[cursor]);
    return size[cursor++];
}

static void note(int value)
{
    seen = seen > 500 ? seen - value : seen + 1;
}

static struct grid *grid_new(void);

static void grid_free(struct grid *g)
{
    free(g->cells);
    free(g->rows);
    free(g);
}

static struct grid *grid_new(void)
{
    struct grid *g = malloc(sizeof *g);
    g->capacity = 0;
    g->cells = malloc(sizeof *g->cells);
    g->rows = malloc(sizeof *g->rows);
    return g;
}

static void grow(struct grid *g, int n)
{
    if (n > g->capacity) {
        g->cells = realloc(g->cells, n * sizeof *g->cells);
        g->rows[0] = g->cells;
        g->capacity = n;
    }
}

static int score(struct grid *g, int n)
{
    grow(g, n);
    return both(g->rows[0], n);
}

static void passed(int *work)
{
    int i;
    for (i = 0; i < N; i++) { /* // expect: doall kill(work) */
        int n = size[i];
        int result = both(work, n);
        out[i] += result;
    }
}

static int swept[ROOM], parting[ROOM];

static void say_goodbye(void)
{
    printf("%d\n", parting[ROOM - 1]);
}

static void nests(void)
{
    int i, k;
    for (i = 0; i < N; i++) { /* // expect: doall kill(swept) */
        for (k = 0; k < size[i]; k++)
            swept[k] = i + k;
        out[i] += hop(swept, size[i]);
    }
    parting[ROOM - 1] = 1;
    atexit(say_goodbye);
    for (i = 0; i < N; i++) /* // expect: doall no-kill(parting) */
        out[i] += both(parting, size[i]);
}

int main(void)
{
    int i, n, total = 0;
    int *heap = malloc(ROOM * sizeof *heap);
    struct grid *g = grid_new();
    for (i = 0; i < N; i++)
        size[i] = 8 + i * i % 23;

    for (i = 0; i < N; i++) /* // expect: doall kill(bare) */
        out[i] = both(bare, size[i]); /* stays here */
    passed(heap);
    nests();
    for (i = 0; i < N; i++) out[i] += hidden(size[i]); /* // expect: doall kill(inner) */
    while ((n = refill()) != 0) /* // expect: pipeline kill(refilled) */
        total += hop(refilled, n);
    for (i = 0; i < N; i++) { /* // expect: kill(cells) no-kill(rows) */
        out[i] += score(g, size[i]);
    }
    for (i = 0; i < N; i++) { /* // expect: blocked */
        int value = hop(size, N - i);
        note(value);
    }

    before[ROOM - 1] = 7;
    for (i = 0; i < N; i++) /* // expect: doall no-kill(before) */
        out[i] += both(before, size[i]);
    for (i = 0; i < N; i++) /* // expect: no-kill(after) */
        out[i] += both(after, size[i]);
    for (i = 0; i < N; i++) /* // expect: doall no-kill(spare) */
        out[i] += both(spare, size[i]);

    printf("%d %d %d %d %d %d\n", hop(out, N), total, seen, before[ROOM - 1], after[0], spare[ROOM - 1]);
    grid_free(g);
    free(heap);
    return 0;
}
