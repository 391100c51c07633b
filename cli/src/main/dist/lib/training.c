/* bin/advise runs this once, to learn which Java classes a compilation and a report need. So it
   holds a little of everything that C programs commonly do. */
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE (2 * 2)
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(a, b) do { double kept = (a); (a) = (b); (b) = kept; } while (0)

enum colour { RED = 1 << 0, GREEN = RED + 1 };

typedef struct node {
    struct node *next;
    double weights[SIZE];
    unsigned seen : 1;
    union {
        enum colour colour;
        char name[sizeof(long)];
    } tag;
} node;

static int visits;
static double grid[SIZE][SIZE + 1];

static inline int twice(int n) { return 2 * n; }

static double total(const node *list)
{
    double sum = 0;
    while (list && visits++ >= 0) {
        for (int i = 0; i < SIZE; i++)
            sum += list->weights[i] > 0 ? sqrt(list->weights[i]) : 1.0;
        list = list->next;
    }
    return sum;
}

static const struct {
    const char *name;
    double (*measure)(const node *);
    int *count;
} measures[] = {{"total", total, &visits}, {NULL, NULL, NULL}};

static void say(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    vfprintf(stderr, format, list);
    va_end(list);
}

static int smooth(double *restrict to, const int *order, size_t count)
{
    int i, last = -1;
    for (i = 1; i < SIZE; i++)
        for (int j = 0; j < SIZE; j += 2)
            grid[i][j] = LARGER(grid[i - 1][j], to[order[j]]) / 2;
    for (double *at = to; at < to + count; ++at) {
        if (*at < 0)
            continue;
        if (!(*at < 9) || last > 1)
            break;
        last = twice((int)*at);
    }
    do {
        SWAP(to[0], to[count - 1]);
    } while (--count > 1);
    return last;
}

static int depth(const node *list) { return list == NULL ? 0 : 1 + depth(list->next); }

int main(int count, char **words)
{
    node first = {.weights = {1, 2}}, copy;
    int order[SIZE] = {0}, length = 0;
    char *text = malloc(offsetof(node, tag) + 1);
    first.next = (node *)calloc(1, sizeof(node));
    switch (count) {
    case 1:
        first.seen = 1;
        first.tag.colour = GREEN;
        break;
    default:
        if (strlen(words[1]) == 0 || errno != 0)
            goto done;
    }
    copy = first;
    memcpy(text, "ab", 3);
    while (__builtin_expect(isalpha((unsigned char)text[length]), 1))
        length++;
    for (;;)
        if (smooth(copy.weights, order, SIZE) < 99)
            break;
    say("%s %d\n", measures[0].name, depth(&copy) << length);
    printf("%f\n", measures[0].measure(&first));
done:
    free(first.next);
    free(text);
    return 0;
}
