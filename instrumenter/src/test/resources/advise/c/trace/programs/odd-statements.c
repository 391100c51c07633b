/* Statements and declarations beside which there is little room for a hook. */
#include <stdio.h>

extern int missing(void);
extern int optional(void) __attribute__((weak));

static __attribute__((const)) int squared(int x);
static int calls, été;

#ifdef __OPTIMIZE__
static int (*unused_table[])(void) = {missing};

static inline int unused(void)
{
    static int (*hidden)(void) = missing;
    return hidden() + unused_table[0]();
}
#define INLINE inline
#else
#define INLINE static
#endif

INLINE int never_external(const int *cell)
{
    return cell[0] + cell[1] + cell[2] + cell[3] + cell[4];
}

INLINE int common(int a, int b)
{
    return b ? common(b, a % b) : a;
}

INLINE int doubled(int x)
{
    return 2 * x;
}

static inline int applied(int (*function)(int), int x)
{
    return function(x);
}

inline int inlined(const int *cell)
{
    return *cell;
}
extern int inlined(const int *cell);

extern inline __attribute__((gnu_inline, always_inline)) int only_inline(int *cell)
{
    return ++*cell;
}

static int squared(int x)
{
    return x * x;
}

static void done(int *cell)
{
    printf("<%d>", *cell);
}

static int machine(const char *code)
{
    __label__ stop;
    static void *const table[] = {&&add, &&twice, &&stop};
    int value = 0;

    goto *table[*code++ - '0'];
    for (;;) {
    add:
        value++;
        goto *table[*code++ - '0'];
    }
twice:
    value *= 2;
    goto *table[*code++ - '0'];
stop:
    return value;
}

static int tangled(int n)
{
    int total = 0;

    for (int i = 0; i < 4; i++) {
    first:
        total++;
    second:
        if (total % 7 == 0)
            continue;
        if (total % 3)
            goto first;
        switch (total) {
        case 3:
        third:
            total += n;
            if (total < 6)
                goto third;
            __attribute__((fallthrough));
        case 9 ... 12:
        case 100:
            if (total++ > 10)
                break;
            goto second;
        }
        if (total > 20)
            break;
    }
    return total;
}

int main(void)
{
    int cells[8] = {0}, n = 3;
    register int shadowed[2] = {1, 2};
    __attribute__((cleanup(done))) int x = 1, y = x + 1;

    if (0)
        missing();
    else if (0)
        missing();
    calls = sizeof(char) == 2 ? missing() : optional ? optional() : 1;
    if (n)
#pragma GCC unroll 2
        for (int i = 0; i < 8; i++)
            cells[i] = squared(i);
    else
        calls++;
    if (n)
        while (n > 1)
            if (n-- == 9)
                break;
            else
                été++;
    switch (n)
    case 1:
        calls++;
    switch (n)
        ;
    if (n)
    label:
        if (calls++ < 4)
            goto label;
    for (int guard __attribute__((cleanup(done))) = 0; guard < 2; guard++)
        ;
    do
        if (n)
            continue;
    while (0);
    for (struct { int at; } walk = {0}; walk.at < 2; walk.at++)
        calls += walk.at;
#pragma omp parallel for reduction(+ : n)
    for (int i = 0; i < 8; i++)
        n += cells[i];
    n += never_external(cells) * never_external(cells + 1);
    n += common(n, 18) + applied(doubled, n);
    __asm__ goto("" : : : : end);
    printf("%d %d %d %d %d\n", machine("0012"), tangled(1), calls, été, n);
    printf("%d %d %d %d\n", inlined(&y), only_inline(&x), (int)sizeof shadowed, __builtin_LINE());
end:
    return 0;
}
