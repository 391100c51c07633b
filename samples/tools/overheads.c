/* Measures what OpenMP takes to start a parallel region, to run a task and to hand an iteration to
   another thread. Predicted speedups rest on these; see docs/speedups.md.

       cc -O2 -fopenmp overheads.c && OMP_NUM_THREADS=2 ./a.out */
#include <omp.h>
#include <stdio.h>

enum { TRIALS = 200, REPEATS = 200 };

static volatile int sink;

static void regions(void)
{
    for (int i = 0; i < REPEATS; i++) {
#pragma omp parallel
        (void)sink;
    }
}

static void tasks(void)
{
#pragma omp parallel
#pragma omp single
    for (int i = 1; i <= REPEATS; i++) {
#pragma omp task
        (void)sink;
        /* With many tasks waiting, libgomp runs new ones at once, which costs far less. */
        if (i % 20 == 0) {
#pragma omp taskwait
        }
    }
}

static void handovers(void)
{
#pragma omp parallel for ordered(1) schedule(static, 1)
    for (int i = 0; i < REPEATS; i++) {
#pragma omp ordered depend(sink : i - 1)
        sink++;
#pragma omp ordered depend(source)
    }
}

/* The best trial is the one that other processes disturbed least. */
static void measure(const char *name, void (*trial)(void))
{
    double best = 1e9;
    for (int i = 0; i < TRIALS; i++) {
        double start = omp_get_wtime();
        trial();
        double seconds = omp_get_wtime() - start;
        best = seconds < best ? seconds : best;
    }
    printf("%-9s %6.0f ns\n", name, best / REPEATS * 1e9);
}

int main(void)
{
    measure("region", regions);
    measure("task", tasks);
    measure("hand-over", handovers);
    return 0;
}
