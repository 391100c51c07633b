/* Solves a dense linear system by LU decomposition with partial pivoting.

   advise should find that the loop over pivots in decompose is sequential, while the update of
   the rows below the pivot, where the time goes, is a doall. In substitute the outer loops are
   sequential and the inner ones are reductions (+).

   Usage: lu [UNKNOWNS] */

#include <stdio.h>
#include <stdlib.h>

static double magnitude(double x)
{
    return x < 0 ? -x : x;
}

static void *allocate(size_t count, size_t size)
{
    void *p = calloc(count, size);
    if (!p) {
        perror("lu");
        exit(1);
    }
    return p;
}

/* A random matrix, and the right-hand side for which every unknown is 1. */
static void make_system(int n, double **a, double *b)
{
    unsigned seed = 2463534242u;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            seed = seed * 1664525u + 1013904223u;
            a[i][j] = (seed >> 8) / 16777216.0 - 0.5;
            b[i] += a[i][j];
        }
    }
}

/* Overwrites a with its factors, and swaps rows of a and b. Returns 0 if a is singular. */
static int decompose(int n, double **a, double *b)
{
    for (int k = 0; k < n; k++) {
        int pivot = k;
        for (int i = k + 1; i < n; i++)
            if (magnitude(a[i][k]) > magnitude(a[pivot][k]))
                pivot = i;
        if (a[pivot][k] == 0)
            return 0;

        double *row = a[pivot], right = b[pivot];
        a[pivot] = a[k];
        b[pivot] = b[k];
        a[k] = row;
        b[k] = right;

        for (int i = k + 1; i < n; i++) {
            double factor = a[i][k] /= row[k];
            for (int j = k + 1; j < n; j++)
                a[i][j] -= factor * row[j];
        }
    }
    return 1;
}

/* Turns the right-hand side x into the solution. */
static void substitute(int n, double **a, double *x)
{
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < i; j++)
            sum += a[i][j] * x[j];
        x[i] -= sum;
    }
    for (int i = n - 1; i >= 0; i--) {
        double sum = 0;
        for (int j = i + 1; j < n; j++)
            sum += a[i][j] * x[j];
        x[i] = (x[i] - sum) / a[i][i];
    }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 800;
    if (n < 1) {
        fprintf(stderr, "usage: lu [UNKNOWNS]\n");
        return 2;
    }
    double **a = allocate(n, sizeof *a);
    double *x = allocate(n, sizeof *x);
    for (int i = 0; i < n; i++)
        a[i] = allocate(n, sizeof **a);

    make_system(n, a, x);
    if (!decompose(n, a, x)) {
        fprintf(stderr, "lu: the matrix is singular\n");
        return 1;
    }
    substitute(n, a, x);

    double error = 0;
    for (int i = 0; i < n; i++)
        if (magnitude(x[i] - 1) > error)
            error = magnitude(x[i] - 1);
    printf("%d unknowns, last pivot %.5f, error %s 1e-6\n", n, a[n - 1][n - 1],
           error < 1e-6 ? "below" : "ABOVE");

    for (int i = 0; i < n; i++)
        free(a[i]);
    free(a);
    free(x);
    return error < 1e-6 ? 0 : 1;
}
