/* What a chunk of iterations does while it runs ahead of its turn. Written by advise; keep it with
 * the sources that include it. advise_speculate.h runs the chunks.
 *
 * A chunk changes no shared memory. It keeps a table of the words that it has read or written, and
 * at its turn the reads are compared with memory: if all still hold, it ran as the serial loop
 * would have. Until then any value may be stale, so whatever traps, or could hang or be seen
 * outside, gives the chunk up. Memory that no chunk writes is read directly. */
#ifndef ADVISE_CHUNK_H
#define ADVISE_CHUNK_H

#ifndef ADVISE_WARNINGS
#pragma GCC system_header /* The macros nest, and so shadow their own names. */
#endif

#include <errno.h>
#include <setjmp.h>
#include <stddef.h>

#define ADVISE_UNUSED __attribute__((__unused__))
#define ADVISE_HOT static __inline__ __attribute__((__unused__, __always_inline__))
#define ADVISE_COLD static __attribute__((__unused__, __noinline__))

enum { ADVISE_BUCKETS = 1 << 13, ADVISE_MOST_WORDS = 1 << 16, ADVISE_MOST_STACK = 1 << 19 };

enum advise_outcome { ADVISE_RAN, ADVISE_STALE, ADVISE_GAVE_UP, ADVISE_FULL };

/* An update that needs no read, because it is applied at the chunk's turn. */
enum advise_update { ADVISE_ADD = 0, ADVISE_SUBTRACT = 1, ADVISE_MAX = 2, ADVISE_MIN = 3 };

/* Eight aligned bytes. Each mask has a bit for each byte. */
struct advise_word {
    unsigned long address;
    struct advise_word *next;
    unsigned char now[8], seen[8];
    unsigned char known, read, written, updated;
    /* On the chunk's own stack, so neither compared nor committed. */
    unsigned char local;
};

struct advise_pending {
    void *address;
    long integer;
    double real;
    unsigned char update, size, is_real, is_signed;
};

struct advise_chunk {
    /* The iterations that are committed, and the value of that at which the chunk must look up. */
    const unsigned long *turn;
    unsigned long watch, first, stack;
    /* A trap may end the chunk at any read. */
    volatile long begun;
    volatile int running;
    long count;
    int words, updates, error;
    jmp_buf escape;
    struct advise_word none, *buckets[ADVISE_BUCKETS];
    struct advise_word word[ADVISE_MOST_WORDS];
    struct advise_pending pending[ADVISE_MOST_WORDS];
};

/* Weak, so that all files share them. */
extern __thread struct advise_chunk *advise_this_chunk;
__attribute__((__weak__)) __thread struct advise_chunk *advise_this_chunk;
extern int advise_macros_differ;
__attribute__((__weak__)) int advise_macros_differ;

ADVISE_COLD __attribute__((__noreturn__, __cold__)) void advise_abandon(enum advise_outcome why)
{
    advise_this_chunk->running = 0;
    longjmp(advise_this_chunk->escape, (int)why);
}

/* Stands before all that only the serial loop may do. That loop then runs the iteration. */
#define ADVISE_GIVE_UP() advise_abandon(ADVISE_GAVE_UP)

ADVISE_HOT struct advise_word **advise_bucket(unsigned long address)
{
    return &advise_this_chunk->buckets[(address / 8 + address / 65536 * 1237) % ADVISE_BUCKETS];
}

ADVISE_COLD struct advise_word *advise_find(unsigned long address)
{
    struct advise_chunk *c = advise_this_chunk;
    struct advise_word **bucket = advise_bucket(address), *word;
    for (word = *bucket; word != &c->none; word = word->next)
        if (word->address == address)
            return word;
    if (c->words == ADVISE_MOST_WORDS)
        advise_abandon(ADVISE_FULL);
    word = &c->word[c->words++];
    word->address = address;
    word->known = word->read = word->written = word->updated = 0;
    word->local = address >= (unsigned long)__builtin_frame_address(0) && address < c->stack;
    word->next = *bucket;
    return *bucket = word;
}

ADVISE_HOT unsigned advise_mask(unsigned long offset, size_t size)
{
    return ((1u << size) - 1) << offset;
}

