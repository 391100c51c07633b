/* Gives the threads of code that advise has made parallel as much stack as that code had before. */
#ifndef ADVISE_STACKS_H
#define ADVISE_STACKS_H

#if defined _OPENMP && defined __linux__ && defined __LP64__
extern int advise_getrlimit(int, unsigned long *) __asm__("getrlimit");
extern int advise_attr_init(long *) __asm__("pthread_attr_init");
extern int advise_attr_setstacksize(long *, unsigned long) __asm__("pthread_attr_setstacksize");
extern int advise_setattr_default(long *) __asm__("pthread_setattr_default_np");

/* A thread's stack is as large as the main one, but only 2 MB if that is unlimited. */
__attribute__((constructor)) static void advise_widen_stacks(void)
{
    enum { advise_stack_limit = 3 };
    unsigned long advise_limits[2];
    long advise_attributes[16];
    if (advise_getrlimit(advise_stack_limit, advise_limits) == 0 && advise_limits[0] == ~0UL &&
        advise_attr_init(advise_attributes) == 0 &&
        advise_attr_setstacksize(advise_attributes, 256UL << 20) == 0)
        advise_setattr_default(advise_attributes);
}
#endif

#endif
