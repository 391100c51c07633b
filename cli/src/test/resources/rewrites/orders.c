/* Waits, locks and constructors keep in order what must be, on every path. */
#include <stdio.h>
#include <stdlib.h>

#include "advise.h"

#define N 60

struct matrix {
    int room;
    unsigned *cells;
};

static unsigned a[N], b[N], c[N], registry[N];
static int registered;

static void enter(unsigned value) ADVISE_COMMUTATIVE;
static int ticket(void) ADVISE_COMMUTATIVE;
static void destroy(struct matrix *m);
static struct matrix *create(int room) ADVISE_CONSTRUCTOR(destroy);

static void enter(unsigned value) { registry[registered++] = value; }

static int ticket(void) {
    static int next;
    return ++next;
}

static struct matrix *create(int room) {
    struct matrix *m = malloc(sizeof *m);
    m->room = room;
    m->cells = malloc(room * sizeof *m->cells);
    return m;
}

static void destroy(struct matrix *m) {
    free(m->cells);
    free(m);
}

static unsigned score(struct matrix *m, int size) {
    if (size > m->room) {
        m->cells = realloc(m->cells, size * sizeof *m->cells);
        m->room = size;
    }
    for (int k = 0; k < size; k++) m->cells[k] = k * size;
    return m->cells[size / 2];
}

static unsigned churn(unsigned x) {
    for (int r = 0; r < 300; r++) x = (x ^ x >> 13) * 1274126177u + r;
    return x;
}

int main(void) {
    unsigned sum = 0;
    for (int i = 5; i < N; i++) {
        if (i % 7 == 0) continue;
        a[i] = churn(a[i - 3] + a[i - 5] + i);
        sum += a[i];
    }
    for (size_t i = N - 5; i > 0; i--) b[i] = churn(b[i + 4] + i);

    for (int i = 0; i < N; i++) enter(churn(i));
    for (int i = 0; i < N; i++) {
        int mine = ticket();
        sum += mine + churn(i);
    }

    struct matrix *m = create(2);
    for (int i = 0; i < N; i++) {
        ADVISE_SCRATCH(m);
        c[i] = score(m, 1 + i);
    }
    destroy(m);

    unsigned h = 0;
    for (int i = 0; i < N; i++) sum += registry[i];
    for (int i = 0; i < N; i++) h = h * 31 + a[i] + 3 * b[i] + 5 * c[i];
    printf("%u %u\n", h, sum);
    return 0;
}
