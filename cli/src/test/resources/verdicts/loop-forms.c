/* Counted loops are parallel however they are written, but OpenMP takes only one form as it is. */
#include <stdio.h>

#define N 40
#define EACH(i) for (int i = 0; i < N; i++)

static unsigned a[N];

static void show(void)
{
    unsigned h = 0;
    for (int i = 0; i < N; i++)
        h = h * 31 + a[i];
    printf("%u\n", h);
}

int main(int argc, char **argv)
{
    (void)argv;
    int n = N + 1 - argc, step = argc + 1, i, j;
    for (i = n - 1; i >= 0; i--) // expect: doall private(i)
        a[i] = i * 3;
    for (i = 0; n > i; i = i + step) // expect: doall shared(step)
        a[i] += 5;
    for (size_t k = n; k > 0; k -= 2) // expect: doall
        a[k - 1] += 7;
    for (i = 0; i != n; ++i) // expect: doall
        a[i] ^= 9;
    for (unsigned *p = a; p != a + n; p++) // expect: doall
        *p += 2;
    for (unsigned char c = 0; c < N; c++) // expect: doall
        a[c] += c;
    show();
    for (long last = -1; last < 9; last += 5)
        for (unsigned u = 0; u <= last; u++) // expect: doall edit(loop-form)
            a[u] += u;
    for (i = 0; i != n; i += 2) // expect: doall edit(loop-form)
        a[i]++;
    for (i = 0; i + 1 < n; i += 2) // expect: doall edit(loop-form)
        a[i] += a[i + 1];
    for (i = 0; (i < n); i++) // expect: doall edit(loop-form)
        a[i]++;
    for (i = 0; __builtin_expect(!!(i < n), 1); i++) // expect: doall edit(loop-form)
        a[i]++;
    for (i = 0; i < n && i < 30; i++) // expect: doall edit(loop-form)
        a[i]++;
    for (i = 0; i < n * 0.33; i++) // expect: doall edit(loop-form)
        a[i]++;
    for (i = 0, j = n - 1; i < j; i++, j--) { // expect: doall linear(j) edit(loop-form)
        unsigned t = a[i];
        a[i] = a[j];
        a[j] = t;
    }
    for (size_t k = n; k-- > 0;) // expect: doall edit(loop-form)
        a[k] *= 3;
    for (i = 0; i < n;) { // expect: doall edit(loop-form)
        a[i] += 4;
        i++;
    }
    i = 3;
    for (; i < n; i++) // expect: doall edit(loop-form)
        a[i] += 4;
    unsigned *p = a;
    j = n;
    while (j--) // expect: doall linear(p) edit(loop-form)
        *p++ += 11;
    i = 0;
    do // expect: doall edit(loop-form)
        a[i] += 13;
    while (++i < n);
    EACH(k) // expect: doall edit(in-macro)
        a[k] += k;
    for (i = 0; i < n; i++) // expect: doall lastprivate(i) edit(index-read-after)
        a[i] += 17;
    a[0] += i;
    for (i = 0; i < N; i += 7) // expect: doall lastprivate(i)
        a[i] += 19;
    unsigned sum = 0;
    for (int x = -2000000000; x < 2000000000; x += 100000000) // expect: reduction edit(wide-range)
        sum += x / 7;
    for (int x = 0; x < n * 50000000; x += 500000000) // expect: reduction edit(wide-range)
        sum += x / 7;
    a[1] += sum;
    long offset = 0;
    for (int k = 0; k < n; k++) { // expect: doall linear(offset)
        a[k] += offset >> 20;
        offset += 2000000000;
    }
    j = i - 10;
    for (i = j; i < n; i++) { // expect: doall edit(start-uses-clause)
        j = i * i;
        a[i] += j;
    }
    show();
    return 0;
}