/* Copies the bytes of a mask from or to a word of shared memory, in as few accesses as it can. */
ADVISE_HOT void advise_move(unsigned long address, unsigned char *bytes, unsigned mask, int storing)
{
#define ADVISE_MOVE(type, at)                                                                      \
    if ((mask >> (at)&advise_mask(0, sizeof(type))) == advise_mask(0, sizeof(type))) {             \
        typedef type __attribute__((__may_alias__)) unit;                                          \
        type value;                                                                                \
        if (storing) {                                                                             \
            __builtin_memcpy(&value, bytes + (at), sizeof value);                                  \
            __atomic_store_n((unit *)(address + (at)), value, __ATOMIC_RELAXED);                   \
        } else {                                                                                   \
            value = __atomic_load_n((unit *)(address + (at)), __ATOMIC_RELAXED);                   \
            __builtin_memcpy(bytes + (at), &value, sizeof value);                                  \
        }                                                                                          \
        mask &= ~advise_mask(at, sizeof(type));                                                    \
    }
    unsigned at;
    ADVISE_MOVE(unsigned long, 0)
    ADVISE_MOVE(unsigned, 0)
    ADVISE_MOVE(unsigned, 4)
    for (at = 0; mask; at++)
        ADVISE_MOVE(unsigned char, at)
#undef ADVISE_MOVE
}

/* An access of any size and alignment, word by word. */
ADVISE_COLD void advise_access(unsigned long address, unsigned char *value, size_t size,
                               int storing)
{
    while (size) {
        unsigned long offset = address % 8;
        size_t part = size < 8 - offset ? size : 8 - offset;
        unsigned mask = advise_mask(offset, part), at;
        struct advise_word *word = advise_find(address - offset);
        unsigned missing = storing ? 0 : mask & ~(unsigned)word->known;
        if (word->updated & mask)
            ADVISE_GIVE_UP();
        if (missing)
            advise_move(word->address, word->seen, missing, 0);
        for (at = (unsigned)offset; at < offset + part; at++, value++) {
            if (storing)
                word->now[at] = *value;
            else
                *value = word->now[at] = missing >> at & 1 ? word->seen[at] : word->now[at];
        }
        word->read |= (unsigned char)missing;
        word->written |= (unsigned char)(storing ? mask : 0);
        word->known |= (unsigned char)mask;
        address += part;
        size -= part;
    }
}

ADVISE_HOT void advise_load(const void *pointer, void *value, size_t size)
{
    unsigned long address = (unsigned long)pointer, offset = address % 8;
    const struct advise_word *word = *advise_bucket(address);
    if (size > 8)
        advise_access(address, (unsigned char *)value, size, 0);
    else if (word->address == address - offset &&
             !(advise_mask(offset, size) & ~(unsigned)word->known))
        __builtin_memcpy(value, word->now + offset, size);
    else {
        /* The caller's variable can stay in a register. */
        unsigned char bytes[8];
        advise_access(address, bytes, size, 0);
        __builtin_memcpy(value, bytes, size);
    }
}

ADVISE_HOT void advise_store(const void *pointer, const void *value, size_t size)
{
    unsigned long address = (unsigned long)pointer, offset = address % 8;
    struct advise_word *word = *advise_bucket(address);
    if (size > 8)
        advise_access(address, (unsigned char *)(unsigned long)value, size, 1);
    else if (word->address == address - offset &&
             !(advise_mask(offset, size) & ~(unsigned)word->written))
        __builtin_memcpy(word->now + offset, value, size);
    else {
        unsigned char bytes[8];
        __builtin_memcpy(bytes, value, size);
        advise_access(address, bytes, size, 1);
    }
}

