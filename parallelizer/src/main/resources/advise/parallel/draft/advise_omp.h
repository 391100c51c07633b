/* Support for the loops that "advise parallelize" has rewritten, for gcc and clang, with or without
 * OpenMP. It includes no other header, and all its names are prefixed, so it cannot clash with the
 * program's own. */
#ifndef ADVISE_OMP_H
#define ADVISE_OMP_H

#define ADVISE_HELPER static __inline__ __attribute__((__unused__))

typedef __SIZE_TYPE__ advise_size_t;
typedef __UINTPTR_TYPE__ advise_address_t;

#ifndef _MALLOC_H
extern advise_size_t malloc_usable_size(void *);
#endif
#if defined _OPENMP && !defined _OMP_H && !defined __OMP_H
extern int omp_get_thread_num(void);
#endif

ADVISE_HELPER int advise_thread(void)
{
#ifdef _OPENMP
    return omp_get_thread_num();
#else
    return 0;
#endif
}

/* The bytes of a block from malloc, or a few more. */
ADVISE_HELPER advise_size_t advise_block_size(const void *advise_block)
{
    return malloc_usable_size((void *)(advise_address_t)advise_block);
}

/* A copy of no bytes is a null pointer, as its original is. Any othershares no cache line with
 * other data. Without memory the program cannot go on. */
ADVISE_HELPER void *advise_aligned(void *advise_block)
{
    void **advise_start;
    if (!advise_block)
        __builtin_abort();
    advise_start =
        (void **)(void *)((char *)advise_block + (128 - (advise_address_t)advise_block % 64));
    advise_start[-1] = advise_block;
    return advise_start;
}

ADVISE_HELPER void *advise_alloc(advise_size_t advise_bytes)
{
    return advise_bytes ? advise_aligned(__builtin_malloc(advise_bytes + 192)) : 0;
}

ADVISE_HELPER void *advise_zeros(advise_size_t advise_bytes)
{
    return advise_bytes ? advise_aligned(__builtin_calloc(advise_bytes + 192, 1)) : 0;
}

ADVISE_HELPER void advise_assign(void *advise_to, void *advise_from, advise_size_t advise_bytes)
{
    if (advise_bytes)
        __builtin_memcpy(advise_to, advise_from, advise_bytes);
}

ADVISE_HELPER void *advise_copy(void *advise_original, advise_size_t advise_bytes)
{
    void *advise_mine = advise_alloc(advise_bytes);
    advise_assign(advise_mine, advise_original, advise_bytes);
    return advise_mine;
}

ADVISE_HELPER void advise_free(void *advise_mine)
{
    if (advise_mine)
        __builtin_free(((void **)advise_mine)[-1]);
}

/* The place in a copy that a pointer has in the original. A pointer to anything else stays as it
 * is. */
ADVISE_HELPER void *advise_moved(const void *advise_pointer, void *advise_original,
                                 advise_size_t advise_bytes, void *advise_mine)
{
    advise_address_t advise_offset =
        (advise_address_t)advise_pointer - (advise_address_t)advise_original;
    return advise_mine && advise_offset <= advise_bytes ? (char *)advise_mine + advise_offset
                                                        : (void *)(advise_address_t)advise_pointer;
}

/* The value of a call to a COMMUTATIVE function, made while no other thread makes one. */
#define ADVISE_IN_TURN(call)                                                                       \
    __extension__({                                                                                \
        __typeof__(call) advise_result;                                                            \
        _Pragma("omp critical(advise_commutative)") advise_result = (call);                        \
        advise_result;                                                                             \
    })

#endif
