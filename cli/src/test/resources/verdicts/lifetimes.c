/* Blocks that stay within an iteration link nothing; blocks and stack memory that outlast it do. */
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>

#define N 16

static int *block[N + 1], *on_stack[N], out[N];
static _Thread_local int offset;

int main(void)
{
    for (int i = 0; i <= N; i++) { // expect: doall
        block[i] = malloc(sizeof *block[i]);
        *block[i] = i;
    }
    for (int i = 0; i < N; i++) { // expect: blocked because(WAR)
        out[i] = *block[i + 1];
        free(block[i]);
    }
    for (int i = 0; i < N; i++) // expect: doall
        block[i] = calloc(2, sizeof *block[i]);
    for (int i = 0; i <= N; i++) // expect: doall
        free(block[i]);
    int *grown = NULL;
    for (int i = 0; i < N; i++) { // expect: blocked raw(grown)
        grown = realloc(grown, (i + 1) * sizeof *grown);
        grown[i] = i;
    }
    for (int i = 0; i < N; i++) { // expect: blocked because(stack-allocation)
        on_stack[i] = alloca(sizeof *on_stack[i]);
        *on_stack[i] = i;
    }
    offset = 4;
    for (int i = 0; i < N; i++) // expect: doall edit(thread-local)
        out[i] += offset;
    unsigned h = 0;
    for (int i = 0; i < N; i++)
        h = h * 31 + out[i] + grown[i] + *on_stack[i];
    printf("%u\n", h);
    free(grown);
    return 0;
}
