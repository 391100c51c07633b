/* Reused storage is private wherever it lives, but a clause reaches only a small, whole, named variable. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 20
#define W 6

struct point {
    int x, y;
};

static unsigned out[N], global_work[W], large[200000];

static void fill(unsigned *work, int i)
{
    for (int k = 0; k < W; k++)
        work[k] = i * k + 1;
}

static unsigned through_global(int i)
{
    fill(global_work, i);
    return global_work[2] + global_work[5];
}

static unsigned through_static(int i)
{
    static unsigned kept;
    kept = i * 7;
    return kept + 1;
}

static unsigned length(struct point p) { return p.x * p.x + p.y * p.y; }

int main(void)
{
    unsigned work[W], aliased[W], *alias = aliased, *heap = malloc(W * sizeof *heap), both[N + 1];
    struct point p;
    char text[16];
    for (int i = 0; i < N; i++) { // expect: doall private(work)
        fill(work, i);
        out[i] = work[1] + work[4];
    }
    for (int i = 0; i < N; i++) { // expect: doall private(work) private(text)
        memset(work, 0, sizeof work);
        work[i % W] = i;
        snprintf(text, sizeof text, "%d", i * 13);
        out[i] += work[2] + strlen(text);
    }
    for (int i = 0; i < N; i++) { // expect: doall private(p)
        p.x = i;
        p.y = out[i] % 9;
        out[i] += length(p);
    }
    for (int i = 0; i < N; i++) { // expect: doall private(global_work)
        for (int k = 0; k < W; k++)
            global_work[k] = i + k;
        out[i] += global_work[3];
    }
    for (int i = 0; i < N; i++) // expect: doall private(global_work) edit(behind-pointer)
        out[i] += through_global(i);
    for (int i = 0; i < N; i++) // expect: doall private(kept) edit(used-in-callee)
        out[i] += through_static(i);
    for (int i = 0; i < N; i++) { // expect: doall private(heap) edit(behind-pointer)
        fill(heap, i);
        out[i] += heap[3];
    }
    for (int i = 0; i < N; i++) { // expect: doall private(aliased) edit(behind-pointer)
        alias[0] = i;
        out[i] += aliased[0];
    }
    for (int i = 0; i < N; i++) { // expect: doall private(large) edit(too-large)
        large[7] = i;
        out[i] += large[7];
    }
    for (int i = 0; i < N; i++) { // expect: blocked waw(both)
        both[N] = i * 3;
        both[i] = both[N] + 1;
    }
    struct {
        unsigned scratch, result[N];
    } job;
    for (int i = 0; i < N; i++) { // expect: doall private(scratch) edit(part-of-object)
        job.scratch = i * 5;
        job.result[i] = job.scratch + 1;
    }
    struct {
        char tag;
        long value;
    } padded, copies[N];
    for (int i = 0; i < N; i++) { // expect: doall private(padded)
        padded.tag = 'x';
        padded.value = i;
        copies[i] = padded;
    }
    out[0] += copies[3].value;
    volatile unsigned port;
    for (int i = 0; i < N; i++) // expect: blocked waw(port)
        port = i;
    unsigned h = 0 * port;
    for (int i = 0; i < N; i++)
        h = h * 31 + out[i] + both[i] + job.result[i];
    printf("%u\n", h);
    free(heap);
    return 0;
}
