/* The helpers that operands may call, written as plainly as the table's header describes them. */

#include <ctype.h>
#include <string.h>
#include <wchar.h>

static long model_len(const char *p)
{
    return p ? strlen(p) : 0;
}

static long model_nlen(const char *p, long n)
{
    return p ? strnlen(p, n) : 0;
}

static long model_wlen(const char *p)
{
    return p ? sizeof(wchar_t) * wcslen((const wchar_t *)p) : 0;
}

static long model_same(const char *a, const char *b, long n)
{
    long i = 0;
    while (i != n && a[i] && a[i] == b[i])
        i++;
    return i + (i != n);
}

static long model_samecase(const char *a, const char *b, long n)
{
    long i = 0;
    while (i != n && a[i] && tolower(a[i]) == tolower(b[i]))
        i++;
    return i + (i != n);
}

static long model_min(long a, long b)
{
    return a < b ? a : b;
}

static char *model_pointer(const char *p)
{
    return p ? *(char *const *)p : 0;
}

static long model_size(const char *p)
{
    return p ? *(const size_t *)p : 0;
}
