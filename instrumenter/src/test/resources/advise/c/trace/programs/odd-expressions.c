/* Expressions whose type, constancy or lifetime a careless rewriter would change. */
#include <alloca.h>
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tgmath.h>

struct bits {
    unsigned small : 3;
    _Bool flag : 1;
    unsigned long wide : 40;
    union {
        unsigned shared : 9;
        int whole;
    };
    int tail[];
};
struct __attribute__((packed)) outer {
    char pad;
    struct {
        unsigned field : 5;
        double values[2];
    } inner;
};
struct box {
    int items[3];
};
struct holder {
    va_list list;
};

static struct bits bits;
static struct outer outers[2];
static int *pointer, cells[4];
static _Atomic(int *) shared;
static _Thread_local int own;
static volatile int port;

static struct box make(int n)
{
    return (struct box){{n, n + 1, n + 2}};
}

static int sum(const int *items, int n)
{
    return n ? items[0] + sum(items + 1, n - 1) : 0;
}

static void nothing(void)
{
    own++;
}

static int parse(const char *text, const char *format, ...)
{
    struct holder holder;
    va_list again;
    char echo[32];

    va_start(holder.list, format);
    va_copy(again, holder.list);
    int count = vsscanf(text, format, holder.list);
    count += *va_arg(again, int *);
    count += vsnprintf(echo, sizeof echo, "none", again);
    va_end(again);
    va_end(holder.list);
    return count;
}

static int length(const char *text, char copy[strlen(text) + 1])
{
    return (int)strlen(strcpy(copy, text));
}

int main(int argc, char **argv)
{
    int n = argc, value = 0, *kept;
    char buffer[16];
    struct box one = make(1), two = one, three = {{two.items[1]}};

    printf("%d ", (bits.small = 9) - 2 < 0);
    printf("%d ", bits.small++ - 2 < 0);
    printf("%d ", (bits.small += 1) - 9 < 0);
    printf("%d %lu\n", (bits.flag = 4) + (bits.shared = 600), (unsigned long)(bits.wide = -1));
    printf("%.*s %d\n", bits.small, "abcdef", bits.small ?: 7);
    outers[n].inner.field = 33;
    outers[n].inner.values[n] += 1.5;
    *outers[n].inner.values = outers[n].inner.field;
    printf("%g %g\n", outers[1].inner.values[0], outers[1].inner.values[1]);

    kept = n ? (pointer = cells) : NULL;
    n ? pointer = cells + 1 : 0;
    n ? one = two : three;
    n > 5 ? nothing() : (void)(cells[0] = 1);
    (void)(n && (cells[1] = 2));
    (void)(n || nothing, port, 0);
    2 [cells] = kept[1] + (n ? *pointer : cells[3]++);
    printf("%d %d\n", sum(make(n).items, 3), *(make(2).items + n));

    pointer = (int[]){n, 7};
    cells[3] = *(kept = (int[]){cells[2], 8}) + sum((int[]){1, 2}, 2);
    memcpy(buffer, (char[]){'h', 'i', 0}, 3);
    kept = memcpy(alloca(2 * sizeof *kept), kept, 2 * sizeof *kept);
    printf("%d %d %d %s\n", pointer[1], kept[1], cells[3], buffer);

    shared = cells;
    atomic_store(&shared, shared + 1);
    printf("%d %d\n", *shared, *atomic_load(&shared));
    cells[({
        int i = 0;
    again:
        if (i++ < n)
            goto again;
        while (i < 3)
            i++;
        i;
    })] += 5;
    value = ({
        if (n > 9)
            goto done;
    done:
        cells[3];
    });

    struct padded { char tag; unsigned low : 3, high : 30; double weight; } padded;
    char image[sizeof padded];
    __builtin_choose_expr(sizeof padded == 16, cells[1], padded)++;
    value += __builtin_choose_expr(__builtin_constant_p(n), 1, cells[2]);
    value += _Generic(&image, char (*)[sizeof(struct padded)]: cells[1], default: 0);

    errno = 0;
    assert(strtol("12", NULL, 10) == 12 && errno == 0);
    printf("%d %d %d\n", parse("41", "%d", &value), length("four", buffer), !!isalpha(argv[0][0]));
    printf("%g %g %d\n", sqrt(cells[1] * 8.0), (double)fabs(-1.5f * n), toupper(buffer[0]));
    printf("%g %d\n", frexp(8.0 * n, &value), __builtin_add_overflow(n, n, &cells[n]));
    printf("%zu %d %d\n", offsetof(struct box, items[n]), cells[1], three.items[0]);
    return (int)__builtin_expect(own, 0);
}