/* Applies an update to a value. Floats add as doubles, which rounds to the same bits. */
ADVISE_HOT void advise_apply(const struct advise_pending *p, void *cell)
{
#define ADVISE_APPLY(type, wide, operand)                                                          \
    {                                                                                              \
        type value;                                                                                \
        __builtin_memcpy(&value, cell, sizeof value);                                              \
        if (p->update == ADVISE_ADD || p->update == ADVISE_SUBTRACT)                               \
            value = (type)(p->update == ADVISE_ADD ? (wide)value + (wide)(operand)                 \
                                                   : (wide)value - (wide)(operand));               \
        else if (p->update == ADVISE_MAX ? (type)(operand) > value : (type)(operand) < value)      \
            value = (type)(operand);                                                               \
        __builtin_memcpy(cell, &value, sizeof value);                                              \
    }
    if (p->is_real && p->size == sizeof(float))
        ADVISE_APPLY(float, double, p->real)
    else if (p->is_real)
        ADVISE_APPLY(double, double, p->real)
    else if (p->size == sizeof(int) && p->is_signed)
        ADVISE_APPLY(int, unsigned long, p->integer)
    else if (p->size == sizeof(int))
        ADVISE_APPLY(unsigned, unsigned long, p->integer)
    else if (p->is_signed)
        ADVISE_APPLY(long, unsigned long, p->integer)
    else
        ADVISE_APPLY(unsigned long, unsigned long, p->integer)
#undef ADVISE_APPLY
}

/* Keeps an update for later, unless the chunk has used the value. */
ADVISE_HOT void advise_defer(struct advise_pending p)
{
    struct advise_chunk *c = advise_this_chunk;
    unsigned long address = (unsigned long)p.address, offset = address % 8;
    unsigned mask = advise_mask(offset, p.size);
    struct advise_word *word = *advise_bucket(address);
    if (word->address != address - offset)
        word = advise_find(address - offset);
    if (word->known & mask || word->local || mask > 255) {
        unsigned char cell[8];
        advise_access(address, cell, p.size, 0);
        advise_apply(&p, cell);
        advise_access(address, cell, p.size, 1);
    } else if (c->updates == ADVISE_MOST_WORDS) {
        advise_abandon(ADVISE_FULL);
    } else {
        word->updated |= (unsigned char)mask;
        c->pending[c->updates++] = p;
    }
}

/* Whether memory still has all that the chunk read. */
ADVISE_COLD int advise_holds(const struct advise_chunk *c)
{
    const struct advise_word *word;
    for (word = c->word; word < c->word + c->words; word++) {
        unsigned char bytes[8];
        __builtin_memcpy(bytes, word->seen, 8);
        advise_move(word->address, bytes, word->local ? 0 : word->read, 0);
        if (__builtin_memcmp(bytes, word->seen, 8) != 0)
            return 0;
    }
    return 1;
}

ADVISE_COLD __attribute__((__cold__)) void advise_look_up(void)
{
    struct advise_chunk *c = advise_this_chunk;
    if (__atomic_load_n(c->turn, __ATOMIC_ACQUIRE) != c->first || !advise_holds(c))
        advise_abandon(ADVISE_STALE);
    c->watch = c->first + 1;
}

/* Stands on each back edge. A chunk that a stale value keeps in a loop leaves it at its turn. */
ADVISE_HOT void advise_poll(void)
{
    const struct advise_chunk *c = advise_this_chunk;
    if (__builtin_expect(__atomic_load_n(c->turn, __ATOMIC_RELAXED) >= c->watch, 0))
        advise_look_up();
}

/* Opens a function that may recur. */
ADVISE_HOT int advise_descend(void)
{
    char here;
    if (advise_this_chunk->stack - (unsigned long)&here > ADVISE_MOST_STACK)
        ADVISE_GIVE_UP();
    advise_poll();
    return 0;
}

/* Whether the chunk has another iteration. */
ADVISE_HOT int advise_more(void)
{
    return advise_this_chunk->begun++ < advise_this_chunk->count;
}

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

/* Code that runs ahead holds the expansion of some macros. If a build changes one, the loops stay
 * serial. */
#define ADVISE_QUOTE(...) #__VA_ARGS__
#define ADVISE_EXPANDED(name, expansion, ...)                                                      \
    static __attribute__((__constructor__)) void name(void)                                        \
    {                                                                                              \
        advise_compare(expansion, ADVISE_QUOTE(__VA_ARGS__));                                      \
    }

ADVISE_COLD void advise_compare(const char *one, const char *other)
{
    while (*one || *other) {
        if (*one == *other)
            one++, other++;
        else if (*one == ' ' || *other == ' ')
            *one == ' ' ? one++ : other++;
        else
            break;
    }
    advise_macros_differ |= *one || *other;
}

#endif
