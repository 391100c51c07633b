/* Plays a list of events from standard input to the runtime, as traced code would make them. The
   addresses are never followed, so they need not be real. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "advise_trace.h"

enum { MOST = 4096 };

static struct __advise_region regions[MOST];
static int outer_calls[MOST];
static char identity[33], model[1 << 16];
static unsigned frames[MOST];
static struct __advise_stride strides[MOST];
static struct __advise_visit visit;
static unsigned long counter;

static void describe(void)
{
}

static struct __advise_unit unit = {.__identity = identity,
                                    .__model = model,
                                    .__regions = regions,
                                    .__outer_calls = outer_calls,
                                    .__counters = &counter,
                                    .__describe = describe};

/* The batch under way. */
static struct __advise_column columns[__advise_most_columns];
static unsigned width;
static const struct __advise_plan *plan;
static unsigned long batch[__advise_walk_words + 2 * __advise_most_columns], *row;

/* As in traced code, a plan never changes. */
static const struct __advise_plan *plan_for(unsigned loop)
{
    static struct __advise_plan plans[MOST];
    size_t bytes = width * sizeof *columns;
    struct __advise_plan *known = plans;
    for (; known->__unit; known++)
        if (known->__loop == loop && !memcmp(known->__columns, columns, bytes))
            return known;
    *known =
        (struct __advise_plan){&unit, memcpy(malloc(bytes), columns, bytes), loop, 0, 1000, width};
    return known;
}

static void open_batch(unsigned frame, unsigned loop)
{
    memset(batch, 0, sizeof batch);
    row = 0;
    for (unsigned k = 0; k < width && !row; k++)
        row = columns[k].__kind == __advise_listed ? __advise_rows(frame) : 0;
    plan = plan_for(loop);
    __advise_open_batch(batch, plan, frame);
}

static void note(unsigned column, void *address, long size)
{
    unsigned word = 0;
    for (unsigned k = 0; k < column; k++)
        word += columns[k].__kind;
    if (columns[column].__kind == __advise_listed)
        __advise_list(row, column, address, size);
    else if (columns[column].__kind == __advise_stepped)
        __advise_step(batch, column, word, address, size);
    else
        __advise_measure(batch, column, word, address, size);
}

static long next(void)
{
    long number;
    if (scanf("%ld", &number) != 1)
        abort();
    return number;
}

static void read_unit(void)
{
    if (scanf("%32s", identity) != 1)
        abort();
    unit.__model_size = next();
    for (unsigned long i = 0; i < unit.__model_size; i++)
        model[i] = (char)next();
    unit.__region_count = next();
    for (unsigned i = 0; i < unit.__region_count; i++) {
        regions[i].__parent = next();
        regions[i].__shape = next();
    }
    unit.__call_count = next();
    for (unsigned i = 0; i < unit.__call_count; i++)
        outer_calls[i] = -1;
    unit.__site_count = next();
    unit.__variable_count = next();
}

/* For a control event, `a` is the depth of the call that makes it. */
static void play(char event, long id, long a, long b, long c)
{
    switch (event) {
    case 'c':
        __advise_calling(unit.__call + id);
        break;
    case 'e':
        frames[a] = __advise_enter(&unit, id);
        break;
    case 'x':
        __advise_return(&frames[a]);
        break;
    case 'E':
        visit = __advise_enter_lightly(&unit, id);
        break;
    case 'X':
        __advise_return_lightly(&visit);
        break;
    case 'l':
        __advise_loop(frames[a], unit.__region + id);
        break;
    case 'i':
        if (regions[id].__shape == __advise_leaf)
            __advise_tick();
        else
            __advise_iterate(frames[a], unit.__region + id);
        break;
    case 'p':
        __advise_lap(frames[a], unit.__region + id);
        break;
    case 'k':
        columns[id] = (struct __advise_column){a / 2, a % 2, b, c};
        width = id + 1;
        break;
    case 'b':
        open_batch(frames[a], id);
        break;
    case 't':
        if (row && __advise_is_full(++row))
            row = __advise_drain(plan, batch);
        __advise_next_row(batch);
        break;
    case 'n':
        note(id, (void *)a, b);
        break;
    case 'z':
        if (a)
            __advise_test_failed(batch);
        __advise_finish(plan, batch);
        break;
    case 'd':
        __advise_done(frames[a], unit.__region + id);
        break;
    case 'j':
        __advise_land(frames[a], unit.__region + id);
        break;
    case 'r':
        __advise_read(unit.__site + id, (void *)a, b);
        break;
    case 'q':
        __advise_follow(unit.__site + id, (void *)a, b, &strides[id]);
        break;
    case 'u':
        __advise_update(unit.__site + c, unit.__site + id, (void *)a, b);
        break;
    case 'w':
        __advise_write(unit.__site + id, (void *)a, b);
        break;
    case 'v':
        __advise_declare(unit.__variable + id, (void *)a, b);
        break;
    case 'a':
        __advise_allocate(unit.__call + id, (void *)a, b);
        break;
    case 'm':
        __advise_move(unit.__call + id, (void *)c, (void *)a, b);
        break;
    case 'f':
        __advise_free(unit.__site + id, (void *)a);
        break;
    default:
        abort();
    }
}

int main(void)
{
    char event;
    long id, a, b, c;
    read_unit();
    __advise_load(&unit);
    while (scanf(" %c %ld %ld %ld %ld", &event, &id, &a, &b, &c) == 5)
        play(event, id, a, b, c);
    __advise_unload(&unit);
    return 0;
}
