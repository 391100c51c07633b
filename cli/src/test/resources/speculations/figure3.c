/* The loop of BFCA+'s Figure 3, with distinct values in the array, and marked with the paper's clause. */
#include <stdio.h>
#include <stdlib.h>

#define MAX 100

int array[MAX];

int main(int argc, char **argv)
{
    int NITER = argc > 1 ? atoi(argv[1]) : 1000;
    int P, Q, aux;
    for (P = 0; P < MAX; P++)
        array[P] = 7 * P + 3;

#pragma omp parallel for default(none) \
    private(P, Q, aux) speculative(array)
    for (P = 0; P < NITER; P++) { // speculative
        Q = P % (MAX) + 1;
        aux = array[Q - 1];
        Q = (4 * aux) % (MAX) + 1;
        array[Q - 1] = aux + P % 3;
    }

    for (P = 0; P < MAX; P++)
        printf("%d\n", array[P]);
    return 0;
}
