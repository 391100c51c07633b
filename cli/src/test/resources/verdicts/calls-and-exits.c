/* A call blocks a loop by what it did in the runs, at any depth; an unknown one leaves it undecided. */
#include <assert.h>
#include <errno.h>
#include <search.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#define N 12

static long out[N];
static const char *numbers[N] = {"1", "2", "99999999999999999999999", "4", "5", "6", "7", "8", "9", "1", "2", "3"};
static jmp_buf escape;

static void give_up_at(int i, int last)
{
    if (i == last)
        longjmp(escape, 1);
}

static void run_until_jump(void)
{
    for (int i = 0; i < N; i++) { // expect: blocked because(no-return)
        out[i] += 3;
        give_up_at(i, 7);
    }
}

static void log_rarely(int i)
{
    if (i == 5)
        puts("five");
}

static int overflows(void)
{
    errno = 0;
    for (int i = 0; i < N; i++) // expect: blocked because(errno)
        out[i] += strtol(numbers[i], NULL, 10) % 7;
    return errno == ERANGE;
}

static void flag_overflows(void)
{
    for (int i = 0; i < N; i++) { // expect: doall
        errno = 0;
        long value = strtol(numbers[i], NULL, 10);
        out[i] += errno ? -1 : value;
    }
}

static void flag_from_first_overflow(void)
{
    errno = 0;
    for (int i = 0; i < N; i++) { // expect: blocked because(errno)
        long value = strtol(numbers[i], NULL, 10);
        out[i] += errno ? -1 : value;
    }
}

static long subtree(int depth, int seed)
{
    long sum = seed;
    if (depth > 0)
        for (int i = 0; i < 3; i++) // expect: reduction reduce(+:sum)
            sum += subtree(depth - 1, seed + i);
    return sum;
}

static long leaves;

static void count_leaves(int depth)
{
    for (int i = 0; i < 3; i++) { // expect: reduction reduce(+:leaves) edit(used-in-callee)
        if (depth > 0)
            count_leaves(depth - 1);
        else
            leaves += i;
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    for (int i = 0; i < N; i++) { // expect: doall caveat(call-not-run)
        assert(argc < 9);
        if (argc > 5)
            printf("%d\n", i);
        out[i] = i;
    }
    for (int i = 0; i < N; i++) // expect: blocked because(io)
        log_rarely(i);
    for (int i = 0; i < N; i++) // expect: blocked because(hidden-state)
        out[i] += (long)(drand48() * 9);
    for (int i = 0; i < argc; i++) // expect: undecided because(one-iteration)
        out[i + 1] = out[i];
    if (!setjmp(escape))
        run_until_jump();
    flag_overflows();
    flag_from_first_overflow();
    count_leaves(3);
    printf("%d %ld %ld\n", overflows(), subtree(3, 1), leaves);
    for (int i = 0; i < N; i++) // expect: undecided because(unknown-call)
        hdestroy();
    for (int i = 1; i < N; i++) { // expect: blocked raw(out)
        hdestroy();
        out[i] += out[i - 1];
    }
    printf("%ld\n", out[N - 1]);
    return 0;
}
