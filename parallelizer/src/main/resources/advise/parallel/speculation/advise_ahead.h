/* What the copy of a loop that runs ahead has in place of its accesses, divisions and string calls.
 * Written by advise; keep it with the sources that include it. */
#ifndef ADVISE_AHEAD_H
#define ADVISE_AHEAD_H

#ifndef ADVISE_WARNINGS
#pragma GCC system_header /* The macros nest, and so shadow their own names. */
#endif

#include "advise_chunk.h"
#include "advise_expansions.h"

ADVISE_HOT size_t advise_index(size_t index, size_t length)
{
    if (index >= length)
        ADVISE_GIVE_UP();
    return index;
}

#define ADVISE_PLAIN(expression) __typeof__((void)0, (expression))

#define ADVISE_LOAD(lvalue)                                                                        \
    __extension__({                                                                                \
        ADVISE_PLAIN(lvalue) advise_value;                                                         \
        advise_load(&(lvalue), (void *)&advise_value, sizeof advise_value);                        \
        advise_value;                                                                              \
    })

#define ADVISE_STORE(lvalue, ...)                                                                  \
    __extension__({                                                                                \
        ADVISE_PLAIN(lvalue) advise_value = (__VA_ARGS__);                                         \
        advise_store(&(lvalue), &advise_value, sizeof advise_value);                               \
        advise_value;                                                                              \
    })

/* The second argument is what follows the lvalue: `+= x`, or a postfix `++`. */
#define ADVISE_UPDATE(lvalue, ...)                                                                 \
    __extension__({                                                                                \
        const void *advise_address = &(lvalue);                                                    \
        ADVISE_PLAIN(lvalue) advise_value, advise_result;                                          \
        advise_load(advise_address, &advise_value, sizeof advise_value);                           \
        advise_result = advise_value __VA_ARGS__;                                                  \
        advise_store(advise_address, &advise_value, sizeof advise_value);                          \
        advise_result;                                                                             \
    })

/* The same, where the operand has effects, which come first. */
#define ADVISE_UPDATE_AFTER(lvalue, assignment, ...)                                               \
    __extension__({                                                                                \
        __typeof__(+(__VA_ARGS__)) advise_operand = (__VA_ARGS__);                                 \
        ADVISE_UPDATE(lvalue, assignment advise_operand);                                          \
    })

/* A sum, a maximum or a minimum in four or eight bytes. */
#define ADVISE_REDUCE(lvalue, how, ...)                                                            \
    __extension__({                                                                                \
        __typeof__(+(__VA_ARGS__)) advise_amount = (__VA_ARGS__);                                  \
        int advise_real = (ADVISE_PLAIN(lvalue))0.5 > 0;                                           \
        struct advise_pending advise_pending = {&(lvalue),                                         \
                                                advise_real ? 0 : (long)advise_amount,             \
                                                (double)advise_amount,                             \
                                                how,                                               \
                                                sizeof(lvalue),                                    \
                                                (unsigned char)advise_real,                        \
                                                (ADVISE_PLAIN(lvalue)) - 1 < 1};                   \
        advise_defer(advise_pending);                                                              \
    })

/* Adds a product. Where the serial loop may fuse the two, it cannot wait without rounding
 * otherwise. */
#if defined __FMA__ || defined __FP_FAST_FMA || defined __aarch64__
#define ADVISE_REDUCE_PRODUCT(lvalue, how, ...)                                                    \
    (how == ADVISE_ADD ? ADVISE_UPDATE(lvalue, += __VA_ARGS__)                                     \
                       : ADVISE_UPDATE(lvalue, -= __VA_ARGS__))
#else
#define ADVISE_REDUCE_PRODUCT ADVISE_REDUCE
#endif

/* An element of an array of the chunk's own. */
#define ADVISE_AT(array, ...)                                                                      \
    (array)[advise_index((size_t)(__VA_ARGS__), sizeof(array) / sizeof *(array))]

/* Only 0 and -1 can make a division trap. */
#define ADVISE_DIVISOR(...)                                                                        \
    __extension__({                                                                                \
        __typeof__(+(__VA_ARGS__)) advise_value = (__VA_ARGS__);                                   \
        if (advise_value == 0 || ~advise_value == 0)                                               \
            ADVISE_GIVE_UP();                                                                      \
        advise_value;                                                                              \
    })

/* Enters the first value of a local variable that pointers lead to. */
#define ADVISE_ADOPT(variable)                                                                     \
    int advise_adopted_##variable ADVISE_UNUSED =                                                  \
        (advise_store(&variable, &variable, sizeof variable), 0)

#define ADVISE_DESCEND int advise_descended ADVISE_UNUSED = advise_descend()

ADVISE_COLD void *advise_memmove(void *to, const void *from, size_t size)
{
    unsigned long target = (unsigned long)to, source = (unsigned long)from;
    size_t done, part;
    for (done = 0; done < size; done += part) {
        unsigned char bytes[64];
        size_t at;
        part = size - done < sizeof bytes ? size - done : sizeof bytes;
        at = target > source ? size - done - part : done;
        advise_access(source + at, bytes, part, 0);
        advise_access(target + at, bytes, part, 1);
    }
    return to;
}

ADVISE_COLD void *advise_memset(void *to, int value, size_t size)
{
    unsigned char bytes[64];
    size_t at;
    __builtin_memset(bytes, value, sizeof bytes);
    for (at = 0; at < size; at += sizeof bytes)
        advise_access((unsigned long)to + at, bytes,
                      size - at < sizeof bytes ? size - at : sizeof bytes, 1);
    return to;
}

ADVISE_COLD size_t advise_strlen(const char *text)
{
    size_t length = 0;
    while (ADVISE_LOAD(text[length]))
        length++;
    return length;
}

#endif
