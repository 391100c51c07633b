/* Every form of loop and of exit. The argument moves the exits, and 0 gives loops without an iteration. */
#include <stdio.h>
#include <stdlib.h>

struct node {
    unsigned value;
    struct node *next;
};

static unsigned seed = 1;

static unsigned draw(void)
{
    seed = seed * 1103515245u + 12345u;
    return seed >> 8;
}

static unsigned heavy(unsigned x)
{
    for (unsigned round = 0; round < 300; round++)
        x = (x ^ x >> 11) * 2246822519u + round;
    return x;
}

static struct node *list_of(int n)
{
    struct node *head = NULL;
    while (n-- > 0) {
        struct node *node = malloc(sizeof *node);
        *node = (struct node){(unsigned)n, head};
        head = node;
    }
    return head;
}

static int search(int n, unsigned *hash)
{
    for (int i = 0; i < 50; i++) { // pipeline
        unsigned x = draw();
        if (i == n)
            return i + (int)(x % 5);
        if (i == n + 40)
            goto none;
        *hash = *hash * 31 + heavy(x);
    }
    return -1;
none:
    return -2;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 30, i, kept = 0;
    unsigned hash = 0, last = 7, previous = 3, x;
    unsigned out[64] = {0};

    for (i = 0; i < n; i++) // pipeline
        printf("%d %u\n", i, heavy(draw()));
    printf("%d\n", i);

    for (i = n; i > 0; i -= 2) { // pipeline
        x = draw();
        if (x % 3 == 0)
            continue;
        last = heavy(x);
        if (last % 2)
            hash = hash * 33 + last;
        else {
            hash ^= last;
            out[kept++] = last;
        }
    }
    printf("%d %u %u %d %u\n", i, last, hash, kept, out[1]);

    struct node *p = list_of(n);
    for (struct node *q = p; q; q = q->next) { // pipeline
        last = heavy(q->value);
        hash = hash * 7 + last;
    }
    printf("%u %u\n", last, hash);

    while (p) { // pipeline
        struct node *next = p->next;
        hash = hash * 5 + heavy(p->value);
        free(p);
        p = next;
    }

    i = 0;
    do { // pipeline
        x = draw();
        printf("%u\n", heavy(x + previous));
        previous = x;
    } while (++i < n);
    printf("%d %u %u\n", i, previous, x);

    for (i = 0;; i++) { // pipeline
        x = draw();
        if (i >= n) {
            last = x;
            break;
        }
        switch (x % 3) {
        case 0:
            hash = hash * 3 + heavy(x);
            break;
        case 1:
            if (heavy(x + 1) % 2)
                puts("odd");
            break;
        default:
            hash -= (unsigned)i;
        }
    }
    printf("%d %u %u\n", i, last, hash);

    printf("%d\n", search(n, &hash));
    printf("%d\n", search(n - 45, &hash));
    printf("%u\n", hash);
    return 0;
}
