#include <setjmp.h>

int g;
jmp_buf back;

static void leaf(int n)
{
    for (int i = g; i < n; i++)
        continue;
}

static void nest(void)
{
    int i = 0;
    while (i < 1)
        do
            i++;
        while (i < 2);
}

static void leave(void)
{
    for (;;)
        for (;;)
            goto out;
out:
    for (;;)
        break;
}

static void repeat(int n)
{
again:
    if (n-- > 0)
        goto again;
}

static void enter(int n)
{
    switch (n) {
        int skipped[1];
        do {
        case 1:
            skipped[0] = n;
        } while (n--);
    }
}

static void computed(void)
{
    void *target = &&out;
    for (;;)
        goto *target;
out:;
}

static void resume(void)
{
    if (!setjmp(back))
        for (;;)
            longjmp(back, 1);
}

int main(void)
{
    leaf(1);   // enter leaf, read g:4, loop 8, poll, poll, done 8
    nest();    // enter nest, loop 15, iterate 15, loop 16, poll, poll, land 15, iterate 15, done 15
    leave();   // enter leave, loop 23, iterate 23, loop 24, poll, land leave, loop 27, poll, land leave
    repeat(1); // enter repeat, land 33, iterate 33, land 33, land repeat
    enter(1);  // enter enter, land 42, declare skipped:4, write skipped:4, poll, write skipped:4, land enter
    computed(); // enter computed, loop 52, poll, land computed
    resume();  // enter resume, outside _setjmp, land resume, loop 60, iterate 60, outside longjmp, land resume
    do g = 1; while (0); // write g:4
    return 0;
}
