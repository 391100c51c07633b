/* Contracts stand in for an untraced library, and cover whole objects. */
#include "library.h"
#include <stdio.h>
#include <stdlib.h>

#define N 16

static double matrix[N][N], weights[N], out[N], work[N];

static double heavy(int i)
{
    double x = i;
    for (int k = 0; k < 500; k++)
        x = x * 0.5 + k;
    return x;
}

int main(void)
{
    for (int i = 0; i < N * N; i++)
        weights[i % N] = matrix[i / N][i % N] = i % 7;

    for (int i = 0; i < N; i++) // expect: doall
        out[i] = dot(matrix[i], weights, N) + *largest(matrix[i], N);
    for (int i = 1; i < N; i++) // expect: blocked raw(weights)
        weights[i] = dot(weights + i - 1, matrix[0], 1);
    for (int i = 0; i < N; i++) // expect: undecided
        out[i] += bare(i);

    double *theirs = borrowed();
    struct vector v = {N, weights};
    for (int i = 0; i < N; i++) // expect: doall
        out[i] += norm(&v);
    for (int i = 0; i < N; i++) // expect: blocked raw(v)
        weights[i] = norm(&v) / 1000;

    for (int i = 0; i < N; i++) { // expect: doall lastprivate(work)
        fill(work, N, i);
        out[i] += work[N - 1 - i];
    }
    for (int i = 0; i < N; i++) { // expect: blocked raw(work)
        fill_some(work, N - i, i);
        out[i] += work[N - 1];
    }
    double *buffer = malloc(N * sizeof *buffer);
    for (int i = 0; i < N; i++) { // expect: doall
        ADVISE_KILL(buffer);
        fill_some(buffer, i + 1, i);
        out[i] += dot(buffer, weights, i + 1);
    }
    for (int i = 1; i < N; i++) { // expect: blocked
        fill(&work[i], 1, work[i - 1]);
        out[i] += work[i];
    }

    static double tail[N];
    int skipped = weights[0] < -1;
    for (int i = 0; i < N; i++) { // expect: doall doubt(stale-read)
        fill(tail + skipped, N - skipped, i);
        out[i] += tail[0];
    }

    for (int i = 1; i < N; i++) // expect: undecided
        theirs[i] = dot(theirs, weights, i);

    for (int i = 0; i < N; i++) { // expect: doall
        struct handle *h = handle_new(i);
        out[i] += handle_next(h);
        handle_free(h);
    }
    struct handle *shared = handle_new(3);
    for (int i = 0; i < N; i++) // expect: blocked raw(shared)
        out[i] += handle_next(shared);

    int tickets = 0;
    for (int i = 0; i < N; i++) // expect: reduction
        tickets += ticket();
    for (int i = 0; i < N; i++) // expect: blocked because(hidden-state)
        tickets += remember(matrix[1]);
    for (int i = 0; i < N; i++) { // expect: pipeline because(io)
        double value = heavy(i) + out[i];
        emit(value);
    }
    printf("%d\n", tickets);
    free(buffer);
    return 0;
}
