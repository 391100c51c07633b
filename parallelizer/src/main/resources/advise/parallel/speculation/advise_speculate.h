/* Runs a loop speculatively. Written by advise; keep it with the sources that include it.
 *
 * The serial loop stays as it is, and now and then calls advise_speculate to have the next
 * iterations run for it. Threads then take chunks of iterations, one each, in a window that slides
 * on as the oldest commits. A chunk that read a stale value runs again at its turn. The window
 * closes before an iteration that only the serial loop may run, and when conflicts pile up.
 *
 * Serial stretches are timed, and windows that turn out slower make the next stretch longer.
 * -DADVISE_ALWAYS_SPECULATE turns that off, for testing. */
#ifndef ADVISE_SPECULATE_H
#define ADVISE_SPECULATE_H

#include "advise_ahead.h"

/* Runs the iterations of this thread's chunk, which starts `first` iterations after `state`. */
typedef void advise_ahead(void **state, long first);

/* The state is a list of addresses. A copy lets the serial loop keep its variable in a register. */
#define ADVISE_COPY(variable)                                                                      \
    (void *)__extension__(__typeof__(variable)[1])                                                 \
    {                                                                                              \
        variable                                                                                   \
    }
#define ADVISE_VALUE(variable, address) (*(__typeof__(variable) *)(address))

/* What one loop has learnt. Only the first two need a value. */
struct advise_speculation {
    /* The iterations in a chunk, and those that the serial loop is to run before it asks again. */
    long chunk, serial;
    /* The chunks that a thread gets in the next window, and the iterations of one that is full. */
    long budget, full, windows;
    /* The serial iterations that are being timed, since when, and the seconds for each. */
    long timed;
    double since, pace;
    /* The seconds that recent windows have gained, and those of the last stretch that followed a
     * loss. */
    double credit, penalty;
};

#define ADVISE_SPECULATION(name, chunk)                                                            \
    static __thread struct advise_speculation name = {chunk, chunk, 0, 0, 0, 0, 0, 0, 0, 0}

/* Stands first in the serial body. */
#define ADVISE_DUE(speculation) __builtin_expect(advise_count_down(&(speculation)) <= 0, 0)

ADVISE_HOT long advise_count_down(struct advise_speculation *s)
{
    return s->serial--;
}

/* AddressSanitizer would stop at a read that a stale pointer leads to. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define ADVISE_STAY_SERIAL
#endif
#endif
#if !defined _OPENMP || !defined __linux__ || !(defined __x86_64__ || defined __aarch64__) ||      \
    defined __SANITIZE_ADDRESS__
#define ADVISE_STAY_SERIAL
#endif

#ifdef ADVISE_STAY_SERIAL

ADVISE_HOT void advise_begin(struct advise_speculation *s)
{
    s->serial = __LONG_MAX__;
}

ADVISE_HOT long advise_speculate(struct advise_speculation *s, advise_ahead *ahead, void **state)
{
    (void)s, (void)ahead, (void)state;
    return 0;
}

#else

#include "advise_traps.h"

/* clang's <omp.h> is no C89. */
extern double advise_clock(void) __asm__("omp_get_wtime");
extern int advise_in_parallel(void) __asm__("omp_in_parallel");
extern int advise_threads(void) __asm__("omp_get_max_threads");
extern int advise_sched_yield(void) __asm__("sched_yield");

#define ADVISE_CLOSED (~0ul)

struct advise_window {
    /* The iterations that are committed, or ADVISE_CLOSED. Chunks poll it, so it has a cache line.
     */
    char before[120];
    unsigned long turn;
    char after[120];
    unsigned long next, end;
    long chunk;
    advise_ahead *ahead;
    void **state;
    /* Only the oldest chunk uses these. `strain` rises with each conflict and falls with each
     * success. */
    long least, most, done, full;
    int strain, error;
};

