/* Every annotation here is true. A comment names the lines that check still mentions. */
#include <advise.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 24

struct pair {
    char tag;
    long value;
};

struct workspace {
    int capacity;
    int *cells;
    const int *table;
};

static int table[N], out[N], bins[4], calls;
static struct {
    int scratch[N];
    int total;
} both;

static void workspace_free(struct workspace *w)
{
    free(w->cells);
    free(w);
}

static struct workspace *workspace_new(void) ADVISE_CONSTRUCTOR(workspace_free);
static int sum(const int *ADVISE_REF ADVISE_NOCAPTURE a, int n) ADVISE_STATELESS;
static void count(int value) ADVISE_COMMUTATIVE; // check: note
static int next(void) ADVISE_COMMUTATIVE;        // check: note
static void record(int value) ADVISE_SYSCALL;    // check: note
void unused(int *ADVISE_REF a);                  // check: warning

static struct workspace *workspace_new(void)
{
    struct workspace *w = calloc(1, sizeof *w);
    w->table = table;
    return w;
}

static int sum(const int *a, int n)
{
    int total = 0;
    for (const int *p = a; p < a + n; p++)
        total += *p;
    return total;
}

static void copy(int *ADVISE_MOD to, const int *ADVISE_REF from, int n) ADVISE_STATELESS
{
    memcpy(to, from, n * sizeof *to);
}

static void set(struct pair *ADVISE_KILLS p, long value)
{
    p->tag = 'x';
    p->value = value;
}

static int *middle(int (*ADVISE_REF rows)[4], int n) ADVISE_RETALIAS(0) { return rows[n / 2]; }
static void count(int value) { bins[value % 4] = bins[value % 4] * 1 % 1000 + 1; }
static int next(void) { return ++calls; }
static void record(int value) { out[value] = value; }
static void log_one(int value) { record(value); }

static int score(struct workspace *w, int n)
{
    if (n > w->capacity) {
        w->cells = realloc(w->cells, 100 * n * sizeof *w->cells);
        w->capacity = n;
    }
    for (int k = 0; k < n; k++)
        w->cells[k] = w->table[k] + n;
    return sum(w->cells, n);
}

int main(void)
{
    for (int i = 0; i < N; i++)
        table[i] = i * i % 11;

    int *block = (int *)malloc((N + 1) * sizeof *block) + 1;
    struct workspace *none = NULL;
    for (int i = 0; i < N; i++) { // expect: reduction private(block)
        ADVISE_KILL(block);
        ADVISE_KILL(both.scratch);
        ADVISE_KILL(none->cells); // check: note
        block[-1] = both.scratch[0] = i;
        copy(block, table, i);
        both.total += sum(block - 1, i + 1) + both.scratch[0];
    }

    struct workspace *w = workspace_new();
    for (int i = 0; i < N; i++) { // expect: doall
        ADVISE_SCRATCH(w);        // check: note
        out[i] = score(w, 1 + i * 7 % N);
    }
    workspace_free(w);
    struct workspace *late = workspace_new();
    for (int i = 0; i < N; i++) { // expect: blocked raw(late)
        out[i] += late->capacity;
        ADVISE_SCRATCH(late); // check: note
        out[i] += score(late, i + 1);
    }
    workspace_free(late);

    for (int i = 0; i < N; i++) // expect: doall
        count(out[i]);
    for (int i = 0; i < N; i++) { // expect: blocked
        next();
        out[i] += calls;
    }
    printf("%d %d %d\n", both.total, sum(out, N), bins[1]);
    for (int i = 0; i < N; i++) // expect: blocked because(io)
        log_one(i);

    struct pair pairs[2];
    int rows[3][4] = {{1}, {2}, {3}};
    set(&pairs[1], 2);
    copy(table, table + 2, 2);
    if (calls < 0)
        ADVISE_KILL(table); // check: warning
    printf("%ld %d\n", pairs[1].value, *middle(rows, 3));
    return 0;
}
