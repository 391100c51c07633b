/* Data that goes from stage to stage: globals that callees use, buffers, and values that outlive the loop. */
#include "advise.h"
#include <stdio.h>
#include <stdlib.h>

static int number, width;
static unsigned *cells, table[16], seed = 5;

static void fill(void)
{
    seed = seed * 69069u + 1;
    width = 8 + (int)(seed >> 20) % 24;
    for (int i = 0; i < width; i++)
        cells[i] = seed + (unsigned)i;
}

static unsigned stir(void)
{
    unsigned x = (unsigned)number;
    for (int round = 0; round < 300; round++)
        x = x * 5 + cells[(x >> 3) % (unsigned)width];
    return x;
}

static void spread(unsigned x)
{
    for (int i = 0; i < 16; i++)
        for (int round = 0; round < 30; round++)
            table[i] = x = (x ^ x >> 7) * 2654435761u;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 20;
    unsigned hash = 0;
    cells = malloc(32 * sizeof *cells);
    if (!cells)
        return 1;

    for (number = 0; number < n; number++) { // pipeline
        ADVISE_KILL(cells);
        fill();
        unsigned stirred = stir();
        printf("%d %d %u\n", number, width, stirred);
    }
    printf("%d\n", number);

    for (int i = 0; i < n; i++) { // pipeline
        seed = seed * 69069u + 1;
        spread(seed);
        hash = hash * 31 + table[i % 16];
    }
    printf("%u %u %u\n", hash, table[0], table[15]);
    free(cells);
    return 0;
}
