/* Random loops, one for each seed: accesses of any size and alignment to few or many bytes, reductions, output and an
 * early exit. What it prints does not depend on the number of threads. */
#include "advise_speculate.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef ADVISE_STAY_SERIAL
_Static_assert(sizeof(struct advise_action) == sizeof(struct sigaction), "");
_Static_assert(offsetof(struct advise_action, mask) == offsetof(struct sigaction, sa_mask), "");
_Static_assert(offsetof(struct advise_action, flags) == offsetof(struct sigaction, sa_flags), "");
_Static_assert(ADVISE_SIGBUS == SIGBUS && ADVISE_SIGSEGV == SIGSEGV && ADVISE_SA_NODEFER == SA_NODEFER, "");
_Static_assert(ADVISE_UNBLOCK == SIG_UNBLOCK && ADVISE_SETMASK == SIG_SETMASK, "");
#endif

enum { BYTES = 1 << 16 };

static unsigned char memory[BYTES + 32];
static unsigned seed, spread, count;
static float sum;
static long most;

static unsigned mix(unsigned x, unsigned y) {
    x = (x ^ (y + 0x9e3779b9u)) * 2654435761u;
    return x ^ x >> 15;
}

static void on_fault(int number) {
    (void)number;
    _Exit(9);
}

/* Gives 0 to end the loop. */
static int iteration(unsigned i, int ahead) {
    unsigned x = mix(seed, i), size = 1 + x % 19, at;
    unsigned char bytes[20];
    if (ahead)
        advise_load(memory + mix(x, 1) % spread, bytes, size);
    else
        memcpy(bytes, memory + mix(x, 1) % spread, size);
    for (at = 0; at < size; at++)
        x = mix(x, bytes[at] += (unsigned char)(i + at));
    if (ahead) {
        advise_store(memory + x % spread, bytes, size);
        ADVISE_REDUCE(sum, ADVISE_ADD, 1.0f / (float)(1 + x % 1000));
        ADVISE_REDUCE(most, ADVISE_MAX, (long)x);
        if (x % 997 == 0)
            ADVISE_UPDATE(most, /= 2);
        if (x % 251 == 0)
            ADVISE_GIVE_UP();
        return 1;
    }
    memcpy(memory + x % spread, bytes, size);
    sum += 1.0f / (float)(1 + x % 1000);
    most = (long)x > most ? (long)x : most;
    if (x % 997 == 0)
        most /= 2;
    if (x % 251 == 0)
        printf("%u ", i);
    return x % (251 * 5) != 0;
}

static void chunk(void **state, long skipped) {
    unsigned i = ADVISE_VALUE(i, state[0]);
    for (i += (unsigned)skipped; advise_more() && i < count; i++)
        iteration(i, 1);
}

int main(int argc, char **argv) {
    ADVISE_SPECULATION(speculation, 4);
    unsigned seeds = argc > 1 ? (unsigned)atoi(argv[1]) : 1, i, hash = 0;
    signal(SIGSEGV, on_fault);
    for (seed = 0; seed < seeds; seed++) {
        spread = 1u << mix(seed, 1) % 17;
        count = mix(seed, 2) % 900;
        advise_begin(&speculation);
        for (i = 0; i < count; i++) {
            if (ADVISE_DUE(speculation)) {
                void *state[] = {ADVISE_COPY(i)};
                i += (unsigned)advise_speculate(&speculation, chunk, state);
                if (i >= count)
                    break;
            }
            if (!iteration(i, 0))
                break;
        }
        printf("%u %a %ld\n", i, sum, most);
    }
    for (i = 0; i < sizeof memory; i++)
        hash = mix(hash, memory[i]);
    printf("%u, %s\n", hash, signal(SIGSEGV, SIG_DFL) == on_fault ? "own handler" : "other handler");
    return 0;
}
