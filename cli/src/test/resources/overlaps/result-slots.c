/* A recursive search that returns its count through a pointer is a reduction, unless it looks at the count. */
#include <stdio.h>

static void count(int depth, int *total)
{
    int part;
    *total = depth == 0;
    for (int i = 0; i < depth; i++) { // expect: reduction reduce(+:total) private(part) edit(behind-pointer)
        count(depth - 1, &part); // expect: spmd(count) guard(total)
        *total += part;
    }
}

static void peek(int depth, int *total)
{
    int part;
    *total = 1;
    for (int i = 0; i < depth; i++) { // expect: blocked raw(total)
        peek(depth - 1, &part);
        *total += part + *total % 3;
    }
}

static void keep(int depth, int *total)
{
    int part = 0;
    for (int i = 0; i < depth; i++) { // expect: blocked
        keep(depth - 1, &part); // expect: no-task
        *total += part + 1;
    }
}

static int last(int depth, int *total)
{
    int part = 0;
    *total = 1;
    for (int i = 0; i < depth; i++) { // expect: blocked
        if (i % 2 == 0)
            last(depth - 1, &part);
        *total += part;
    }
    return part;
}

int main(void)
{
    static int a, b, c, d;
    count(5, &a);
    peek(5, &b);
    keep(5, &c);
    int e = last(6, &d);
    printf("%d %d %d %d %d\n", a, b, c, d, e);
    return 0;
}
