/* Passes over the entries of a listed column: four at a time where the processor has AVX2, and
   else one by one. An entry of 0 is none. */

#ifndef WITH_AVX2
#ifdef __x86_64__
#define WITH_AVX2 1
#else
#define WITH_AVX2 0
#endif
#endif

struct bounds {
    u64 below, highest; /* the lowest entry less one */
};

/* A bit for each element that is an entry, and any of their low bits that are set. */
struct elements {
    u64 bits, strays;
};

#if WITH_AVX2
#include <cpuid.h>

#define AVX2 static __attribute__((noinline, target("avx2")))

typedef long four_words __attribute__((vector_size(32), may_alias, aligned(8)));
typedef u64 four_masks __attribute__((vector_size(32)));

RARE bool ask_for_avx2(void)
{
    u32 a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE))
        return false;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_AVX2;
}

INLINE bool pays_avx2(u64 count)
{
    static signed char answer;
    if (UNLIKELY(!answer))
        answer = ask_for_avx2() ? 1 : -1;
    return count >= 8 && answer > 0;
}

/* Only signed words can be compared, so their highest bits are flipped meanwhile. */
AVX2 struct bounds bounds_by_four(const u64 *entries, u64 count)
{
    four_words low = {LONG_MAX, LONG_MAX, LONG_MAX, LONG_MAX},
               high = {LONG_MAX, LONG_MAX, LONG_MAX, LONG_MAX};
    high = ~high;
    for (u64 row = 0; row < count; row += 4) {
        four_masks four = (four_masks) * (const four_words *)(entries + MIN(row, count - 4));
        four_words up = (four_words)(four ^ 1ul << 63), down = (four_words)(four + LONG_MAX);
        low ^= (low ^ down) & (down < low);
        high ^= (high ^ up) & (up > high);
    }
    return (struct bounds){(u64)MIN(MIN(low[0], low[1]), MIN(low[2], low[3])) ^ 1ul << 63,
                           (u64)MAX(MAX(high[0], high[1]), MAX(high[2], high[3])) ^ 1ul << 63};
}

AVX2 struct elements elements_by_four(const u64 *entries, u64 count, u64 base, u32 shift)
{
    four_masks bits = {0}, strays = {0};
    for (u64 row = 0; row < count; row += 4) {
        four_masks four = (four_masks) * (const four_words *)(entries + MIN(row, count - 4));
        four_masks present = (four_masks)(four != 0), offsets = (four - base) & present;
        strays |= offsets;
        bits |= (present & 1) << (offsets >> shift);
    }
    return (struct elements){bits[0] | bits[1] | bits[2] | bits[3],
                             strays[0] | strays[1] | strays[2] | strays[3]};
}
#endif

INLINE struct bounds bounds_of(const u64 *entries, u64 count)
{
#if WITH_AVX2
    if (pays_avx2(count))
        return bounds_by_four(entries, count);
#endif
    struct bounds bounds = {UINT64_MAX, 0};
    for (u64 row = 0; row < count; row++)
        bounds =
            (struct bounds){MIN(bounds.below, entries[row] - 1), MAX(bounds.highest, entries[row])};
    return bounds;
}

/* For entries within 64 elements of the base. */
INLINE struct elements elements_of(const u64 *entries, u64 count, u64 base, u32 shift)
{
#if WITH_AVX2
    if (pays_avx2(count))
        return elements_by_four(entries, count, base, shift);
#endif
    struct elements found = {0, 0};
    for (u64 row = 0; row < count; row++)
        if (entries[row]) {
            found.strays |= entries[row] - base;
            found.bits |= 1ul << ((entries[row] - base) >> shift);
        }
    return found;
}
