/* Heat flow in a square plate with two heaters, by Jacobi iteration.

   advise should find that the sweep in relax is a reduction (max, on change), that the loops of
   mean_temperature are a reduction (+), and that the time loop in main is sequential: each step
   reads the grid that the one before it wrote.

   Usage: heat [CELLS_PER_SIDE] */

#include <stdio.h>
#include <stdlib.h>

#define MAX_STEPS 600
#define TOLERANCE 1e-4
#define AMBIENT 20.0

struct plate {
    int n;
    double *now, *next;
    double *source;
};

static double *new_grid(int n, double value)
{
    double *grid = malloc((size_t)n * n * sizeof *grid);
    if (!grid) {
        perror("heat");
        exit(1);
    }
    for (int i = 0; i < n * n; i++)
        grid[i] = value;
    return grid;
}

static void add_heater(struct plate *p, int row, int column, int radius, double power)
{
    for (int i = row - radius; i <= row + radius; i++)
        for (int j = column - radius; j <= column + radius; j++)
            if ((i - row) * (i - row) + (j - column) * (j - column) <= radius * radius)
                p->source[i * p->n + j] += power;
}

/* One step; returns the largest change of any cell. The edges stay at the ambient temperature. */
static double relax(struct plate *p)
{
    int n = p->n;
    const double *u = p->now;
    double change = 0;
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            int k = i * n + j;
            double value = 0.25 * (u[k - n] + u[k + n] + u[k - 1] + u[k + 1]) + p->source[k];
            double delta = value > u[k] ? value - u[k] : u[k] - value;
            if (delta > change)
                change = delta;
            p->next[k] = value;
        }
    }
    return change;
}

static double mean_temperature(const struct plate *p)
{
    double sum = 0;
    for (int i = 0; i < p->n; i++)
        for (int j = 0; j < p->n; j++)
            sum += p->now[i * p->n + j];
    return sum / p->n / p->n;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 400;
    if (n < 16 || n > 20000) {
        fprintf(stderr, "usage: heat [CELLS_PER_SIDE, 16 to 20000]\n");
        return 2;
    }
    struct plate plate = {n, new_grid(n, AMBIENT), new_grid(n, AMBIENT), new_grid(n, 0)};
    add_heater(&plate, n / 3, n / 3, n / 10, 0.08);
    add_heater(&plate, 2 * n / 3, n / 2, n / 16, 0.15);

    int step = 0;
    double change;
    do {
        change = relax(&plate);
        double *old = plate.now;
        plate.now = plate.next;
        plate.next = old;
        if (++step % 200 == 0)
            printf("step %d: mean %.4f, change %.6f\n", step, mean_temperature(&plate), change);
    } while (change > TOLERANCE && step < MAX_STEPS);
    printf("first heater at %.4f after %d steps\n", plate.now[n / 3 * n + n / 3], step);

    free(plate.now);
    free(plate.next);
    free(plate.source);
    return 0;
}
