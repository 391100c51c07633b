/* Output in callees keeps its order, also that which the training run did not make. */
#include <stdio.h>
#include <stdlib.h>

static int verbose;

static unsigned churn(unsigned x)
{
    for (int round = 0; round < 20000; round++)
        x = (x ^ x >> 11) * 2246822519u + (unsigned)round;
    return x;
}

static void complain(int job)
{
    fprintf(stderr, "job %d is odd\n", job);
    printf("(odd)\n");
}

static void solve(int job)
{
    printf("job %d:", job);
    unsigned result = churn((unsigned)job);
    if (verbose && job % 3 == 0)
        complain(job);
    putchar(' ');
    fputs(result % 2 ? "up" : "down", stdout);
    puts(printf(" %u", result) > 10 ? " long" : "");
}

int main(int argc, char **argv)
{
    int jobs = argc > 1 ? atoi(argv[1]) : 12;
    verbose = jobs > 20;
    for (int job = 0; job < jobs; job++) // pipeline
        solve(job);
    return 0;
}
