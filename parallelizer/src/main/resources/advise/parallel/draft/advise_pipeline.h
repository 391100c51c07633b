/* Runs a loop as a pipeline. Written by advise; keep it with the sources that include it.
 *
 * Each worker is a thread that takes the next iteration and runs it through all stages, so what
 * passes between stages is simply that thread's data. An ordered stage admits the iterations one
 * at a time, in their order; any other stage admits all. The first and the last stage are ordered.
 *
 *     advise_open(&pipeline, "OAO");
 *     #pragma omp parallel if (advise_is_outermost())
 *     {
 *         struct advise_worker worker;
 *         advise_join(&worker, &pipeline);
 *         while (advise_next(&worker)) {
 *             ... stage 1, which alone may decide to end the loop, by break
 *             advise_stage(&worker, 2);
 *             ...
 *         }
 *         advise_leave(&worker);
 *     }
 *     advise_close(&pipeline);
 */
#ifndef ADVISE_PIPELINE_H
#define ADVISE_PIPELINE_H

#include <errno.h>
#include <stdio.h>

#define ADVISE_PIPELINE_FUNCTION static __inline__ __attribute__((__unused__))

enum {
    ADVISE_MOST_STAGES = 16,
    ADVISE_MOST_HANDED = 64,
    /* Bytes of output at which an iteration waits for its turn, and queues no more. */
    ADVISE_MOST_QUEUED = 1 << 20
};

/* The iteration that an ordered stage admits, alone on its cache line. */
struct advise_turn {
    unsigned long iteration;
    char padding[120];
};

/* A variable of which each worker has its own. `value` is the one that the serial loop would have.
 */
struct advise_handed {
    int stage;
    void *original, *value;
    size_t size;
};

struct advise_pipeline {
    unsigned long started;
    struct advise_turn turns[ADVISE_MOST_STAGES + 1];
    /* 0, or 1 more than the iteration that ended the loop. */
    unsigned long end;
    const char *kinds;
    int stages, handed_count;
    struct advise_handed handed[ADVISE_MOST_HANDED];
};

struct advise_worker {
    struct advise_pipeline *pipeline;
    unsigned long iteration;
    /* 0, or 1 more than the last iteration that it finished. */
    unsigned long finished;
    /* 0 between iterations. */
    int stage, own_count;
    void *own[ADVISE_MOST_HANDED];
    FILE *queue, *target;
    char *queued;
    size_t queued_size;
};

/* The thread's worker in the outermost pipeline. Weak, so that all files share it. */
extern __thread struct advise_worker *advise_this_worker;
__attribute__((__weak__)) __thread struct advise_worker *advise_this_worker;

/* Strict C hides these, and their headers would bring names that the program may use. */
extern int advise_sched_yield(void) __asm__("sched_yield");
extern int advise_usleep(unsigned) __asm__("usleep");
extern FILE *advise_open_memstream(char **, size_t *) __asm__("open_memstream");

ADVISE_PIPELINE_FUNCTION int advise_admits(const struct advise_worker *w, int stage)
{
    const struct advise_pipeline *p = w->pipeline;
    return __atomic_load_n(&p->turns[stage].iteration, __ATOMIC_ACQUIRE) == w->iteration ||
           (stage == 1 && __atomic_load_n(&p->end, __ATOMIC_ACQUIRE));
}

/* Yields before it sleeps: a thread that is woken often lands on a busy core, beside an idle one.
 */
ADVISE_PIPELINE_FUNCTION void advise_await(const struct advise_worker *w, int stage)
{
    int tries = 0, saved = errno;
    while (!advise_admits(w, stage)) {
        if (tries > 5000)
            advise_usleep(100);
        else if (tries++ > 1000)
            advise_sched_yield();
    }
    errno = saved;
}

/* Moves the variables of a stage from the pipeline to the worker, or back. */
ADVISE_PIPELINE_FUNCTION void advise_hand(struct advise_worker *w, int stage, int back)
{
    int i;
    for (i = 0; i < w->own_count; i++) {
        const struct advise_handed *h = &w->pipeline->handed[i];
        if (h->stage == stage)
            __builtin_memcpy(back ? h->value : w->own[i], back ? w->own[i] : h->value, h->size);
    }
}

/* Waits until all earlier iterations have ended, and writes what this one has queued. */
ADVISE_PIPELINE_FUNCTION void advise_catch_up(struct advise_worker *w)
{
    advise_await(w, w->pipeline->stages);
    if (w->target) {
        int saved = errno;
        if (fflush(w->queue) != 0 || ferror(w->queue)) {
            perror("advise_pipeline.h: cannot queue output");
            __builtin_abort();
        }
        fwrite(w->queued, 1, w->queued_size, w->target);
        rewind(w->queue);
        errno = saved;
    }
}

ADVISE_PIPELINE_FUNCTION void advise_pass(struct advise_worker *w)
{
    struct advise_pipeline *p = w->pipeline;
    if (p->kinds[w->stage - 1] == 'O') {
        advise_hand(w, w->stage, 1);
        __atomic_store_n(&p->turns[w->stage].iteration, w->iteration + 1, __ATOMIC_RELEASE);
    }
}

/* Goes on to a stage, through any that lie between. Stages count from 1. */
ADVISE_PIPELINE_FUNCTION void advise_stage(struct advise_worker *w, int stage)
{
    while (w->stage < stage) {
        advise_pass(w);
        if (++w->stage == w->pipeline->stages) {
            advise_catch_up(w);
            w->target = NULL;
        } else if (w->pipeline->kinds[w->stage - 1] == 'O') {
            advise_await(w, w->stage);
        }
        advise_hand(w, w->stage, 0);
    }
}

