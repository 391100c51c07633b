/* A loop is a pipeline if heavy work lies outside its dependence cycles, however it is written. */
#include <stdio.h>
#include <stdlib.h>

#define N 40

struct node {
    unsigned value;
    struct node *next;
};

static struct node pool[N];
static unsigned a[N], b[N], state, other;
static int position;
static _Thread_local unsigned salt = 3;

static unsigned churn(unsigned x)
{
    for (int r = 0; r < 300; r++)
        x = (x ^ x >> 13) * 1274126177u + r;
    return x;
}

static void emit(unsigned x)
{
    printf("%u\n", x);
}

static unsigned noisy(unsigned x)
{
    emit(x);
    return churn(x);
}

static unsigned telling(unsigned x)
{
    fflush(NULL);
    return noisy(x);
}

static unsigned salted(unsigned x)
{
    return churn(x + salt);
}

static void overlapping(void)
{
    for (struct node *p = pool; p; p = p->next) // expect: pipeline stages(SP)
        p->value = churn(p->value); // expect: spmd(walk)

    unsigned h = 0;
    for (int i = 0; i < N; i++) // expect: pipeline stages(SPS)
        h = h * 31 + churn(i);

    for (int i = 0; i < N; i++) // expect: pipeline stages(SPS)
        emit(churn(rand()));

    for (int i = 0; i < N; i++) { // expect: pipeline stages(SS)
        state = churn(state + i);
        other = churn(other + state);
    }

    for (int i = 0; i < N; i++) { // expect: pipeline stages(SPSPS)
        h = h * 31 + churn(i);
        unsigned mixed = churn(h);
        emit(mixed);
    }

    for (position = 0; position < N; position++) // expect: pipeline stages(SPS)
        emit(churn(position));

    unsigned next = rand();
    while (next % 64) { // expect: pipeline stages(SPS)
        emit(churn(next));
        next = rand();
    }

    for (int i = 0; i < N; i++) { // expect: pipeline stages(SPS)
        if (pool[i].value == 1)
            break;
        unsigned x = i;
        for (int r = 0; r < 300; r++)
            x = x * x + r;
        emit(x);
    }
}

static void one_cycle(void)
{
    unsigned x = 1, last = 0;
    for (int i = 0; i < N; i++) { // expect: sequential
        unsigned y = churn(x); // expect: no-task
        x = churn(y + i); // expect: no-task
    }

    for (int i = 0; i < N; i++) { // expect: sequential because(early-exit)
        a[i] = churn(i); // expect: no-task
        if (a[i] == 1)
            break;
    }

    for (int i = 0; i < N; i++) // expect: pipeline because(io) stages(SPS)
        b[i] = noisy(i); // expect: no-task

    for (int i = 0; i < N; i++) // expect: sequential because(io)
        b[i] = telling(i); // expect: no-task

    for (int i = 0; i < N; i++) // expect: sequential because(io)
        emit(i);

    for (int i = 0; i < N; i++) { // expect: sequential because(hidden-state)
        unsigned y = churn(rand()); // expect: no-task
        srand(y);
    }

    for (int i = 1; i < N; i++) { // expect: sequential
        unsigned y = churn(last); // expect: no-task
        if (i % 3)
            last = y;
    }

    for (int i = 0; i < N; i++) // expect: sequential
        emit(salted(i)); // expect: no-task

    for (int i = 0; i < N; i++) { // expect: sequential because(unknown-call)
        emit(churn(i)); // expect: no-task
        __asm__ volatile("");
    }
    emit(x + last);
}

static void both_ways(void)
{
    FILE *file = tmpfile();
    fputc(1, file);
    for (int i = 0; i < N; i++) { // expect: sequential
        fseek(file, -1, SEEK_END);
        unsigned y = churn(fgetc(file)); // expect: no-task
        fseek(file, 0, SEEK_END);
        fputc(y, file);
    }
    fclose(file);
}

int main(void)
{
    for (int i = 0; i < N - 1; i++)
        pool[i] = (struct node){i + 2, &pool[i + 1]};
    overlapping();
    one_cycle();
    both_ways();
    return 0;
}
