/* The functions with which rows of the library table say how many bytes a call touches. They read
   no more than the call itself does. A negative limit is none. */

typedef const unsigned char *bytes;

long __advise_nlen(const char *text, long limit)
{
    long length = 0;
    while (text && length != limit && text[length])
        length++;
    return length;
}

long __advise_len(const char *text)
{
    return __advise_nlen(text, -1);
}

static long wide_length(const char *text, long limit)
{
    long length = 0;
    while (text && length != limit && ((const __WCHAR_TYPE__ *)text)[length])
        length++;
    return length;
}

long __advise_wlen(const char *text)
{
    return wide_length(text, -1) * __SIZEOF_WCHAR_T__;
}

/* A locale may take any two bytes outside ASCII for one letter. */
static int folded(int c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : MIN(c, 128);
}

INLINE long compared(bytes a, bytes b, long limit, bool fold)
{
    long count = 0;
    while (a && b && count != limit) {
        int left = a[count], right = b[count];
        count++;
        if (!left || (fold ? folded(left) != folded(right) : left != right))
            break;
    }
    return count;
}

long __advise_same(const char *a, const char *b, long limit)
{
    return compared((bytes)a, (bytes)b, limit, false);
}

long __advise_samecase(const char *a, const char *b, long limit)
{
    return compared((bytes)a, (bytes)b, limit, true);
}

long __advise_min(long a, long b)
{
    return MIN(a, b);
}

char *__advise_pointer(const char *at)
{
    return at ? *(char *const *)at : 0;
}

long __advise_size(const char *at)
{
    return at ? *(const long *)at : 0;
}
