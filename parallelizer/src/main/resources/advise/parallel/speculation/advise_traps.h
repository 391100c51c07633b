/* Lets a chunk that follows a stale pointer give up, where it would crash. Written by advise; keep
 * it with the sources that include it.
 *
 * Chunks only read shared memory, so a trap has harmed nothing. Testing each address beforehand
 * costs as much as a second thread gains. The handlers are ours only while a window is open. */
#ifndef ADVISE_TRAPS_H
#define ADVISE_TRAPS_H

#include "advise_chunk.h"

/* Strict C hides sigaction, and <signal.h> would bring names that the program may use. These are
 * Linux's numbers and layouts on x86-64 and AArch64. */
enum {
    ADVISE_SIGBUS = 7,
    ADVISE_SIGSEGV = 11,
    ADVISE_SA_NODEFER = 0x40000000,
    ADVISE_UNBLOCK = 1,
    ADVISE_SETMASK = 2
};

struct advise_signals {
    unsigned long bits[16];
};

struct advise_action {
    void (*handler)(int);
    struct advise_signals mask;
    int flags;
    void (*restorer)(void);
};

extern int advise_sigaction(int, const struct advise_action *,
                            struct advise_action *) __asm__("sigaction");
extern int advise_sigmask(int, const struct advise_signals *,
                          struct advise_signals *) __asm__("pthread_sigmask");

/* The program's own handlers, and whether some thread has a window open. Weak, so that all files
 * share them. */
struct advise_traps {
    struct advise_action segv, bus;
    int taken;
};
extern struct advise_traps advise_traps;
__attribute__((__weak__)) struct advise_traps advise_traps;

ADVISE_COLD void advise_restore_traps(void)
{
    advise_sigaction(ADVISE_SIGSEGV, &advise_traps.segv, NULL);
    advise_sigaction(ADVISE_SIGBUS, &advise_traps.bus, NULL);
}

/* Outside a chunk the fault is the program's own, and happens again under its own handler. */
ADVISE_COLD void advise_on_trap(int number)
{
    (void)number;
    if (advise_this_chunk && advise_this_chunk->running)
        ADVISE_GIVE_UP();
    advise_restore_traps();
}

/* Gives 0 if another thread has them. */
ADVISE_COLD int advise_take_traps(void)
{
    struct advise_action action = {advise_on_trap, {{0}}, ADVISE_SA_NODEFER, NULL};
    if (__atomic_exchange_n(&advise_traps.taken, 1, __ATOMIC_ACQUIRE))
        return 0;
    advise_sigaction(ADVISE_SIGSEGV, &action, &advise_traps.segv);
    advise_sigaction(ADVISE_SIGBUS, &action, &advise_traps.bus);
    return 1;
}

ADVISE_COLD void advise_release_traps(void)
{
    advise_restore_traps();
    __atomic_store_n(&advise_traps.taken, 0, __ATOMIC_RELEASE);
}

/* A trap that the thread blocks would end the process. */
ADVISE_COLD void advise_unblock_traps(struct advise_signals *before)
{
    struct advise_signals traps = {{1ul << (ADVISE_SIGSEGV - 1) | 1ul << (ADVISE_SIGBUS - 1)}};
    advise_sigmask(ADVISE_UNBLOCK, &traps, before);
}

#endif
