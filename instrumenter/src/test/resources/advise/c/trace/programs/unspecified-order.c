/* C leaves these orders open. Whichever the compiler takes, tracing must not change it. */
#include <stdio.h>
#include <string.h>

int g, a[64], *p = a;
long wide;
char narrow, text[64];
double real;
struct {
    int x;
} s;

static int f(void)
{
    g++, wide++, narrow++, real++, s.x++, a[0]++, p++;
    return g;
}

static int pair(int x, int y)
{
    return 100 * x + y;
}

static void reset(void)
{
    memset(a, 0, sizeof a);
    g = wide = narrow = real = s.x = a[0] = 1;
    p = a;
}

#define SHOW(e)                                                                                    \
    do {                                                                                           \
        reset();                                                                                   \
        long value = (e);                                                                          \
        printf("%s: %ld, %d %d %d %d\n", #e, value, a[0], a[1], a[2], a[3]);                       \
    } while (0)

int main(void)
{
    SHOW(g + f());
    SHOW(g * f());
    SHOW(g - f());
    SHOW(f() - g);
    SHOW(g == f());
    SHOW(g < f());
    SHOW(g ^ f());
    SHOW(g << f());
    SHOW(g + 2 * f());
    SHOW(2 * g + f());
    SHOW(g + g + f());
    SHOW(wide + f());
    SHOW(g + (long)f());
    SHOW((unsigned)g + f());
    SHOW(narrow + f());
    SHOW(narrow == (char)f());
    SHOW(real + f());
    SHOW(s.x + f());
    SHOW(a[0] + f());
    SHOW(*p + f());
    SHOW(-g + f());
    SHOW(p + f() - a);
    SHOW(p[f() - 2]);
    SHOW(f() + pair(f(), g));
    SHOW(pair(g, f()));
    SHOW(pair(f(), g));
    SHOW(pair(a[0], f()) + pair(f(), a[0]));
    SHOW(g = g + f());
    SHOW(g += f());
    SHOW(a[0] -= f());
    SHOW(a[g] = f());
    SHOW(a[g] = f() + 1);
    SHOW(a[g] += f());
    SHOW(*p = f());
    SHOW(*p++ = f());
    SHOW(a[f()] = g);
    SHOW(a[f()] = a[0]);
    SHOW(a[f()] += g);
    SHOW(a[f()] = f());
    SHOW(a[f()] += f());
    SHOW((a[g] = f(), 0));
    SHOW((*p = f(), 0));
    SHOW((text[g] = f(), text[1]));
    SHOW(printf("%d %d %d\n", g, f(), g));
    SHOW((memset(a + g, f(), g), 0));
    return 0;
}