ADVISE_COLD enum advise_outcome advise_try(const struct advise_window *w, long count)
{
    struct advise_chunk *c = advise_this_chunk;
    while (c->words)
        *advise_bucket(c->word[--c->words].address) = &c->none;
    c->updates = 0;
    c->begun = 0;
    c->count = count;
    c->watch = c->first;
    c->stack = (unsigned long)__builtin_frame_address(0);
    errno = 0;
    switch (setjmp(c->escape)) {
    case ADVISE_RAN:
        advise_this_chunk->running = 1;
        w->ahead(w->state, (long)advise_this_chunk->first);
        advise_this_chunk->running = 0;
        advise_this_chunk->error = errno;
        return ADVISE_RAN;
    case ADVISE_STALE:
        return ADVISE_STALE;
    case ADVISE_FULL:
        return ADVISE_FULL;
    default:
        return ADVISE_GAVE_UP;
    }
}

ADVISE_COLD void advise_commit(struct advise_chunk *c)
{
    struct advise_word *word;
    const struct advise_pending *p;
    for (word = c->word; word < c->word + c->words; word++)
        advise_move(word->address, word->now, word->local ? 0 : word->written, 1);
    for (p = c->pending; p < c->pending + c->updates; p++) {
        unsigned long offset = (unsigned long)p->address % 8,
                      address = (unsigned long)p->address - offset;
        unsigned char bytes[16] = {0};
        advise_move(address, bytes, advise_mask(offset, p->size) & 255, 0);
        advise_apply(p, bytes + offset);
        advise_move(address, bytes, advise_mask(offset, p->size) & 255, 1);
    }
}

/* Chunks shrink at a conflict, and grow back slowly. */
ADVISE_HOT void advise_adapt(struct advise_window *w, int conflict)
{
    long chunk = __atomic_load_n(&w->chunk, __ATOMIC_RELAXED);
    chunk = conflict ? chunk / 2 : chunk + chunk / 8 + 1;
    chunk = chunk < w->least ? w->least : chunk;
    __atomic_store_n(&w->chunk, chunk > w->most ? w->most : chunk, __ATOMIC_RELAXED);
    w->strain += conflict ? 2 : -(w->strain > 0);
}

/* At its turn no other chunk can change memory, so a second try is as good as the serial loop. */
ADVISE_COLD void advise_take_turn(struct advise_window *w, enum advise_outcome outcome)
{
    struct advise_chunk *c = advise_this_chunk;
    long count = c->count, finished;
    int conflict = outcome == ADVISE_STALE || (c->watch == c->first && !advise_holds(c));
    if (conflict)
        outcome = advise_try(w, count);
    finished = c->begun - 1;
    /* Nothing of the iteration that gave up may be committed. */
    if (outcome != ADVISE_RAN && advise_try(w, finished) != ADVISE_RAN)
        finished = 0;
    else
        advise_commit(c), w->error = c->error ? c->error : w->error;
    if (outcome == ADVISE_FULL)
        w->full = finished + 1;

    w->done += finished;
    advise_adapt(w, conflict || outcome != ADVISE_RAN);
    __atomic_store_n(&w->turn,
                     finished < count || w->strain > 16 ? ADVISE_CLOSED : (unsigned long)w->done,
                     __ATOMIC_RELEASE);
}

/* A thread keeps its tables for later windows. */
ADVISE_COLD struct advise_chunk *advise_prepare(const struct advise_window *w)
{
    struct advise_chunk *c = advise_this_chunk;
    int i;
    if (!c) {
        c = advise_this_chunk = (struct advise_chunk *)__builtin_calloc(1, sizeof *c);
        for (i = 0; c && i < ADVISE_BUCKETS; i++)
            c->buckets[i] = &c->none;
    }
    if (c) {
        c->none.address = 1;
        c->turn = &w->turn;
    }
    return c;
}

