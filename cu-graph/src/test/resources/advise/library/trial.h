/* Holds the model of a call against the real call, on three buffers A, B and C.

   The call runs twice. Before the second time, every byte that the model does not read is changed.
   The model is right if the result and the bytes that it writes come out as they did the first
   time, and no other byte changes in either run. */

#include "headers.h"
#include "helpers.h"

enum { BUFFER = 256, ARENA = 3 * BUFFER };

static _Alignas(16) char arena[ARENA];
static char before[ARENA], first[ARENA], is_read[ARENA], is_written[ARENA];
static long first_result, allocated, written_elsewhere;
static int runs, second_run;

#define A ((void *)arena)
#define B ((void *)(arena + BUFFER))
#define C ((void *)(arena + 2 * BUFFER))
#define TEXT(buffer, text) memcpy(buffer, text, sizeof text)
#define AS(type, buffer) (*(type *)(buffer))
#define INPUT(text) fmemopen(text, sizeof text - 1, "r")

/* Gives a value the type that it has in operands. */
#define IS_POINTER(x) (__builtin_classify_type(x) == 5)
#define OPERAND(x) __builtin_choose_expr(IS_POINTER(x), (char *)(long)(x), (long)(x))
#define IS_VOID(call) __builtin_types_compatible_p(__typeof__(call), void)
#define VALUE(call) __builtin_choose_expr(IS_VOID(call), ((call), 0), (call))

static int in_arena(const char *p)
{
    return (uintptr_t)p - (uintptr_t)arena < ARENA;
}

static void model_read(const char *p, long n)
{
    for (long i = 0; !second_run && in_arena(p) && i < n; i++)
        is_read[p + i - arena] = 1;
}

static void model_write(const char *p, long n)
{
    for (long i = 0; !second_run && p && i < n; i++)
        if (in_arena(p))
            is_written[p + i - arena] = 1;
        else
            written_elsewhere++;
}

static void model_allocate(char *p, long n)
{
    if (p && (size_t)n > malloc_usable_size(p))
        printf("too large a block; ");
    if (p && !second_run)
        allocated += n;
}

/* No trial can check these two, but the compiler checks their operands' types. */
static void model_free(char *p)
{
}

static void model_cost(long cycles)
{
}

static void before_call(void)
{
    for (int i = 0; second_run && i < ARENA; i++)
        if (!is_read[i])
            arena[i] ^= 0x55;
    memcpy(before, arena, ARENA);
}

static void after_call(long result)
{
    if (!second_run) {
        memcpy(first, arena, ARENA);
        first_result = result;
    }
    /* The addresses of new blocks differ from run to run. */
    if (!allocated && result != first_result)
        printf("the result depends on unread bytes; ");
    for (int i = 0; i < ARENA; i++)
        if (!is_written[i] && arena[i] != before[i])
            printf("byte %d changed; ", i);
        else if (is_written[i] && !allocated && arena[i] != first[i])
            printf("byte %d is not written, or depends on unread bytes; ", i);
}

static int count(const char *marks)
{
    int n = 0;
    for (int i = 0; i < ARENA; i++)
        n += marks[i];
    return n;
}

static void begin_trial(void)
{
    memset(is_read, 0, ARENA);
    memset(is_written, 0, ARENA);
    allocated = written_elsewhere = runs = 0;
}

/* After the second run, ends the line of faults with the bytes read, written and allocated. */
static int next_run(void)
{
    memset(arena, '#', ARENA);
    second_run = ++runs == 2;
    if (runs > 2)
        printf("%d %ld %ld\n", count(is_read), count(is_written) + written_elsewhere, allocated);
    return runs <= 2;
}

static int by_first_byte(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}