/* The same on the way out of the loop, for code that needs the results of earlier iterations. */
ADVISE_PIPELINE_FUNCTION void advise_last_stage(struct advise_worker *w, int stage)
{
    __atomic_store_n(&w->pipeline->end, w->iteration + 1, __ATOMIC_RELEASE);
    advise_stage(w, stage);
}

/* Ends the worker's iteration and starts another. Gives 0 once the loop has ended. */
ADVISE_PIPELINE_FUNCTION int advise_next(struct advise_worker *w)
{
    struct advise_pipeline *p = w->pipeline;
    if (w->stage) {
        advise_stage(w, p->stages);
        advise_pass(w);
        w->finished = w->iteration + 1;
        w->stage = 0;
    }
    w->iteration = __atomic_fetch_add(&p->started, 1, __ATOMIC_RELAXED);
    advise_await(w, 1);
    if (__atomic_load_n(&p->end, __ATOMIC_ACQUIRE))
        return 0;
    w->stage = 1;
    advise_hand(w, 1, 0);
    return 1;
}

/* Whether an iteration came before this one. */
ADVISE_PIPELINE_FUNCTION int advise_follows(const struct advise_worker *w)
{
    return w->iteration != 0;
}

/* Stands before a call whose effects must keep their order, in any function. */
ADVISE_PIPELINE_FUNCTION void advise_in_order(void)
{
    if (advise_this_worker)
        advise_catch_up(advise_this_worker);
}

/* The stream to write to in place of `target`, in any function: a queue, while it is too early. */
ADVISE_PIPELINE_FUNCTION FILE *advise_ordered(FILE *target)
{
    struct advise_worker *w = advise_this_worker;
    if (w && !advise_admits(w, w->pipeline->stages) && (!w->target || w->target == target)) {
        int saved = errno, room;
        if (!w->queue)
            w->queue = advise_open_memstream(&w->queued, &w->queued_size);
        room = w->queue && ftell(w->queue) < ADVISE_MOST_QUEUED;
        errno = saved;
        if (room) {
            w->target = target;
            return w->queue;
        }
    }
    advise_in_order();
    return target;
}

/* Stands around a stream in any other call, such as fclose, which must not pass queued output. */
ADVISE_PIPELINE_FUNCTION FILE *advise_settled(FILE *stream)
{
    if (advise_this_worker && stream && advise_this_worker->target == stream)
        advise_in_order();
    return stream;
}

/* `kinds` has a letter for each stage: O if it is ordered, else A. */
ADVISE_PIPELINE_FUNCTION void advise_open(struct advise_pipeline *p, const char *kinds)
{
    __builtin_memset(p, 0, sizeof *p);
    p->kinds = kinds;
    p->stages = (int)__builtin_strlen(kinds);
}

/* A pipeline within a stage of another stays on its thread, which keeps the order of its output. */
ADVISE_PIPELINE_FUNCTION int advise_is_outermost(void)
{
    return !advise_this_worker;
}

/* Hands a variable from each iteration to the next. Only that ordered stage may assign it. For
 * stage 0 nothing is handed on, and the variable gets its value from the last whole iteration. */
#define ADVISE_HAND_ON(pipeline, stage, variable)                                                  \
    advise_hand_on(pipeline, stage, &(variable), sizeof(variable))

ADVISE_PIPELINE_FUNCTION void advise_hand_on(struct advise_pipeline *p, int stage, void *original,
                                             size_t size)
{
    struct advise_handed *h = &p->handed[p->handed_count++];
    h->stage = stage;
    h->original = original;
    h->size = size;
    h->value = __builtin_malloc(size ? size : 1);
    if (!h->value) {
        perror("advise_pipeline.h");
        __builtin_abort();
    }
    __builtin_memcpy(h->value, original, size);
}

ADVISE_PIPELINE_FUNCTION void advise_join(struct advise_worker *w, struct advise_pipeline *p)
{
    __builtin_memset(w, 0, sizeof *w);
    w->pipeline = p;
    if (!advise_this_worker)
        advise_this_worker = w;
}

/* Names the worker's own copy of a variable, in the order of ADVISE_HAND_ON. */
ADVISE_PIPELINE_FUNCTION void advise_own(struct advise_worker *w, void *copy)
{
    w->own[w->own_count++] = copy;
}

/* Whether the worker ran the last whole iteration. Valid once it has left. */
ADVISE_PIPELINE_FUNCTION int advise_ran_last(const struct advise_worker *w)
{
    return w->finished && w->finished + 1 == __atomic_load_n(&w->pipeline->end, __ATOMIC_ACQUIRE);
}

ADVISE_PIPELINE_FUNCTION void advise_leave(struct advise_worker *w)
{
    struct advise_pipeline *p = w->pipeline;
    if (w->stage) {
        advise_hand(w, w->stage, 1);
        __atomic_store_n(&p->end, w->iteration + 1, __ATOMIC_RELEASE);
        if (w->target)
            advise_catch_up(w);
    }
    if (advise_ran_last(w))
        advise_hand(w, 0, 1);
    if (w->queue) {
        fclose(w->queue);
        __builtin_free(w->queued);
    }
    if (advise_this_worker == w)
        advise_this_worker = NULL;
}

ADVISE_PIPELINE_FUNCTION void advise_close(struct advise_pipeline *p)
{
    int i;
    for (i = 0; i < p->handed_count; i++) {
        __builtin_memcpy(p->handed[i].original, p->handed[i].value, p->handed[i].size);
        __builtin_free(p->handed[i].value);
    }
}

#endif
