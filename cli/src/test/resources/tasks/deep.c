/* C89. Each leaf of the recursion needs a kilobyte of stack for each unit of the argument. */
#include <stdio.h>
#include <stdlib.h>

static unsigned dive(int n)
{
    unsigned frame[256];
    int i;
    for (i = 0; i < 256; i++)
        frame[i] = (unsigned)n + (i ? 3 * frame[i - 1] : 0);
    return n ? frame[dive(n - 1) % 256] : 1;
}

static unsigned split(int level, int n)
{
    int lower = level - 1;
    if (level == 0)
        return dive(n);
    return 3 * split(lower, n) + split(lower, n + 1);
}

int main(int argc, char **argv)
{
    printf("%u\n", split(4, argc > 1 ? atoi(argv[1]) : 0));
    return 0;
}
