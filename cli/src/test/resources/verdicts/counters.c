/* A counter with a fixed step follows from the iteration, in memory too, unless something else moves it. */
#include <stdio.h>

#define N 12

struct cursor {
    int at, end;
};

static unsigned a[N * N], b[N * N];
static int g, position, depth;

static void at_global_index(void) { a[g] += g; }
static void skip(int i) { position += i == 4; }
static void nudge(int *i) { *i += *i == 4; }

static void fill(int levels)
{
    for (int i = 0; i < 3; i++) { // expect: blocked raw(position)
        b[position++] += 1;
        if (levels && i == 1)
            fill(levels - 1);
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    int n = N + 1 - argc, k = 0, i, j;
    for (g = 0; g < n; g++) // expect: doall private(g)
        a[g] = g + 1;
    for (g = 0; g < n; g++) // expect: doall edit(used-in-callee)
        at_global_index();
    for (i = 0; i < n; i++) // expect: doall linear(position)
        b[position++] = i;
    for (i = 0; i < n; i++) { // expect: blocked raw(position)
        b[position++] += i;
        skip(i);
    }
    for (int m = 0; m < n; m++) { // expect: blocked because(not-counted)
        a[m] += 2;
        nudge(&m);
    }
    struct cursor c = {0, n};
    for (c.at = 0; c.at < c.end; c.at++) // expect: doall edit(loop-form)
        a[c.at] *= 3;
    for (i = 0; i < n; i++) // expect: doall linear(k) private(j)
        for (j = 0; j < N; j++) // expect: doall linear(k)
            a[k++] += i * j;
    k = 0;
    for (i = 0; i < n; i++) // expect: doall linear(k) edit(step-has-no-name)
        for (j = 0; j < n; j++)
            a[k++] += i + j;
    k = 0;
    for (i = 0; i < n; i++) // expect: blocked raw(k)
        for (j = 0; j < i; j++)
            a[k++] += i + j;
    k = 0;
    for (i = 0; i < n; i++) { // expect: doall linear(k)
        if (i % 2) {
            a[k] += 5;
            k += n;
        } else {
            k += n - 1;
            a[k++] += 7;
        }
    }
    k = 0;
    for (i = 0; i < n; i++) { // expect: blocked raw(k)
        a[k] += 1;
        if (i == 3)
            continue;
        k++;
    }
    k = 0;
    for (i = 0; i < n; i++) { // expect: blocked raw(k)
        a[k] += 1;
        k += i + 1;
    }
    unsigned *row = a;
    for (i = 0; i < n; i++) { // expect: doall linear(row) edit(step-has-no-name)
        *row += 9;
        row = (unsigned *)((char *)row + 16);
    }
    unsigned char tag = 250;
    for (i = 0; i < n; i++) // expect: doall linear(tag)
        a[i] += tag++;
    for (i = 0; i < n; i++) { // expect: doall firstprivate(depth)
        depth++;
        a[i] += depth;
        depth--;
    }
    fill(2);
    unsigned h = tag + position;
    for (i = 0; i < N * N; i++)
        h = h * 31 + a[i] + 3 * b[i];
    printf("%u\n", h);
    return 0;
}
