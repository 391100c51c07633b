/* Declarators, scopes, and names that are a type in one place and a value in another. */
#include "claims.h"

typedef short T;
typedef T Function(T);
static T const table[2];
T const unmarked;
static implicit_int;
Function declared;
int (*(*nested[2])(void))[3];
struct tag { T T;; _Static_assert(1, ""); unsigned : 2 };
void takes(int (T), int (named), int (*)[2], int ());

void hidden_by_parameter(long T) { HAS_TYPE((T) * 2, long); }
void (*hidden_in_result(int n))(long T) { HAS_TYPE((T)n, short); return 0; }
old_style(a, b, c) char b[]; register float a; { HAS_TYPE(a, float); HAS_TYPE(b, char *); HAS_TYPE(c, int); }
void adjusted(int a[const static 2]) { HAS_TYPE(a, int *const); }

void scopes(void)
{
    HAS_TYPE(table, const short[2]);
    HAS_TYPE(unmarked, const short);
    HAS_TYPE(implicit_int, int);
    HAS_TYPE(declared(1), short);
    HAS_TYPE(*nested[0](), int[3]);
    HAS_TYPE(takes, void(int (*)(short), int, int (*)[2], int (*)()));
    HAS_TYPE(undeclared(), int);
    {
        T T = sizeof(T), after = T * 2;
        HAS_TYPE(T + after, int);
    }
    { unsigned T; HAS_TYPE(T, unsigned); }
    { enum { T = 3 }; HOLDS((T) - 1 == 2); }
    for (double T = 0;;)
        if (T)
            HAS_TYPE(T, double);
    T restored;
T:  HAS_TYPE(restored, short);
    {
        struct tag;
        struct user { struct tag *inner; } user;
        struct tag <% char T<:2:>; %>;
        HAS_TYPE(user.inner->T, char[2]);
    }
    {
        const __auto_type restored = table;
        _Atomic(long) *_Atomic atomic;
        __extension__ long __attribute__((unused)) long (__attribute__((aligned(8))) café);
        HAS_TYPE(restored, const short *const);
        HAS_TYPE(*atomic + 0, long);
        HAS_TYPE(café, long long);
    }
}
