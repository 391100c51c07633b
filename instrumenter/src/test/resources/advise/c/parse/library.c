/* Builtins, and the macros of system headers that expand to them. */
#define _GNU_SOURCE
#include "claims.h"
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdlib.h>
#include <tgmath.h>

void library(float f, int i, long double l, float complex z, _Atomic short *counter, long *cell, va_list list)
{
    HAS_TYPE(sqrt(f), float);
    HAS_TYPE(sqrt(i), double);
    HAS_TYPE(pow(f, i), double);
    HAS_TYPE(pow(f, l), long double);
    HAS_TYPE(ldexp(f, i), float);
    HAS_TYPE(exp(z), float complex);
    HAS_TYPE(fabs(z), float);
    HAS_TYPE(creal(l), long double);
    HAS_TYPE(lround(f), long);
    HAS_TYPE(isnan(f) + isfinite(l) + signbit(f) + fpclassify(f), int);
    HAS_TYPE(HUGE_VALF + NAN, float);
    HAS_TYPE(tolower(i) + isalpha(i) + errno, int);
    HAS_TYPE(assert(i), void);
    HAS_TYPE(atomic_fetch_add(counter, 1), short);
    HAS_TYPE(atomic_load(counter), short);
    HAS_TYPE(__sync_fetch_and_add(cell, 1), long);
    HAS_TYPE(__atomic_compare_exchange_n(cell, cell, 1, 0, 5, 5), _Bool);
    HAS_TYPE(va_arg(list, char *), char *);
    HAS_TYPE(offsetof(div_t, rem), size_t);
    HAS_TYPE(alloca(4), void *);
    HAS_TYPE(strlen(""), size_t);
    HAS_TYPE(__builtin_expect(i, 0), long);
    HAS_TYPE(__builtin_bswap16(1), unsigned short);
    HAS_TYPE(__builtin_complex(l, l), long double complex);
}
