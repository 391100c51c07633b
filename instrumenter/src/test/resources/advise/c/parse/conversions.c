/* The types of literals and of every operator's result. */
#include "claims.h"

enum small { ONE = 1 };
enum negative { MINUS = -1 };
enum large { HUGE_ONE = 1L << 40 };
enum __attribute__((packed)) tiny { TINY = 200 };
struct bits { unsigned narrow : 3, full : 32; long wide : 20; };
struct outer { int first; struct { union { short deep; }; }; char text[4]; };
typedef int quad __attribute__((vector_size(4 * sizeof(int))));
typedef double pair __attribute__((__vector_size__(16)));
typedef unsigned half __attribute__((mode(__HI__)));

void literals(void)
{
    HAS_TYPE(2147483647, int);
    HAS_TYPE(2147483648, long);
    HAS_TYPE(0x80000000, unsigned);
    HAS_TYPE(0xFFFFFFFFFFFFFFFF, unsigned long);
    HAS_TYPE(1uLL, unsigned long long);
    HAS_TYPE(0x1ef, int);
    HAS_TYPE(0x1p-2f, float);
    HAS_TYPE(1e3L, long double);
    HAS_TYPE(1.0iF, float _Complex);
    HAS_TYPE('a', int);
    HAS_TYPE(u'a', unsigned short);
    HAS_TYPE("a\0" "\x41\101\u00e9", char[7]);
    HAS_TYPE("é" U"x", unsigned[3]);
    HAS_TYPE(u"\U0001F600", unsigned short[3]);
    HAS_TYPE(__func__, const char[9]);
}

void arithmetic(char c, unsigned u, long l, unsigned long ul, long long ll, float f, struct bits b, _Bool flag)
{
    HAS_TYPE(c + c, int);
    HAS_TYPE(-flag, int);
    HAS_TYPE(u + l, long);
    HAS_TYPE(ul + ll, unsigned long long);
    HAS_TYPE(c << l, int);
    HAS_TYPE(l * f, float);
    HAS_TYPE(f + 1.0i, double _Complex);
    HAS_TYPE(__imag__(f * 1.0if), float);
    HAS_TYPE(l < f, int);
    HAS_TYPE(c += 1.5, char);
    HAS_TYPE(c++, char);
    HAS_TYPE((l, c), char);
    HAS_TYPE(b.narrow + 0, int);
    HAS_TYPE(b.full + 0, unsigned);
    HAS_TYPE(b.wide + 0, int);
    HAS_TYPE((unsigned __int128)1 + ll, unsigned __int128);
    HAS_TYPE((half)0, unsigned short);
}

void enumerations(void)
{
    HAS_TYPE(ONE, int);
    HAS_TYPE((enum small)0, unsigned);
    HAS_TYPE((enum negative)0, int);
    HAS_TYPE(HUGE_ONE + 0, unsigned long);
    HAS_TYPE((enum tiny)0, unsigned char);
}

void pointers(int grid[3][4], const int *fixed, volatile void *any, volatile struct outer *o, int function(void))
{
    HAS_TYPE(grid, int (*)[4]);
    HAS_TYPE(1[grid], int[4]);
    HAS_TYPE(&*grid + 1, int (*)[4]);
    HAS_TYPE(fixed - fixed, long);
    HAS_TYPE(**function, int(void));
    HAS_TYPE(o->deep, volatile short);
    HAS_TYPE(o->text + 1, volatile char *);
    HAS_TYPE(any ? fixed : any, const volatile void *);
    HAS_TYPE(any ? (void *)0 : fixed, const int *);
    HAS_TYPE(any ? 0 : *grid, int *);
    HAS_TYPE(*fixed ?: 1.5f, float);
    HAS_TYPE(({ __label__ l; l: *grid; }), int *);
    HAS_TYPE(({ if (any) {} }), void);
last:
    HAS_TYPE(&&last, void *);
}

void vectors(quad q, pair p)
{
    typedef short local;
    local __attribute__((vector_size(8 * sizeof(local)))) eight;

    HOLDS(sizeof eight == 16);
    HAS_TYPE(2 * q, quad);
    HAS_TYPE(p[1], double);
    HAS_TYPE(q < q, quad);
    HOLDS(sizeof(p < p) == 16 && sizeof((p < p)[0]) == 8);
}
