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

#endif
#endif
