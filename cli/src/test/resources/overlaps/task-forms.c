/* Independent calls and sections, in the ways that people write them. */
#include <stdio.h>
#include <stdlib.h>

#define N 255

struct tree {
    unsigned value;
    struct tree *left, *right, *child, *next;
};

static struct tree node[N];
static unsigned up[N], down[N], low, high, best;

static unsigned churn(unsigned x)
{
    for (int r = 0; r < 300; r++)
        x = (x ^ x >> 13) * 1274126177u + r;
    return x;
}

static long in_one_sum(int n)
{
    if (n < 2)
        return n;
    return in_one_sum(n - 1) + in_one_sum(n - 2); // expect: spmd(sum)
}

static long in_one_arm(int n)
{
    return n < 2 ? n : in_one_arm(n - 1) + in_one_arm(n - 2); // expect: spmd(arm)
}

static unsigned adding(const struct tree *t)
{
    if (!t)
        return 0;
    unsigned total = churn(t->value);
    total += adding(t->left); // expect: spmd(adding) guard(total)
    total += adding(t->right); // expect: spmd(adding)
    return total;
}

static double rounding(const struct tree *t)
{
    if (!t)
        return 0;
    double total = churn(t->value) / 7.0;
    total += rounding(t->left); // expect: ordered(rounding) near-miss(total)
    total += rounding(t->right); // expect: ordered(rounding)
    return total;
}

static unsigned totals_that_are_used(unsigned s)
{
    s += churn(1); // expect: ordered(operators)
    s ^= churn(2); // expect: ordered(operators) ordered(peek)
    low = s;
    s ^= churn(3); // expect: ordered(peek) ordered(argument)
    s ^= churn(s); // expect: ordered(argument) ordered(reset)
    s = low;
    s ^= churn(4); // expect: ordered(reset)
    return s;
}

static void guarded(struct tree *t)
{
    t->value = churn(t->value);
    if (t->left)
        guarded(t->left); // expect: spmd(guarded)
    if (t->right)
        guarded(t->right); // expect: spmd(guarded)
}

static void one_way(struct tree *t, unsigned path)
{
    t->value = churn(t->value);
    if (t->left && path % 2)
        one_way(t->left, path / 2); // expect: ordered(way)
    if (t->right && path % 2 == 0)
        one_way(t->right, path / 2); // expect: ordered(way)
}

static void children(struct tree *t)
{
    t->value = churn(t->value);
    for (struct tree *c = t->child; c; c = c->next) // expect: blocked
        children(c); // expect: spmd(children)
}

static void bounded(struct tree *t)
{
    if (t->value > best)
        best += t->value / 8;
    for (struct tree *c = t->child; c; c = c->next) // expect: sequential
        bounded(c); // expect: no-task near-miss(best)
}

static void two_nests(void)
{
    int i;
    unsigned t = 1;
    for (i = 0; i < N; i++) // expect: mpmd(nests)
        up[i] = t = t * t + i;
    up[0] = up[N - 1];
    t = 2;
    for (i = N - 1; i >= 0; i--) // expect: mpmd(nests)
        down[i] = t = t * t + 3 * i;
}

static void fill(unsigned *to, unsigned seed)
{
    *to = churn(seed);
}

static unsigned mix(unsigned x)
{
    return churn(x + 1);
}

static void in_each_step(void)
{
    for (int step = 0; step < 5; step++) {
        fill(&low, high + step); // expect: ordered(step)
        fill(&up[0], low); // expect: spmd(step) ordered(step)
        fill(&down[0], low); // expect: spmd(step)
        high = up[0] ^ down[0];
    }
}

static int compare(const void *a, const void *b)
{
    return (*(const unsigned *)a > *(const unsigned *)b) - (*(const unsigned *)a < *(const unsigned *)b);
}

static void sort(unsigned *values)
{
    qsort(values, N, sizeof *values, compare);
}

static void show(unsigned value)
{
    printf("%u\n", value);
}

static void (*const actions[])(unsigned) = {show, show};

static void act(unsigned value)
{
    actions[value % 2](churn(value));
}

static void through_pointers(void)
{
    act(1); // expect: ordered(act) near-miss(printf)
    act(2); // expect: ordered(act)
}

static void ignore(unsigned value)
{
    (void)value;
}

static void choose(unsigned value)
{
    (value ? show : ignore)(churn(value));
}

static void through_a_choice(void)
{
    choose(1); // expect: ordered(choice)
    choose(2); // expect: ordered(choice)
}

static void with_callbacks(void)
{
    sort(up); // expect: spmd(sorts)
    sort(down); // expect: spmd(sorts)
}

static void last_under_a_test(int n)
{
    fill(&low, 1); // expect: mpmd(test)
    if (n > 0)
        high = mix(2); // expect: mpmd(test)
}

int main(void)
{
    for (int i = 0; i < N; i++)
        node[i].value = i;
    for (int i = 0; i < N / 2; i++) {
        node[i].child = node[i].left = &node[2 * i + 1];
        node[2 * i + 1].next = node[i].right = &node[2 * i + 2];
    }
    children(node);
    guarded(node);
    one_way(node, 0x55);
    bounded(node);
    two_nests();
    in_each_step();
    last_under_a_test(1);
    through_pointers();
    through_a_choice();
    with_callbacks();
    printf("%a %u\n", rounding(node), totals_that_are_used(0));
    printf("%ld\n", in_one_sum(15));
    printf("%ld\n", in_one_arm(15));
    printf("%u %u %u %u\n", adding(node), best, up[0] + down[1], low + high);
    return 0;
}
