/* Tasks of one block and of one loop, without recursion. A comment says why a group is left alone. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define N 150
#define BOTH(x) do { fill(&first, x); fill(&second, x + 1); } while (0)

struct item {
    unsigned value;
    struct item *next;
};

struct point {
    unsigned x, y;
};

static struct item items[N];
static unsigned first, second, calls, work[4];

static unsigned churn(unsigned x)
{
    for (int r = 0; r < 900; r++)
        x = (x ^ x >> 13) * 1274126177u + (unsigned)r;
    return x;
}

static void fill(unsigned *to, unsigned seed)
{
    *to = churn(seed);
}

static unsigned refill(unsigned *to)
{
    return *to = churn(*to);
}

static unsigned length(struct point p)
{
    return churn(p.x + 3 * p.y);
}

static unsigned reused_scalars(void)
{
    int i, j;
    unsigned a = 1, b = 2, start, seen;
    for (i = 0, start = 7; i < 30; i++)
        for (j = 0; j < 30; j++)
            a = a * a + start + (unsigned)j;
    seen = start;
    for (i = 0; i < 40; i++)
        for (j = 0; j < 20; j++)
            b = b * b + (unsigned)j;
    return a + b + seen + (unsigned)i;
}

static unsigned changed_in_between(unsigned seed)
{
    struct point p = {seed, 2};
    unsigned a = length(p);
    p.y = 9;
    unsigned step = seed + 4;
    unsigned b = length(p) + step;
    return a * 3 + b + step;
}

static unsigned after_a_case(int choice)
{
    switch (choice) {
    case 0:
        fill(&first, 1);
        fill(&second, 2);
        break;
    default:
        first = churn(3) ^ churn(4);
    }
    if (churn(5) > churn(6))
        return first;
    return second;
}

static void with_a_short_lived_index(int wanted)
{
    fill(&first, 5);
    if (wanted) {
        unsigned k;
        for (k = 0; k < 900; k++)
            second = second * second + k;
    }
}

static unsigned after_an_earlier_declarator(void)
{
    unsigned old = work[1], a = churn(1), b = refill(&work[1]); // left alone: cannot be taken out
    return old + a + b;
}

static unsigned parse(const char *text)
{
    return churn((unsigned)strtol(text, NULL, 10));
}

static unsigned parse_both(void)
{
    return parse("1") + parse("99999999999999999999"); // left alone: errno
}

static int overflows(void)
{
    errno = 0;
    first = parse_both();
    return errno == ERANGE;
}

static void on_one_line(void) { fill(&first, 8); fill(&second, 9); }

static void in_a_macro(void)
{
    BOTH(3); // left alone: cannot be taken out
}

static void each_item(void)
{
    for (struct item *p = items; p; p = p->next)
        if (p->value % 5)
            p->value = churn(p->value);
}

static void printing(void)
{
    struct item *p = items;
    while (p) {
        unsigned result = churn(p->value);
        if (result % 16 == 0)
            printf("%u of %u\n", result, p->value);
        p = p->next;
    }
}

static void printing_after_a_call(void)
{
    for (struct item *p = items; p; p = p->next) {
        fill(&p->value, p->value);
        putchar('a' + (int)(p->value % 26));
    }
    putchar('\n');
}

static double rounding_and_last(void)
{
    double sum = 0;
    unsigned last = 0;
    for (struct item *p = items; p; p = p->next) {
        last = churn(p->value);
        sum += 1.0 / (last | 1);
    }
    return sum + last;
}

static unsigned counted(unsigned x)
{
    calls += x % 3;
    return churn(x);
}

static unsigned totals(void)
{
    unsigned total = 0;
    for (struct item *p = items; p; p = p->next)
        total ^= counted(p->value);
    return total;
}

static unsigned of_text(const char *text)
{
    return churn((unsigned)atoi(text));
}

static void through_a_buffer(void)
{
    char text[16];
    for (struct item *p = items; p; p = p->next) {
        snprintf(text, sizeof text, "%u", p->value % 1000);
        p->value = of_text(text);
    }
}

static void through_a_pointer_to_it(void)
{
    for (struct item *p = items; p; p = p->next) {
        char text[16], *start = text;
        snprintf(text, sizeof text, "%u", p->value % 1000);
        p->value = of_text(start); // a pipeline, since a copy of text would leave start behind
    }
}

static unsigned through_work(unsigned x)
{
    work[0] = churn(x);
    return work[0] + 1;
}

static void with_global_storage(void)
{
    for (struct item *p = items; p; p = p->next)
        p->value = through_work(p->value); // a pipeline, since a task cannot have its own work
}

static unsigned next_input(void)
{
    static unsigned state;
    return ++state;
}

static void with_an_ordered_argument(void)
{
    for (struct item *p = items; p; p = p->next)
        p->value += churn(next_input()); // a pipeline, since the argument keeps its order
}

static void leaving(unsigned stop)
{
    for (struct item *p = items; p; p = p->next) {
        if (p == &items[stop])
            return;
        p->value = churn(p->value); // a pipeline, since the return would leave the tasks
    }
}

static void show(unsigned value)
{
    printf("%u %u %u %u %u\n", value, first, second, items[7].value, items[N - 1].value);
}

int main(void)
{
    for (unsigned i = 0; i < N; i++)
        items[i] = (struct item){i, i + 1 < N ? &items[i + 1] : NULL};
    show(reused_scalars());
    show(changed_in_between(1));
    show(after_a_case(0));
    show(after_a_case(1));
    with_a_short_lived_index(1);
    show(after_an_earlier_declarator());
    show((unsigned)overflows());
    on_one_line();
    show(0);
    in_a_macro();
    show(0);
    each_item();
    printing();
    printing_after_a_call();
    printf("%a\n", rounding_and_last());
    show(totals());
    show(calls);
    through_a_buffer();
    through_a_pointer_to_it();
    with_global_storage();
    with_an_ordered_argument();
    leaving(N - 3);
    show(0);
    return 0;
}
