/* Loops and declarations as people write them. The argument is how many cells the iterations share. */
#include "advise.h"
#include <stdio.h>
#include <stdlib.h>

/* Our headers have these names too. */
#define real double
#define local static
#define serial 3

enum { N = 300 };
typedef real vector[3];

local real cells[N];
local int keys[N], axis;

local int probe(int k)
{
    while (1) {
        if (keys[k % N] % serial == 0)
            return*(keys + k % N);
        k++;
    }
}

local int push(vector by, int n, int spread)
{
    char scratch[8];
    int last = 0, done = 0, unread = n;
    printf("%d\n", unread);
    for (int i = 0; i < n; i++) { // speculative
        ADVISE_KILL(scratch);
        unread = i;
        scratch[0] = (char)i;
        last = probe(i) + scratch[0];
        keys[i] += serial;
        if (i % 7 == 0)
            goto done;
        cells[i % spread] += by[i % 3];
        if (spread == 1 && i > 200)
            for (axis = 0; axis < 3; axis++)
                if (by[axis] < 0)
                    return -i;
    done:
        done ^= last;
    }
    return last + done;
}

local real old(to, n, spread, by)
register int n, spread;
real *to, by[];
{
    int i = 0, twice = 5;
    real sum = 0, *p = to;
    while (i < n) { // speculative
        twice += 2 * spread;
        if (i % 2)
            to[i % spread] += by[i % 3] + twice;
        sum += to[i];
        i++;
    }
    while (n-- > 0 && *p < 1e5) // speculative
        to[n % spread] += *p / 1024, p++;
    return sum + n + i + twice + (real)(p - to);
}

int main(int argc, char **argv)
{
    int spread = argc > 1 ? atoi(argv[1]) : N;
    vector by = {1, 2, -3};
    for (int i = 0; i < N; i++)
        keys[i] = i;
    printf("%d\n", push(by, N, spread));
    printf("%a\n", old(cells, N, spread, by));
    printf("%a %a %d\n", cells[0], cells[N - 1], axis);
    return 0;
}
