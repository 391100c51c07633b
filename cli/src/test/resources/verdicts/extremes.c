/* A minimum or maximum is a reduction in any spelling, while its test decides nothing else. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define N 70
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static int v[N], highest = -999, by_class[4];

static int smaller(int a, int b)
{
    if (a < b)
        return a;
    return b;
}

static int nearer(int a, int b) { return abs(a) < abs(b) ? a : b; }
static int score(int i) { return v[i] * 3 % 50; }

static void offer(int x)
{
    if (x > highest)
        highest = x;
}

int main(void)
{
    for (int i = 0; i < N; i++)
        v[i] = (i * 53 + 20) % 411 - 90;
    int a = -999, b = 999, c = -999, d = -999, e = -999, f = 999, t;
    double far = 0;
    for (int i = 0; i < N - 1; i++) { // expect: reduction reduce(max:a) reduce(min:b) reduce(max:far)
        a = MAX(MAX(a, v[i]), v[i + 1] - 3);
        b = smaller(v[i], b);
        if (__builtin_expect((fabs(v[i] * 0.5) >= far) != 0, 0))
            far = fabs(v[i] * 0.5);
    }
    for (int i = 0; i < N; i++) { // expect: reduction reduce(max:c) reduce(max:d) reduce(min:f) private(t)
        if (i % 2 && c < v[i])
            c = v[i];
        t = score(i);
        if (!(t >= f)) {
            f = t;
        }
        if (score(i) <= d)
            continue;
        d = score(i);
    }
    for (int i = 0; i < N; i++) // expect: reduction reduce(max:highest) edit(used-in-callee)
        offer(v[i]);
    for (int i = 0; i < N; i++) // expect: reduction reduce(max:by_class)
        if (v[i] > by_class[i % 4])
            by_class[i % 4] = v[i];
    for (int i = 0; i < N; i++) // expect: reduction reduce(max:highest)
        if (v[i] > highest)
            highest = v[i];
    int where = 0, low = 999, high = -999, other = -999, closest = 999, mixed = 0, best = 0;
    for (int i = 0; i < N; i++) // expect: blocked raw(e)
        if (v[i] > e) {
            e = v[i];
            where = i;
        }
    for (int i = 0; i < N; i++) // expect: blocked raw(best)
        if (v[i] > v[best])
            best = i;
    for (int i = 0; i < N; i++) // expect: blocked raw(high)
        if (v[i] > high)
            high = v[i];
        else if (v[i] < low)
            low = v[i];
    for (int i = 0; i < N; i++) // expect: blocked raw(other)
        if (v[i] > other)
            other = v[i] - 50;
    for (int i = 0; i < N; i++) // expect: blocked raw(closest)
        closest = nearer(closest, v[i]);
    for (int i = 0; i < N; i++) // expect: blocked raw(mixed)
        mixed = smaller(MAX(mixed, v[i]), i * 4);
    signed char narrow = 0;
    for (int i = 0; i < N; i++) // expect: blocked raw(narrow)
        if (v[i] > narrow)
            narrow = v[i];
    int as_unsigned = 0;
    for (int i = 0; i < N; i++) // expect: blocked raw(as_unsigned)
        if ((unsigned)v[i] > (unsigned)as_unsigned)
            as_unsigned = v[i];
    printf("%d %d %d %d %d %d %g %d %d\n", a, b, c, d, e, f, far, highest, by_class[0] + by_class[3]);
    printf("%d %d %d %d %d %d %d %d %d\n", where, low, high, other, closest, mixed, best, narrow, as_unsigned);
    return 0;
}
