/* Signed differences in as few bytes as they need, seven bits to a byte. */

#define MOST_DIFFERENCE_BYTES 5

INLINE unsigned char *pack_difference(unsigned char *out, u32 difference)
{
    u32 folded = difference << 1 ^ -(difference >> 31);
    for (; UNLIKELY(folded >= 128); folded >>= 7)
        *out++ = (unsigned char)(folded | 128);
    *out = (unsigned char)folded;
    return out + 1;
}

INLINE u32 unpack_difference(const unsigned char **in)
{
    u32 folded = *(*in)++;
    for (u32 shift = 7; UNLIKELY((*in)[-1] >= 128); shift += 7)
        folded += (*(*in)++ - 1u) << shift;
    return folded >> 1 ^ -(folded & 1);
}
