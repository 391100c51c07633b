#include "mix.h"

static unsigned state;

void fill(int *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = i * i;
}

unsigned mix(int value)
{
    state = state * 31 + (unsigned)value;
    return state;
}
