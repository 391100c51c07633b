/* Stands in for mix.c, and loads it as ./libmix.so. */
#include "mix.h"
#include <dlfcn.h>

static void *library;
static unsigned (*loaded_mix)(int);

void fill(int *values, int count)
{
    library = dlopen("./libmix.so", RTLD_NOW | RTLD_LOCAL);
    loaded_mix = (unsigned (*)(int))dlsym(library, "mix");
    ((void (*)(int *, int))dlsym(library, "fill"))(values, count);
}

unsigned mix(int value)
{
    return loaded_mix(value);
}

__attribute__((destructor)) static void unload(void)
{
    dlclose(library);
}
