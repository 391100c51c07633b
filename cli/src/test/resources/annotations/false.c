/* Every annotation here is false. Comments name the lines of the errors and of their notes. */
#include "advise.h"
#include <stdio.h>
#include <stdlib.h>

#define N 24

static int table[N], out[N], zeros[N], uses;
static const int *kept;

double normalize(double *ADVISE_REF a) ADVISE_STATELESS; // check: error note
char *other(char *a, char *b) ADVISE_RETALIAS(0);        // check: error
static void bump(int *ADVISE_REF a);                     // check: error
static void add(int *ADVISE_MOD a);                      // check: error
static void half(int *ADVISE_KILLS a);                   // check: error
static void keep(const int *ADVISE_NOCAPTURE a);         // check: error
static int counted(int x) ADVISE_STATELESS;              // check: error
static int noisy(int x) ADVISE_STATELESS;                // check: error
static int *cached(void) ADVISE_CONSTRUCTOR(free);       // check: error

static void bump(int *a) { a[2] = 7; }                   // check: note
static void add(int *a) { a[1] += 2; }                   // check: note
static void half(int *a) { a[0] = 1; }
static void store(const int *p) { kept = p; }            // check: note
static void keep(const int *a) { store(a + 1); }
static int counted(int x) { return x + uses++; }         // check: note
static void say(int x) { printf("%d\n", x); }            // check: note
static int noisy(int x) { return say(x), x; }

static int *cached(void)
{
    static int *one;
    return one ? one : (one = malloc(sizeof *one));
}

int main(void)
{
    int *block = (int *)calloc(N + 1, sizeof *block) + 1;
    block[-1] = 0;                // check: note
    for (int i = 0; i < N; i++) { // expect: blocked raw(block)
        ADVISE_KILL(block);       // check: error
        out[i] = block[-1];       // check: note
        block[-1] = i * i;        // check: note
    }

    int last = 5, *grown = malloc(sizeof *grown);
    *grown = 1;                   // check: note
    ADVISE_KILL(grown);           // check: error
    grown = realloc(grown, 1 << 20);
    uses = *grown;                // check: note
    for (int i = 0; i < N; i++) { // expect: blocked raw(last)
        if (i == 17)
            ADVISE_KILL(&last);   // check: error
        last = last * 3 % 7;      // check: note
    }
    ADVISE_KILL(zeros);           // check: error
    for (int i = 0; i < N; i++)
        table[i] = zeros[i] + i;  // check: note

    double cells[4] = {1, 2, 3, 4};
    for (int i = 0; i < N; i++)        // expect: undecided
        out[i] += normalize(cells);    // check: note
    char one[4] = "a", two[4] = "b";
    int fresh[N], small[2] = {0};      // check: note
    puts(other(one, two));             // check: note
    bump(table);                       // check: note
    add(small);                        // check: note
    half(fresh);                       // check: note
    keep(table);
    cached();
    *cached() = counted(noisy(last));  // check: note
    return 0;
}
