/* A scalar set on some paths is a reduction if it is a flag, and else only as good as its paths. */
#include <stdio.h>

#define N 50

static int v[N], out[N], latest, visits;

static int visit(int i) { return out[i]++ >= 0; }

int main(int argc, char **argv)
{
    (void)argv;
    for (int i = 0; i < N; i++)
        v[i] = i * 31 % 47;
    int found = 0, sorted = 1, status = -1, at = -1, all = 1, t = 0, rare = 1, inner = 0;
    for (int i = 1; i < N; i++) { // expect: reduction reduce(||:found) reduce(&&:sorted)
        if (v[i] == 15)
            found = 1;
        if (v[i] < v[i - 1]) {
            sorted = 0;
            out[i] = 1;
        }
    }
    for (int i = 0; i < N; i++) // expect: blocked waw(status)
        if (v[i] > 40)
            status = 1;
    for (int i = 0; i < N; i++) // expect: blocked waw(at)
        if (v[i] % 5 == 0)
            at = i;
    for (int i = 0; i < N; i++) // expect: blocked waw(latest)
        if (i % 7 == 0)
            latest = i;
    for (int i = 0; i < N; i++) // expect: blocked raw(all)
        all = all && visit(i);
    for (int i = 0; i < N; i++) { // expect: doall private(t)
        if (v[i] % 2)
            t = v[i] * 3;
        out[i] += 2;
        if (v[i] % 2)
            out[i] += t;
    }
    for (int i = 0; i < N; i++) { // expect: doall caveat(assignment-not-run)
        if (argc > 3)
            rare = rare * 2 + 1;
        out[i] += rare;
    }
    int marks[2] = {0, 7};
    for (int i = 0; i < N; i++) // expect: reduction reduce(||:marks) edit(truth-value)
        marks[0] = marks[0] || v[i] > 40;
    int last = marks[0];
    out[0] += marks[1] + last;
    for (int i = 0; i < N; i++) // expect: doall lastprivate(last)
        for (int j = 0; j < 2 + argc; j++)
            last = v[i] + j;
    for (int i = 0; i < N; i++) // expect: blocked waw(inner)
        for (int j = 0; j < v[i] % 3; j++)
            inner = v[i] + j;
    for (int i = 0; i < N; i++) { // expect: doall lastprivate(visits)
        visits = v[i] + 1;
        out[i] *= visits;
    }
    int previous = 0;
    for (int i = 0; i < N; i++) // expect: blocked raw(previous)
        for (int j = 0; j < 2; j++) {
            out[i] ^= previous;
            previous = v[i] + j;
        }
    for (int i = 0; i < N; i++) { // expect: blocked raw(previous)
        out[i] -= previous;
        previous = v[i];
    }
    unsigned h = 0;
    for (int i = 0; i < N; i++)
        h = h * 31 + out[i];
    printf("%u %d %d %d %d %d %d %d %d %d\n", h, found, sorted, status, at, latest, all, last, inner, visits);
    return 0;
}
