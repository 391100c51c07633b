/* With an argument, each iteration needs what the one before it wrote. A chunk that runs ahead then meets a null
   pointer, a zero divisor, a wild index, an endless loop, an endless recursion and an exit that never happens. */
#include <stdio.h>
#include <stdlib.h>

enum { N = 600 };

static int cells[N + 1], *pointers[N + 1], divisors[N + 1], indices[N + 1], links[N + 1];

static int descend(int at)
{
    return links[at] == at + 1 ? 1 : descend(at) * 3 % (at + 7) + descend(at);
}

int main(int argc, char **argv)
{
    int lag = argc > 1 ? atoi(argv[1]) : 0;
    long sum = 0;
    for (int i = 0; i <= N; i++)
        indices[i] = 1 << 28;
    pointers[0] = cells, divisors[0] = 1, indices[0] = 0, links[0] = 1;

    for (int i = 1; i <= N; i++) { // speculative
        pointers[i] = &cells[i];
        *pointers[i - lag] += i;
        sum += *pointers[i - lag];
    }

    for (int i = 1; i <= N; i++) { // speculative
        divisors[i] = i % 5 + 1;
        cells[i] /= divisors[i - lag];
    }

    for (int i = 1; i <= N; i++) { // speculative
        int own[4] = {1, 2, 3, 4};
        indices[i] = i % 4;
        own[indices[i - lag]] = cells[indices[i - lag] * 3];
        sum += own[i % 4];
    }

    for (int i = 1; i <= N; i++) { // speculative
        int spins = 0;
        links[i] = i + 1;
        while (links[i - lag] == 0)
            spins = 1;
        sum += spins;
    }

    for (int i = 1; i <= N; i++)
        links[i] = 0;
    for (int i = 1; i <= N; i++) { // speculative
        links[i] = i + 1;
        sum += descend(i - lag);
    }

    for (int i = 1; i <= N; i++) { // speculative
        divisors[i] = -i;
        if (i > 1 && divisors[i - lag] > 0) {
            puts("never");
            exit(3);
        }
        if (i % 200 == 0)
            printf("at %d\n", i);
    }

    printf("%ld %d\n", sum, cells[N - 1]);
    return 0;
}
