#include "library.h"
#include <stdio.h>
#include <stdlib.h>

double dot(const double *a, const double *b, int n)
{
    double sum = 0;
    while (n--)
        sum += a[n] * b[n];
    return sum;
}

double norm(const struct vector *v) { return dot(v->cells, v->cells, v->length); }

void fill_some(double *out, int n, double value)
{
    while (n--)
        out[n] = value + n;
}

void fill(double *out, int n, double value) { fill_some(out, n, value); }

const double *largest(const double *a, int n)
{
    const double *best = a;
    while (n--)
        best = a[n] > *best ? a + n : best;
    return best;
}

void emit(double value) { printf("%g\n", value); }

static int tickets;
int ticket(void) { return tickets++; }
int remember(const double *a) { return tickets += (int)*a; }

static double own[16];
double *borrowed(void) { return own; }
double bare(double x) { return x + 1; }

struct handle {
    int state;
};

struct handle *handle_new(int seed)
{
    struct handle *h = malloc(sizeof *h);
    h->state = seed;
    return h;
}

int handle_next(struct handle *h) { return h->state = h->state * 5 % 101; }
void handle_free(struct handle *h) { free(h); }

double normalize(double *a) { return a[3] /= 2; }
char *other(char *a, char *b) { return a ? b : a; }
