/* A loop with a comment "focus: VERDICT" is focused on. The others say "outside". */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int ticket(void);
void scale(double *to, const double *from, int n);
void fill(int *cells, int n, int value);
int interpret(int start);

static double rows[8][8], last[8];
static jmp_buf escape;

static int sum_of(int count, ...)
{
    va_list list;
    int sum = 0, cells[4] = {0};
    va_start(list, count);
    for (int i = 0; i < 4; i++) /* focus: doall */
        cells[i] = i * count;
    while (count--) /* outside: undecided */
        sum += va_arg(list, int);
    va_end(list);
    return sum + cells[3];
}

/* Called twice: `out` then lies where `work` did before. */
static int squares(int *out, int n)
{
    int work[64], result[8];
    for (int i = 0; i < 8; i++) { /* focus: undecided */
        fill(work, 64, i);
        fill(out, n, work[i]);
        result[i] = work[63];
    }
    return result[7];
}

static int with_buffer(void)
{
    int buffer[4096];
    int last_result = squares(buffer, 4096);
    return last_result + buffer[9];
}

static int depth(int n)
{
    int total = 0;
    for (int i = 0; i < n; i++) /* focus: reduction */
        total += 1 + depth(n - 1);
    return total;
}

static void give_up(int i)
{
    if (i == 5)
        longjmp(escape, 1);
}

int main(int count, char **words)
{
    int *bins = calloc(4, sizeof *bins), tickets[8], *blocks[600];
    static int rounds;
    for (int i = 0; i < 600; i++) /* outside: undecided */
        blocks[i] = calloc(4, sizeof(int));
    for (int round = 0; round < 3; round++) { /* outside: undecided */
        double local[8];
        rounds += ticket();
        scale(last, last, 8);
        for (int i = 0; i < 8; i++) { /* focus: doall */
            fill((int *)local, 16, 0);
            scale(rows[i], local, 8);
        }
        for (int i = 0; i < 8; i++) /* focus: sequential */
            tickets[i] = ticket();
        for (int i = 0; i < 40; i++) /* focus: reduction */
            bins[i * i % 4] += rounds;
    }
    /* The second iteration frees what the first reads. */
    for (int i = 0; i < 2; i++) { /* focus: sequential */
        if (i)
            free(blocks[599]);
        else
            tickets[0] = blocks[599][2];
    }
    for (int i = 0; i < 2; i++) /* focus: sequential */
        blocks[i] = __builtin_alloca(sizeof(int)), *blocks[i] = i;
    rounds += *blocks[1];
    int step = count > 1;
    for (int i = 0; i < 7; i++) /* focus: doall */
        last[i + step] = last[i] + 1;
    if (count > 5)
        for (int i = 0; i < 8; i++) /* focus: not-run */
            last[i] = words[i][0];
    if (!setjmp(escape))
        for (int i = 0; i < 8; i++) /* focus: sequential */
            give_up(i);
    squares(tickets, 0);
    printf("%s %d %d %d %d\n", __func__, rounds, tickets[7], bins[1], ticket());
    printf("%d %d %d %d\n", sum_of(2, 3, 4), with_buffer(), depth(4), interpret(0));
    fflush(stdout);
    if (!fork()) {
        for (int i = 0; i < 8; i++) /* focus: doall */
            last[i] = i;
        _exit(0);
    }
    wait(0);
}
