/* Support for the tasks that advise has written. It includes no other header, so that it adds no
   names but its own to the program. */
#ifndef ADVISE_TASKS_H
#define ADVISE_TASKS_H

/* How many iterations of a loop can be ahead of the code that uses their results. */
#define ADVISE_SLOTS 128

#ifndef _OPENMP

#define advise_has_threads() 0
#define advise_help_out(depth) ((void)(depth))

#else

extern int advise_omp_get_level(void) __asm__("omp_get_level");
extern int advise_omp_get_max_threads(void) __asm__("omp_get_max_threads");

/* Within a parallel region the threads are taken. */
#define advise_has_threads() (advise_omp_get_level() == 0 && advise_omp_get_max_threads() > 1)

#ifdef __clang__
#define advise_help_out(depth) ((void)(depth))
#else
/* In gcc's library, a thread in a taskwait runs only its own children, and then sleeps. At the end
   of a taskgroup it runs their descendants too. So the outermost call, which waits longest, ends
   the group that stands around it and starts another. No directive can do that at one depth only.
 */
extern void advise_end_group(void) __asm__("GOMP_taskgroup_end");
extern void advise_start_group(void) __asm__("GOMP_taskgroup_start");
#define advise_help_out(depth) ((depth) == 0 ? (advise_end_group(), advise_start_group()) : (void)0)
#endif

#if defined __linux__ && defined __LP64__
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
#endif
