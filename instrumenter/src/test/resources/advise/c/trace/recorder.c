/* Stands in for the runtime, and prints each event to descriptor 3, if that is open. One unit, so
   all bases are zero. */
#include "advise_trace.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>

#define RECORD(...)                                                                                \
    do {                                                                                           \
        int saved = errno;                                                                         \
        dprintf(3, __VA_ARGS__);                                                                   \
        errno = saved;                                                                             \
    } while (0)
#define PLAIN(name)                                                                                \
    void __advise_##name(void)                                                                     \
    {                                                                                              \
        RECORD(#name "\n");                                                                        \
    }
#define IN_REGION(name)                                                                            \
    void __advise_##name(unsigned frame, unsigned region)                                          \
    {                                                                                              \
        (void)frame;                                                                               \
        RECORD(#name " %u\n", region);                                                             \
    }
#define ON_BYTES(name, size_type)                                                                  \
    void __advise_##name(unsigned index, const volatile void *address, size_type size)             \
    {                                                                                              \
        if (address && size > 0)                                                                   \
            RECORD(#name " %u %lu %ld\n", index, (unsigned long)address, (long)size);              \
    }

/* Its limits stay zero, so each iteration of a leaf polls. */
__thread struct __advise_state __advise_state;

PLAIN(poll)
PLAIN(leave)
PLAIN(disarm)
PLAIN(arm)
PLAIN(threads)
IN_REGION(loop)
IN_REGION(iterate)
IN_REGION(long_lap)
IN_REGION(done)
IN_REGION(land)
ON_BYTES(read, long)
ON_BYTES(write, long)
ON_BYTES(allocate, long)
ON_BYTES(alloca, long)
ON_BYTES(declare, unsigned long)
ON_BYTES(label, unsigned long)

void __advise_update(unsigned read, unsigned write, const volatile void *address, long size)
{
    __advise_read(read, address, size);
    __advise_write(write, address, size);
}

void __advise_stray(unsigned site, const volatile void *address, long size,
                    struct __advise_stride *stride)
{
    (void)stride;
    __advise_read(site, address, size);
}

/* Only the end of a batch is printed: the tests that follow single events ask for none. */
unsigned long *__advise_rows(unsigned frame)
{
    static unsigned long rows[__advise_most_columns * __advise_column_gap]
        __attribute__((aligned(__advise_row_mask + 1)));
    (void)frame;
    return rows;
}

unsigned long *__advise_drain(const struct __advise_plan *plan, const unsigned long *batch)
{
    (void)plan, (void)batch;
    return __advise_rows(0) + 1;
}

void __advise_finish(const struct __advise_plan *plan, const unsigned long *batch)
{
    (void)batch;
    RECORD("finish %u\n", plan->__loop);
}

void at_line(int line)
{
    RECORD("line %d\n", line);
}

void __advise_load(struct __advise_unit *unit)
{
    unit->__describe();
}

void __advise_unload(struct __advise_unit *unit)
{
    (void)unit;
}

void __advise_target(unsigned target, void (*function)(void))
{
    (void)target, (void)function;
}

unsigned __advise_enter(struct __advise_unit *unit, unsigned region)
{
    (void)unit;
    RECORD("enter %u %u\n", region, __advise_state.__call);
    return 1;
}

void __advise_return(const unsigned *frame)
{
    (void)frame;
}

void __advise_replacing(unsigned call)
{
    RECORD("replacing %u\n", call);
}

void __advise_outside(unsigned call)
{
    __advise_state.__call = call;
    RECORD("outside %u\n", call);
}

void __advise_indirect(unsigned call, void (*function)(void))
{
    (void)function;
    __advise_state.__call = call;
    RECORD("indirect %u\n", call);
}

void __advise_spend(unsigned call, long cost)
{
    (void)call, (void)cost;
}

void __advise_move(unsigned call, const volatile void *from, const volatile void *to, long size)
{
    (void)from;
    RECORD("move %u %lu %ld\n", call, (unsigned long)to, size);
}

void __advise_free(unsigned site, const volatile void *block)
{
    (void)block;
    RECORD("free %u\n", site);
}

static void formatted(const char *kind, int count, __builtin_va_list list)
{
    while (count-- > 0) {
        unsigned site = __builtin_va_arg(list, unsigned);
        long value = __builtin_va_arg(list, long);
        RECORD("%s %u %ld\n", kind, site, value);
    }
}

void __advise_printf(const char *format, int count, ...)
{
    __builtin_va_list list;
    (void)format;
    __builtin_va_start(list, count);
    formatted("print", count, list);
    __builtin_va_end(list);
}

void __advise_scanf(const char *format, long result, int count, ...)
{
    __builtin_va_list list;
    (void)format, (void)result;
    __builtin_va_start(list, count);
    formatted("scan", count, list);
    __builtin_va_end(list);
}

void __advise_vprintf(const char *format, unsigned site, __builtin_va_list list)
{
    (void)format, (void)list;
    RECORD("vprint %u\n", site);
}

void __advise_vscanf(const char *format, long result, unsigned site, __builtin_va_list list)
{
    (void)format, (void)result, (void)list;
    RECORD("vscan %u\n", site);
}

long __advise_len(const char *text)
{
    return text ? (long)strlen(text) : 0;
}
