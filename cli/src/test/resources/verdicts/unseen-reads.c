/* Reused storage is not known to be dead if untraced code may read it after the loop. */
#include <search.h>
#include <stdio.h>

#define N 10

int exported[2], exported_scalar;
static int hidden[2], out[N];

int main(void)
{
    int local[2], lent[2];
    for (int i = 0; i < N; i++) { // expect: undecided because(unseen-reads)
        exported[i % 2] = i;
        out[i] += exported[i % 2];
    }
    for (int i = 0; i < N; i++) { // expect: undecided because(unseen-reads)
        lent[i % 2] = i;
        out[i] += lent[i % 2];
    }
    for (int i = 0; i < N; i++) { // expect: doall private(hidden) private(local) lastprivate(exported_scalar)
        exported_scalar = hidden[i % 2] = local[i % 2] = i;
        out[i] += hidden[i % 2] + local[i % 2] + exported_scalar;
    }
    hcreate(4);
    hsearch((ENTRY){"key", lent}, ENTER);
    printf("%d\n", out[N - 1]);
    return 0;
}
