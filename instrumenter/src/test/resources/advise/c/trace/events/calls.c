#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char text[8] = "abc", copy[8];
int h, numbers[2] = {2, 1};
struct {
    int x, y;
} s;

static int f(void)
{
    return h;
}

static int twice(int x)
{
    return 2 * x;
}

static int take(int x)
{
    return x + h;
}

static int compare(const void *a, const void *b)
{
    return (a > b) + h;
}

static void release(int *cell)
{
    *cell = 0;
}

int main(void)
{
    int (*pointer)(void) = f, x;
    char *block;

    x = twice(twice(1));             // nothing
    x = take(rand());                // outside rand, enter take, read h:4
    x = f() - take(0);               // enter f, read h:4, enter take, read h:4
    x = pointer();                   // indirect pointer, enter f from pointer, read h:4
    memcpy(copy + 4, text, 3);       // read text:3, write copy+4:3
    memset(&s.y, f(), sizeof s.y);   // enter f, read h:4, write s.y+4:4
    memset(copy, copy[1], 2);        // read copy+1:1, write copy:2
    memset(copy + s.x, 0, s.x + 1);  // read s.x:4, read s.x:4, write copy:1
    x = f() - strlen(text);          // enter f, read h:4, read text:4
    strcpy(copy, "x");               // write copy:2
    block = malloc(24);              // allocate malloc:24
    block = realloc(block, 48);      // move realloc:48
    free(block);                     // free block
    snprintf(copy, 8, "%s", text);   // print text, write copy:4
    sscanf("7", "%d", &s.x);         // scan s.x
    qsort(numbers, 2, 4, compare);   // outside qsort, read numbers:8, indirect compare, enter compare, read h:4, write numbers:8
    x = __builtin_constant_p(h++);   // nothing
    __sync_fetch_and_add(&h, 0);     // outside __sync_fetch_and_add
    { int cell __attribute__((cleanup(release))); } // declare cell:4, enter release, write cell:4
    return x < -100;
}
