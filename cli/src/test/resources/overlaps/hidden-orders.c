/* Calls that share no memory are still ordered by scalars, control, I/O, library state and unknown code. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned first, second, third, spare[8];

static unsigned churn(unsigned x)
{
    for (int r = 0; r < 300; r++)
        x = (x ^ x >> 13) * 1274126177u + r;
    return x;
}

static void fill(unsigned *to, unsigned seed)
{
    *to = churn(seed);
}

static void shout(unsigned x)
{
    printf("%u\n", churn(x));
}

static unsigned draw(void)
{
    return churn(rand());
}

static unsigned checked(unsigned x)
{
    if (x == 12345)
        exit(1);
    return churn(x);
}

static jmp_buf escape;

static unsigned escaping(unsigned x)
{
    if (x == 12345)
        longjmp(escape, 1);
    return churn(x);
}

static unsigned opaque(unsigned x)
{
    __asm__ volatile("");
    return churn(x);
}

static unsigned through_spare(unsigned x)
{
    spare[0] = churn(x);
    return spare[0] + 1;
}

static unsigned by_scalar(void)
{
    unsigned x = churn(1); // expect: ordered(scalar)
    unsigned half = x / 2;
    unsigned y = churn(half); // expect: ordered(scalar)
    return y;
}

static void by_statement_between(void)
{
    fill(&first, 1); // expect: ordered(between)
    second = first + 1;
    fill(&third, second); // expect: ordered(between)
}

static void by_control(void)
{
    unsigned x = churn(2); // expect: ordered(control)
    if (x != 7)
        fill(&third, 3); // expect: ordered(control)
}

static void by_return(int n)
{
    fill(&first, 1); // expect: ordered(return)
    if (n > 100)
        return;
    fill(&second, 2); // expect: ordered(return)
}

static void by_output(void)
{
    shout(1); // expect: ordered(output) near-miss(printf)
    shout(2); // expect: ordered(output)
}

static unsigned by_library_state(void)
{
    unsigned x = draw(); // expect: ordered(state) near-miss(rand)
    unsigned y = draw(); // expect: ordered(state)
    return x - y;
}

/* An exit that no run takes orders nothing, as in a loop; a longjmp does. */
static unsigned by_exit(void)
{
    unsigned x = checked(1); // expect: spmd(exit)
    unsigned y = checked(2); // expect: spmd(exit)
    return x - y;
}

static unsigned by_jump(void)
{
    unsigned x = escaping(1); // expect: ordered(jump)
    unsigned y = churn(2); // expect: ordered(jump)
    return x - y;
}

static unsigned by_unknown_code(void)
{
    unsigned x = churn(1); // expect: ordered(unknown)
    unsigned y = opaque(2); // expect: ordered(unknown)
    return x - y;
}

static unsigned by_work_storage(void)
{
    unsigned x = through_spare(1); // expect: ordered(spare) near-miss(spare)
    unsigned y = through_spare(2); // expect: ordered(spare)
    return x - y;
}

static unsigned by_result(unsigned h)
{
    h = h * 31 + churn(1); // expect: ordered(hash)
    h = h * 31 + churn(2); // expect: ordered(hash)
    return h;
}

static unsigned by_input(unsigned x)
{
    unsigned y = churn(x); // expect: ordered(input)
    x = churn(2); // expect: ordered(input)
    return x - y;
}

static int by_short_circuit(void)
{
    return churn(1) && churn(2); // expect: no-task
}

static void never_together(int n)
{
    if (n % 2)
        fill(&first, 1); // expect: ordered(apart)
    if (n % 2 == 0)
        fill(&first, 2); // expect: ordered(apart)
}

static unsigned by_arguments(void)
{
    unsigned x = churn(rand()); // expect: ordered(drawn) near-miss(rand)
    unsigned y = churn(rand()); // expect: ordered(drawn)
    return x - y;
}

static void by_counter_in_argument(unsigned next)
{
    fill(&first, next++); // expect: ordered(next) near-miss(next)
    fill(&second, next); // expect: ordered(next)
}

static void by_rest_of_line(void)
{
    unsigned x = churn(1); // expect: spmd(before) ordered(rest)
    unsigned y = churn(2); // expect: spmd(before)
    third = x + churn(y); // expect: ordered(rest)
}

static unsigned in_arguments(void)
{
    return churn(churn(1)); // expect: no-task
}

int main(void)
{
    by_statement_between();
    by_control();
    by_return(1);
    by_output();
    by_counter_in_argument(1);
    by_rest_of_line();
    for (int n = 0; n < 6; n++)
        never_together(n);
    printf("%u\n", by_scalar());
    printf("%u\n", by_arguments());
    printf("%u\n", by_library_state());
    printf("%u\n", by_exit());
    printf("%u\n", by_jump());
    printf("%u\n", by_unknown_code());
    printf("%u\n", by_work_storage());
    printf("%u\n", by_result(1));
    printf("%u\n", by_input(1));
    printf("%d\n", by_short_circuit());
    printf("%u\n", in_arguments());
    return 0;
}
