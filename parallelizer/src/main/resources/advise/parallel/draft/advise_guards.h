/* The tests with which loops that "advise parallelize" has rewritten decide whether they may run in
 * parallel. A test that cannot tell, as for want of memory, says no. */
#ifndef ADVISE_GUARDS_H
#define ADVISE_GUARDS_H

#define ADVISE_TEST static __inline__ __attribute__((__unused__))
#define ADVISE_START(first) ((long)&(first))
#define ADVISE_END(last) ((long)&(last) + (long)sizeof(last))

/* Whether the elements from first to last have no byte in common with those from other to
 * other_last. */
#define ADVISE_APART(first, last, other, other_last)                                               \
    advise_apart(ADVISE_START(first), ADVISE_END(last), ADVISE_START(other), ADVISE_END(other_last))

/* Whether the value differs for each k from 0 to count - 1. */
#define ADVISE_DISTINCT(k, count, value)                                                           \
    __extension__({                                                                                \
        long k, advise_count = (count), *advise_all = advise_numbers(advise_count);                \
        for (k = 0; advise_all && k < advise_count; k++)                                           \
            advise_all[k] = (long)(value);                                                         \
        advise_all &&advise_distinct(advise_all, advise_count);                                    \
    })

/* Whether the elements from first to last are other bytes for each k from 0 to count - 1. */
#define ADVISE_SEPARATE(k, count, first, last)                                                     \
    __extension__({                                                                                \
        long k, advise_count = (count), *advise_all = advise_numbers(2 * advise_count);            \
        for (k = 0; advise_all && k < advise_count; k++) {                                         \
            advise_all[2 * k] = ADVISE_START(first);                                               \
            advise_all[2 * k + 1] = ADVISE_END(last);                                              \
        }                                                                                          \
        advise_all &&advise_separate(advise_all, advise_count);                                    \
    })

/* The same, and whether all of them are apart from the elements from other to other_last, for any
 * k. */
#define ADVISE_EXCLUSIVE(k, count, first, last, other, other_last)                                 \
    __extension__({                                                                                \
        long k, advise_count = (count), *advise_all = advise_numbers(4 * advise_count);            \
        for (k = 0; advise_all && k < advise_count; k++) {                                         \
            advise_all[2 * k] = ADVISE_START(first);                                               \
            advise_all[2 * k + 1] = ADVISE_END(last);                                              \
            advise_all[2 * (advise_count + k)] = ADVISE_START(other);                              \
            advise_all[2 * (advise_count + k) + 1] = ADVISE_END(other_last);                       \
        }                                                                                          \
        advise_all &&advise_exclusive(advise_all, advise_count);                                   \
    })

#ifndef _STDLIB_H
extern void qsort(void *, __SIZE_TYPE__, __SIZE_TYPE__, int (*)(const void *, const void *));
#endif

ADVISE_TEST int advise_apart(long advise_from, long advise_to, long advise_other_from,
                             long advise_other_to)
{
    return advise_to <= advise_other_from || advise_other_to <= advise_from;
}

ADVISE_TEST long *advise_numbers(long advise_n)
{
    return advise_n >> 40 > 0 ? 0
                              : (long *)__builtin_malloc(
                                    sizeof(long) * (unsigned long)(advise_n > 0 ? advise_n : 1));
}

ADVISE_TEST int advise_order(const void *advise_one, const void *advise_other)
{
    return (*(const long *)advise_one > *(const long *)advise_other) -
           (*(const long *)advise_one < *(const long *)advise_other);
}

/* Dense values are ticked off in a table, and sparse ones sorted. Frees them. */
ADVISE_TEST int advise_distinct(long *advise_v, long advise_n)
{
    long advise_k, advise_low = advise_n > 0 ? advise_v[0] : 0, advise_high = advise_low;
    unsigned long advise_span;
    char *advise_seen;
    for (advise_k = 1; advise_k < advise_n; advise_k++) {
        if (advise_v[advise_k] < advise_low)
            advise_low = advise_v[advise_k];
        if (advise_v[advise_k] > advise_high)
            advise_high = advise_v[advise_k];
    }
    advise_span = (unsigned long)advise_high - (unsigned long)advise_low;
    advise_seen = advise_n > 1 && advise_span / 64 < (unsigned long)advise_n
                      ? (char *)__builtin_calloc(advise_span + 1, 1)
                      : 0;
    if (advise_seen) {
        for (advise_k = 0; advise_k < advise_n && !advise_seen[advise_v[advise_k] - advise_low]++;)
            advise_k++;
    } else {
        if (advise_n > 1)
            qsort(advise_v, (unsigned long)advise_n, sizeof(long), advise_order);
        for (advise_k = 1; advise_k < advise_n && advise_v[advise_k - 1] != advise_v[advise_k];)
            advise_k++;
    }
    __builtin_free(advise_seen);
    __builtin_free(advise_v);
    return advise_k >= advise_n;
}

/* Whether each range, a start and an end, lies wholly after those before it. Empty ones do not
 * count. */
ADVISE_TEST int advise_ascending(const long *advise_v, long advise_n)
{
    long advise_k, advise_end = 0;
    for (advise_k = 0; advise_k < 2 * advise_n; advise_k += 2) {
        if (advise_v[advise_k] >= advise_v[advise_k + 1])
            continue;
        if (advise_v[advise_k] < advise_end)
            return 0;
        advise_end = advise_v[advise_k + 1];
    }
    return 1;
}

/* Sorts the ranges, and tells whether they are disjoint. Rows are mostly allocated in order. */
ADVISE_TEST int advise_sort(long *advise_v, long advise_n)
{
    if (advise_ascending(advise_v, advise_n))
        return 1;
    qsort(advise_v, (unsigned long)advise_n, 2 * sizeof(long), advise_order);
    return advise_ascending(advise_v, advise_n);
}

/* Frees the ranges. */
ADVISE_TEST int advise_separate(long *advise_v, long advise_n)
{
    int advise_result = advise_sort(advise_v, advise_n);
    __builtin_free(advise_v);
    return advise_result;
}

/* Whether a range meets one of some ascending ranges, none of which is empty. */
ADVISE_TEST int advise_meets(const long *advise_v, long advise_n, long advise_from, long advise_to)
{
    long advise_low = 0, advise_high = advise_n;
    while (advise_low < advise_high) {
        long advise_k = (advise_low + advise_high) / 2;
        if (advise_v[2 * advise_k + 1] <= advise_from)
            advise_low = advise_k + 1;
        else
            advise_high = advise_k;
    }
    return advise_from < advise_to && advise_low < advise_n && advise_v[2 * advise_low] < advise_to;
}

/* The rows come first, and then as many other ranges. Frees them. */
ADVISE_TEST int advise_exclusive(long *advise_v, long advise_n)
{
    long advise_k, advise_rows = 0;
    int advise_result;
    for (advise_k = 0; advise_k < 2 * advise_n; advise_k += 2)
        if (advise_v[advise_k] < advise_v[advise_k + 1]) {
            advise_v[2 * advise_rows] = advise_v[advise_k];
            advise_v[2 * advise_rows++ + 1] = advise_v[advise_k + 1];
        }
    advise_result = advise_sort(advise_v, advise_rows);
    for (advise_k = 2 * advise_n; advise_result && advise_k < 4 * advise_n; advise_k += 2)
        advise_result =
            !advise_meets(advise_v, advise_rows, advise_v[advise_k], advise_v[advise_k + 1]);
    __builtin_free(advise_v);
    return advise_result;
}

#endif
