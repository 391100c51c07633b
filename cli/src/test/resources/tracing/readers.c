/* Code that only reads, in the forms that are traced without frames, and writes that come after it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NODES = 3000, WIDTH = 6, ROWS = 300, TEXT = 70000 };

struct node {
    struct node *left, *right;
    int key, weight;
};

static float rows[ROWS][WIDTH], padded[ROWS][WIDTH + 1];
static int table[20];

static struct node *link_up(struct node *nodes, int n)
{
    if (!n)
        return 0;
    struct node *middle = nodes + n / 2;
    *middle = (struct node){link_up(nodes, n / 2), link_up(middle + 1, n - n / 2 - 1), n, n % 7};
    return middle;
}

static int odd_levels(const struct node *node);

static int even_levels(const struct node *node)
{
    return node ? node->weight + odd_levels(node->left) + odd_levels(node->right) : 0;
}

static int odd_levels(const struct node *node)
{
    return node ? even_levels(node->left) - even_levels(node->right) : 0;
}

static int depth_of(const struct node *node, int path)
{
    return node ? 1 + depth_of((path + node->key) % 2 ? node->left : node->right, path / 2) : 0;
}

static long ways(int n)
{
    return n < 2 ? 1 : ways(n - 1) + ways(n - 2);
}

static float dot(const float *a, const float *b, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

static int closest(const float *point, int limit)
{
    for (int r = 0; r < ROWS; r++)
        if (dot(point, rows[r], WIDTH - (r == 100)) + dot(padded[r], point, WIDTH) > limit)
            return r;
    return -1;
}

static int score(const unsigned char *letter)
{
    return table[*letter % 20];
}

int main(void)
{
    struct node *nodes = malloc(NODES * sizeof *nodes), *root = link_up(nodes, NODES);
    unsigned char *text = malloc(TEXT);
    long total = ways(12);
    for (int i = 0; i < TEXT; i++)
        text[i] = (long)i * i / 7;
    for (int round = 0; round < 4; round++) {
        for (int r = round; r < ROWS; r += 1 + round)
            rows[r][r % WIDTH] = padded[r][round] = r;
        for (int r = 0; r < ROWS; r += 11)
            total += closest(rows[r], r * 150) + ways(r % 9);
        total += even_levels(root);
        for (int path = 0; path < 4000; path++)
            total += depth_of(root, path * 7);
        nodes[round * 700].key++;
        for (int i = 0; i < TEXT; i++)
            if (text[i] % 3 == round % 3)
                total += score(text + i);
        for (int i = 0; i < 400; i++)
            total += table[text[i] % (5 + round)];
        table[round * 5] = round;
        memset(text + 9000 * round, round, 9000);
    }
    for (int n = 1; n < 3; n++)
        for (int big = 0; big < n; big++)
            total += ways(29 + big);
    printf("%ld\n", total);
    free(text);
    free(nodes);
    return 0;
}
