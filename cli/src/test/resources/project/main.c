/* The loop's dependence lies in mix.c, so it is found only if both files share one runtime. */
#include "mix.h"
#include <stdio.h>

int main(void)
{
    int values[40];
    unsigned mixed[40];
    fill(values, 40);
    for (int i = 0; i < 40; i++)
        mixed[i] = mix(values[i]);
    printf("%u\n", mixed[39]);
    return 0;
}
