/* What the loops of RandomAccesses work on. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define N 8
#define SIZE 400

struct s {
    int n;
    unsigned a[SIZE], b[SIZE], *to;
    char end;
};

static struct {
    int n, m, k, mode, gap;
} in = {8, 12, 0, 0, SIZE};
static unsigned g[SIZE], h[SIZE], big[2 * SIZE], spare[40], grid[40][40], total, *rows[12], *made, *other, *alias;
static int idx[12];
static struct s one, two;
static struct {
    unsigned x, y;
} pairs[SIZE];
static union {
    unsigned w[SIZE];
    unsigned char c[4 * SIZE];
} either;

static unsigned *at(unsigned *base, long i) { return base + i; }
static unsigned *hidden(unsigned *p) { return (unsigned *)((uintptr_t)p + sizeof *p); }
static void put(unsigned *to, unsigned value) { *to = value; }
static void bump(unsigned *to) { *to += 1; }
static void spill(unsigned *to) { to[1] = to[0]; }
static void (*act)(unsigned *) = bump;
static void down(unsigned *to, int depth) { depth ? down(to + 1, depth - 1) : put(to, 1); }
static unsigned *make(void) { return calloc(SIZE, sizeof(unsigned)); }

static void fill(unsigned *to, int n)
{
    for (int j = 0; j < n; j++)
        to[j] = j;
}

static unsigned add(const unsigned *from, int n)
{
    unsigned sum = 0;
    for (int j = 0; j < n; j++)
        sum += from[j];
    return sum;
}

static void reset(void) { one.n = in.n; }

/* functions */

int main(int argc, char **argv)
{
    unsigned check = 0;
    if (argc > 1) {
        srand(atoi(argv[1]));
        in.n = 6 + rand() % 5, in.m = rand() % 12, in.k = rand() % 5, in.mode = 1, in.gap = rand() % 3;
        act = rand() % 2 ? spill : bump;
    }
    made = make(), other = make();
    alias = in.mode ? made + 1 : h;
    one.to = make();
    two.to = in.mode ? one.to + 1 : make();
    for (int i = 0; i < 12; i++) {
        idx[i] = in.mode ? i / 2 : i;
        rows[i] = in.mode && i % 2 ? rows[i - 1] : make();
    }
    /* calls */
    return (check + total + (in.mode ? spare[2] : 0)) == 12345;
}
