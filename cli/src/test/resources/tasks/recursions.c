/* Recursions with tasks, in the ways that people write them. A comment says why a group is left alone. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 255
#define LOCAL static
#define NUMBER unsigned long
#define WHO() strlen(__func__)

struct tree {
    unsigned value;
    struct tree *left, *right, *child, *next;
};

struct pair {
    unsigned low, high;
};

static struct tree node[N];
static unsigned visits, data[N + 1], spare[N + 1];

static unsigned churn(unsigned x)
{
    for (int r = 0; r < 300; r++)
        x = (x ^ x >> 13) * 1274126177u + (unsigned)r;
    return x;
}

/* Its comment stays above it. */
LOCAL NUMBER in_one_arm(int n) { return n < 2 ? (NUMBER)n : in_one_arm(n - 1) + in_one_arm(n - 2); }

static unsigned under_tests(const struct tree *t)
{
    return churn(t->value) % 7 == 9 ? 0 : t->value;
}

static unsigned each_under_its_test(const struct tree *t)
{
    unsigned own = under_tests(t);
    return own + 3 * (t->left ? each_under_its_test(t->left) : 1) + (t->right ? each_under_its_test(t->right) : 2);
}

static unsigned in_one_declaration(const struct tree *t)
{
    if (!t)
        return churn(1);
    const unsigned a = in_one_declaration(t->left), b = in_one_declaration(t->right);
    return 3 * a + b;
}

static struct pair constants(const struct tree *t)
{
    static const unsigned start[] = {5, 7};
    if (!t)
        return (struct pair){start[0], churn(start[1])};
    assert(t->value || !t->value);
    const struct pair l = constants(t->left);
    const struct tree *const other = t->right;
    const struct pair r = constants(other);
    return (struct pair){l.low * 3 + r.high + (unsigned)strlen(__func__), l.high ^ r.low};
}

static unsigned with_a_label(const struct tree *t)
{
    unsigned sum = 0;
    if (!t)
        goto done;
    sum = churn(t->value);
    sum += with_a_label(t->left);
    sum -= with_a_label(t->right);
done:
    return sum;
}

static unsigned odd(const struct tree *t);

static unsigned even(const struct tree *t)
{
    if (t)
        return odd(t->left) + 2 * odd(t->right);
    return churn(2);
}

static unsigned odd(const struct tree *t)
{
    return t ? even(t->left) + 1 : churn(3);
}

static void merge(unsigned *to, const unsigned *a, int m, const unsigned *b, int n)
{
    while (m + n > 0) {
        int first = n == 0 || (m > 0 && *a <= *b);
        *to++ = first ? *a++ : *b++;
        m -= first;
        n -= !first;
    }
}

static void sort(unsigned *values, unsigned *work, int n)
{
    int q = n / 4;
    if (n < 4)
        return;
    sort(values, work, q);
    sort(values + q, work + q, q);
    sort(values + 2 * q, work + 2 * q, q);
    sort(values + 3 * q, work + 3 * q, q);
    merge(work, values, q, values + q, q);
    merge(work + 2 * q, values + 2 * q, q, values + 3 * q, q);
    merge(values, work, 2 * q, work + 2 * q, 2 * q);
}

static void counting(struct tree *t)
{
    t->value = churn(t->value);
    visits++;
    for (struct tree *c = t->child; c; c = c->next)
        counting(c);
}

static unsigned hashing(const struct tree *t)
{
    unsigned hash = churn(t->value);
    const struct tree *c = t->child;
    while (c) {
        hash = hash * 31 + hashing(c);
        c = c->next;
    }
    return hash;
}

static unsigned with_a_copy(const struct pair *from, int level)
{
    unsigned total = churn(from->low);
    for (unsigned i = 0; level > 0 && i < 3; i++) {
        struct pair step = {from->high + i, from->low};
        total += with_a_copy(&step, level - 1);
    }
    return total;
}

static void on_one_board(unsigned *board, int level, unsigned *out)
{
    unsigned part;
    *out = churn(board[level]);
    for (unsigned i = 0; level < 4 && i < 3; i++) {
        board[level + 1] = i + board[level];
        on_one_board(board, level + 1, &part); // left alone: its own copy of
        *out += part;
    }
}

static unsigned with_a_table(const struct tree *t)
{
    static unsigned weights[] = {3, 5};
    if (!t)
        return churn(4);
    unsigned l = with_a_table(t->left); // left alone: second static weights
    unsigned r = with_a_table(t->right);
    return weights[0] * l + weights[1] * r;
}

static size_t named_by_a_macro(const struct tree *t)
{
    if (!t)
        return WHO() + churn(5);
    return named_by_a_macro(t->left) + named_by_a_macro(t->right); // left alone: the function's name
}

static void in_an_inner_block(const unsigned *from, unsigned *to, int n)
{
    *to = churn(*from);
    if (n > 1) {
        unsigned seed = *to;
        in_an_inner_block(&seed, to + 1, n / 2 - 1); // left alone: would end with its block
    }
    if (n > 2)
        in_an_inner_block(from, to + n / 2 + 1, n / 2 - 1);
}

int main(void)
{
    unsigned board[5] = {1}, out, sum = 0;
    for (unsigned i = 0; i <= N; i++)
        data[i] = i * 7919 % 1009;
    for (int i = 0; i < N / 2; i++) {
        node[i].value = (unsigned)i;
        node[i].child = node[i].left = &node[2 * i + 1];
        node[2 * i + 1].next = node[i].right = &node[2 * i + 2];
    }
    printf("%lu\n", in_one_arm(15));
    printf("%u\n", each_under_its_test(node));
    printf("%u\n", in_one_declaration(node));
    printf("%u\n", constants(node).low);
    printf("%u\n", with_a_label(node));
    printf("%u\n", even(node));
    sort(data, spare, N + 1);
    printf("%u %u %u\n", data[1], data[N / 3], data[N - 9]);
    counting(node);
    printf("%u %u\n", visits, node[N - 1].value);
    printf("%u\n", hashing(node));
    printf("%u\n", with_a_copy(&(struct pair){1, 2}, 4)); // left alone: the function's frame
    on_one_board(board, 0, &out);
    printf("%u\n", out);
    printf("%u\n", with_a_table(node));
    printf("%zu\n", named_by_a_macro(node));
    in_an_inner_block(&out, spare, 64);
    for (int i = 0; i <= N; i++)
        sum = sum * 31 + spare[i];
    printf("%u\n", sum);
    return 0;
}
