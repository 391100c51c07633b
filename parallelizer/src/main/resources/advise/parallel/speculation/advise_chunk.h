/* What a chunk of iterations does while it runs ahead of its turn. Written by advise; keep it with
 * the sources that include it. advise_speculate.h runs the chunks, and their code uses
 * advise_ahead.h.
 *
 * A chunk changes no shared memory. It keeps a table of the words that it has read or written, and
 * at its turn the reads are compared with memory: if all still hold, it ran as the serial loop
 * would have. Until then any value may be stale, so whatever traps, or could hang or be seen
 * outside, gives the chunk up. Memory that no chunk writes is read directly. */
#ifndef ADVISE_CHUNK_H
#define ADVISE_CHUNK_H

#ifndef ADVISE_WARNINGS
#pragma GCC system_header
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

/* Weak, so that all files share it. */
extern __thread struct advise_chunk *advise_this_chunk;
__attribute__((__weak__)) __thread struct advise_chunk *advise_this_chunk;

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

#endif
