/* Memory is reduced where only updates of one operator touch its cells, by whatever name. */
#include <stdio.h>
#include <stdlib.h>

#define N 48

struct statistics {
    long sum, count;
    int scale;
};

static int v[N], bins[8], x[N];
static long total, seen, *alias = &total;

static void add_to(long *sum, int amount) { *sum += amount; }
static void add(int amount) { total += amount; }
static long sum_of(long a, long b) { return a + b; }

static void add_and_peek(int i)
{
    add(v[i]);
    if (i == N - 1)
        seen = *alias;
}

int main(void)
{
    for (int i = 0; i < N; i++)
        v[i] = x[i] = i * 29 % 53;
    struct statistics s = {0, 0, 3}, *p = &s;
    for (int i = 0; i < N; i++) { // expect: reduction reduce(+:sum) reduce(+:count) edit(part-of-object)
        s.sum += v[i] * s.scale;
        s.count++;
    }
    for (int i = 0; i < N; i++) // expect: reduction reduce(+:sum) edit(behind-pointer)
        p->sum += v[i];
    long local = 0, folded = 0;
    for (int i = 0; i < N; i++) // expect: reduction reduce(+:local)
        add_to(&local, v[i]);
    for (int i = 0; i < N; i++) // expect: reduction reduce(+:folded)
        folded = sum_of(folded, v[i]);
    for (int i = 0; i < N; i++) // expect: reduction reduce(+:seen) edit(behind-pointer)
        add_to(&seen, v[i]);
    int *heap = calloc(8, sizeof *heap);
    for (int i = 0; i < N; i++) // expect: reduction reduce(+:heap) edit(behind-pointer)
        heap[v[i] % 8]++;
    for (int i = 0; i < N; i++) { // expect: reduction reduce(+:bins)
        int bin = v[i] % 8, old = bins[bin];
        bins[bin] = old + i;
        if (i % 3 == 0)
            bins[v[i] % 5] = bins[v[i] % 5] - 1;
    }
    for (int j = 0; j < N - 1; j++) // expect: reduction reduce(+:x) edit(part-of-object)
        x[N - 1] -= v[j] * x[j];
    for (int j = 0; j < N; j++) // expect: blocked raw(x)
        x[5] += x[j] % 7;
    for (int i = 0; i < N; i++) // expect: blocked raw(bins)
        bins[v[i] % 8] = bins[i % 8] + 1;
    for (int i = 0; i < N; i++) { // expect: blocked raw(bins)
        bins[v[i] % 8] += 1;
        bins[i % 8] ^= 2;
    }
    for (int i = 0; i < N; i++) { // expect: blocked raw(bins)
        int old = bins[v[i] % 8];
        bins[i % 8] += 2;
        bins[v[i] % 8] = old + 1;
    }
    for (int i = 0; i < N; i++) { // expect: blocked raw(bins)
        int bin = v[i] % 8, old = bins[bin];
        bin = i % 8;
        bins[bin] = old + 1;
    }
    for (int i = 0; i < N; i++) // expect: blocked raw(bins)
        if (bins[v[i] % 8]++ % 2)
            x[i] = 0;
    for (int i = 0; i < N; i++) // expect: blocked raw(total)
        add_and_peek(i);
    for (int i = 0; i < N; i++) { // expect: blocked raw(total)
        long before = total;
        add(1);
        total = before + v[i];
    }
    for (int i = 0; i < N; i++) { // expect: blocked raw(total)
        if (i == 20)
            total = 0;
        total += v[i];
    }
    volatile int ticks = 0;
    for (int i = 0; i < N; i++) // expect: blocked raw(ticks)
        ticks += v[i];
    unsigned h = ticks;
    for (int i = 0; i < N; i++)
        h = h * 31 + x[i] + bins[i % 8] + heap[i % 8];
    printf("%u %ld %ld %ld %ld %ld %ld\n", h, s.sum, s.count, local, folded, total, seen);
    return 0;
}
