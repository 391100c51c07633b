/* Data that no clause reaches gets a copy for each thread, wherever it lives and however the loop comes to it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 24
#define W 6
#define BIG 300000
#define CELL(k) table[k]
#define ROW(k) row[k]
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLEAR(a) memset(a, 0, sizeof(a))

typedef unsigned word;
struct job {
    int size;
    word *work, total, fixed[W];
};
struct cluster {
    word centre, sum;
    int count;
};

static word out[N], table[W], kept[W], grid[W][W], large[BIG], *shared_work;
static int peak;

static void through_large(int i) {
    for (int k = 0; k < W; k++) large[k * 999] = i + k;
    out[i] += large[999] + large[BIG - 1];
}

static word through_local(int i) {
    static word huge[BIG];
    for (int k = 0; k < W; k++) huge[k] = i * k;
    return huge[3];
}

static word through_pointer(int i) {
    for (int k = 0; k < W; k++) shared_work[k] = i * k + 1;
    return shared_work[i % W];
}

static word *inner;
static unsigned short *halves;

static word through_others(int i) {
    inner[-1] = i;
    shared_work[1] = inner[-1] * 65537u;
    return ((unsigned char *)halves)[4];
}

static void keep(int i) {
    for (int k = 1; k < W; k++) kept[k] = kept[0] + i * k;
    out[i] += kept[2];
}

static void count(int i) { grid[i % W][i % 2] += i; }

static void run(struct job *job, int i) {
    for (int k = 0; k < job->size; k++) job->work[k] = i + k;
    job->total += job->work[2];
}

static void sweep(int n, int m, word *work, word *sums) {
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < m; k++) work[k] = i * k;
        for (int k = 0; k < m; k++) sums[k] += work[k];
    }
}

static void tally(word *bins) {
    for (int i = 0; i < N; i++) bins[out[i] % 3] += i;
}

static void extremes(int n, int *low, int *count) {
    for (int i = 0; i < n; i++) {
        if ((int)out[i] < *low) *low = (int)out[i];
        if (count) *count += 1;
    }
}

int main(int argc, char **argv) {
    (void)argv;
    int n = N + 1 - argc, m = W + 1 - argc;
    large[BIG - 1] = 5;
    for (int i = 0; i < n; i++) through_large(i);
    for (int i = 0; i < n; i++) out[i] += through_local(i);
    shared_work = calloc(W, sizeof *shared_work);
    for (int i = 0; i < n; i++) out[i] += through_pointer(i);
    out[0] += shared_work[3];
    kept[0] = 7;
    for (int i = 0; i < n; i++) keep(i);
    for (int i = 0; i < n; i++) count(i);

    for (int i = 0; i < n; i++) {
        for (int k = 0; k < W; k++) CELL(k) = i + k;
        out[i] += CELL(2);
    }
    for (int i = 0; i < n; i++) {
        CLEAR(table);
        table[i % W] = i;
        out[i] += MAX(table[1], table[2]);
    }
    word *row = malloc(m * sizeof *row), varying[m];
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < m; k++) ROW(k) = varying[k] = i ^ k;
        out[i] += ROW(1) + varying[2];
    }
    out[1] += row[4] + varying[3];

    struct job job = {W, NULL, 0, {0}}, *p = &job;
    job.work = malloc(W * sizeof *job.work);
    for (int i = 0; i < n; i++) run(&job, i);
    for (int i = 0; i < n; i++) run(p, i);
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < W; k++) p->fixed[k] = i + k;
        out[i] += p->fixed[i % W];
    }
    struct cluster clusters[3] = {{1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
    for (int i = 0; i < n; i++) {
        clusters[i % 3].sum += i * clusters[i % 3].centre;
        clusters[i % 3].count++;
    }
    for (int i = 0; i < n; i++) peak = MAX(peak, (int)out[i]);

    inner = malloc((W + 1) * sizeof *inner);
    inner++;
    halves = (unsigned short *)shared_work;
    for (int i = 0; i < n; i++) out[i] += through_others(i);

    word both[2 * W] = {0};
    sweep(n, m, both, both + W);
    sweep(0, m, NULL, NULL);
    tally(both + 1 + W);
    int low = 1 << 30, seen = 0;
    extremes(n, &low, &seen);
    extremes(n, &low, NULL);
    extremes(0, NULL, NULL);

    word h = job.total + kept[4] + peak + low + seen;
    for (int i = 0; i < N; i++)
        h = h * 31 + out[i] + grid[i % W][i % 2] + clusters[i % 3].sum + clusters[i % 3].count + both[W + i % W];
    printf("%u\n", h);
    free(row);
    free(job.work);
    free(shared_work);
    return 0;
}
