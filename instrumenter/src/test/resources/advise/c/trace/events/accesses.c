#include <stdarg.h>

struct pair {
    int a, b;
};
struct flags {
    int before;
    unsigned low : 3, high : 5;
    long after;
    struct {
        unsigned inner : 2;
    };
};
struct __attribute__((packed)) tight {
    char kind;
    long values[2];
};
typedef int quad __attribute__((vector_size(16)));

int g, h, a[4], order[2] = {1, 2}, *cursor = a;
struct pair left, right;
struct flags bits;
struct tight tight;
quad lanes;
_Complex double z;
_Atomic int tickets;
static const int table[] = {1, 2, 3};

static int f(void)
{
    return h;
}

static struct pair flip(struct pair p)
{
    return *&p;
}

static int first(int count, ...)
{
    va_list list;
    va_start(list, count);
    int value = va_arg(list, int);
    va_end(list);
    return value;
}

static void rows(int n, int grid[n][h + 1])
{
    (void)grid;
}

int main(void)
{
    int i = 0, x;
    struct flags *view = &bits;

    g = a[1];             // read a+4:4, write g:4
    g = f();              // enter f, read h:4, write g:4
    a[2] += f();          // enter f, read h:4, read a+8:4, write a+8:4
    a[order[i++]]++;      // read order:4, read a+4:4, write a+4:4
    x = a[0] = g;         // read g:4, write a:4
    *cursor++ = 1;        // read cursor:8, write cursor:8, write cursor:4
    x = f() + g;          // enter f, read h:4, read g:4
    x = g - f();          // read g:4, enter f, read h:4
    x = g + f();          // enter f, read h:4, read g:4 // clang: read g:4, enter f, read h:4
    x = i ? g : h;        // read g:4
    x = !i && g;          // nothing
    x = table[i] + "ab"[i] + sizeof a[g] + (&a[1] == 0); // nothing
    x = _Generic(g, int: h, default: g);                 // read h:4
    left = right;         // read right:8, write left:8
    x = flip(left).b;     // read left:8, enter flip, declare p:8, write p:8, read p:8
    bits.low = 1;         // read bits.low+4:4, write bits.low+4:4
    x = view->high;       // read view->high+4:4
    bits.inner++;         // read bits.inner+16:8, write bits.inner+16:8
    tight.values[i] = 1;  // write tight.values+9:8
    lanes[i] = 1;         // read lanes:16, write lanes:16
    __imag__ z = 1;       // write z+8:8
    tickets += 1;         // read tickets:4, write tickets:4
    int b[2] = {g}, c = b[0]; // read g:4, declare b:8, write b:8, read b:4
    int *cell = &(int){g};    // read g:4, declare (compound literal):4, write (compound literal):4
    left = (struct pair){g, 1}; // read g:4, write left:8
    x = (struct pair){g, 1}.b;  // read g:4
    char sized[order[1]];     // read order+4:4, declare sized:2
    x = sizeof(int[order[0]]); // read order:4
    rows(1, 0);               // enter rows, read h:4
    x = first(1, 2);          // enter first, declare list:24, write list:24, read list:24, write list:24
    __asm__("" : "+r"(g) : "r"(h)); // outside inline assembly, read g:4, write g:4, read h:4
    x = g * g + g;            // read g:4, read g:4, read g:4
    x = g > -9 ? g : -g;      // read g:4, read g:4
    x = i ? g : -g;           // read g:4
    x = (i && g) + 2 * g;     // read g:4, read g:4
    x = g ? f() * 0 || g : f() * 0 || g; // read g:4, enter f, read h:4, read g:4
    struct pair held = left;  // read left:8
    held.b += held.a;         // nothing
    return x + c + *cell + sizeof sized < 0;
}