ADVISE_COLD void advise_work(struct advise_window *w)
{
    struct advise_chunk *c = advise_prepare(w);
    while (c) {
        long count = __atomic_load_n(&w->chunk, __ATOMIC_RELAXED);
        enum advise_outcome outcome;
        unsigned long turn, tries = 0;
        c->first = __atomic_fetch_add(&w->next, (unsigned long)count, __ATOMIC_RELAXED);
        if (c->first >= w->end || __atomic_load_n(&w->turn, __ATOMIC_RELAXED) == ADVISE_CLOSED)
            return;
        outcome = advise_try(w, count);
        while ((turn = __atomic_load_n(&w->turn, __ATOMIC_ACQUIRE)) < c->first)
            if (tries++ > 1000)
                advise_sched_yield();
        if (turn == ADVISE_CLOSED)
            return;
        advise_take_turn(w, outcome);
    }
}

/* Stands before the serial loop. */
ADVISE_HOT void advise_begin(struct advise_speculation *s)
{
    s->timed = s->serial;
    s->since = advise_clock();
}

ADVISE_HOT long advise_iterations(const struct advise_speculation *s, double seconds)
{
    return s->pace * 1e12 > seconds ? (long)(seconds / s->pace) + 1 : 1000000000000;
}

/* Plans the serial stretch after a window. Losses cost a twelfth of the time at first, then ever
 * less. */
ADVISE_COLD void advise_judge(struct advise_speculation *s, const struct advise_window *w,
                              double seconds)
{
    double loss = seconds - (double)w->done * s->pace - s->credit;
    s->credit = loss > 0 ? 0 : loss > -2e-3 ? -loss : 2e-3;
    if (loss < 0) {
        s->penalty = 0;
        s->budget = s->budget < 1024 ? s->budget * 4 : s->budget;
        s->serial = w->turn != ADVISE_CLOSED || ++s->windows % 32 == 0 ? s->chunk : 0;
    } else {
        s->penalty = 2 * s->penalty < 64 * seconds ? 2 * s->penalty : 64 * seconds;
        s->penalty = s->penalty > 12 * loss ? s->penalty : 12 * loss;
        s->budget = 0;
        s->serial = s->chunk + advise_iterations(s, s->penalty);
    }
#ifdef ADVISE_ALWAYS_SPECULATE
    s->serial = 0;
#endif
}

/* Runs some iterations from the one that the serial loop is at, and tells how many. */
ADVISE_COLD long advise_speculate(struct advise_speculation *s, advise_ahead *ahead, void **state)
{
    struct advise_window w;
    double start = advise_clock();
    int error = errno;
    if (advise_in_parallel() || advise_threads() == 1 || advise_macros_differ ||
        !advise_take_traps()) {
        s->serial = 1 << 20;
        return 0;
    }
    if (s->timed > 0)
        s->pace = (start - s->since) / (double)s->timed;
    s->budget = s->budget ? s->budget : 16;
    __builtin_memset(&w, 0, sizeof w);
    w.ahead = ahead;
    w.state = state;
    /* A chunk should outlast the handing over of a turn, and waste little when it is squashed. */
    w.least = advise_iterations(s, 3e-6);
    w.most = advise_iterations(s, 100e-6);
#ifdef ADVISE_ALWAYS_SPECULATE
    w.least = 1;
    w.most = 40;
#endif
    w.most = s->full && s->full / 2 < w.most ? s->full / 2 + 1 : w.most;
    w.chunk = s->chunk < w.most ? s->chunk : w.most;
    w.end = (unsigned long)(s->budget * advise_threads() * w.chunk);
#pragma omp parallel
    {
        struct advise_signals blocked;
        advise_unblock_traps(&blocked);
        advise_work(&w);
        advise_sigmask(ADVISE_SETMASK, &blocked, NULL);
    }
    advise_release_traps();
    s->chunk = w.chunk;
    s->full = w.full ? w.full : s->full;
    advise_judge(s, &w, advise_clock() - start);
    advise_begin(s);
    errno = w.error ? w.error : error;
    return w.done;
}

#endif
#endif
