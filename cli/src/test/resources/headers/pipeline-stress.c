/* Random pipelines, one for each seed: stages, skips, delays, output and the end are all drawn.
 * What it prints does not depend on the number of threads. */
#include "advise_pipeline.h"
#include <stdlib.h>
#include <stdlib.h>

static unsigned mix(unsigned x, unsigned y) {
    x = (x ^ (y + 0x9e3779b9u)) * 2654435761u;
    return x ^ x >> 15;
}

static unsigned work(unsigned x) {
    unsigned rounds = x % 16 ? x % 50 : x % 20000;
    if (x % 97 == 0)
        advise_sched_yield();
    while (rounds--)
        x = mix(x, rounds);
    return x;
}

static void run(unsigned seed) {
    struct advise_pipeline pipeline;
    char kinds[8] = {0};
    unsigned shared[8] = {0}, state = seed, middle = 1, last = 0, count = mix(seed, 1) % 60;
    int stages = 2 + (int)(mix(seed, 2) % 5), home = stages, i;
    for (i = 0; i < stages; i++)
        kinds[i] = i == 0 || i == stages - 1 || mix(seed, 3 + (unsigned)i) % 2 ? 'O' : 'A';
    for (i = stages - 1; i > 0; i--)
        home = kinds[i] == 'O' ? i + 1 : home;
    advise_open(&pipeline, kinds);
    ADVISE_HAND_ON(&pipeline, 1, state);
    ADVISE_HAND_ON(&pipeline, home, middle);
    ADVISE_HAND_ON(&pipeline, 0, last);
#pragma omp parallel private(state, middle, last)
    {
        struct advise_worker worker;
        advise_join(&worker, &pipeline);
        advise_own(&worker, &state);
        advise_own(&worker, &middle);
        advise_own(&worker, &last);
        while (advise_next(&worker)) {
            unsigned value;
            int stage;
            if (advise_follows(&worker))
                state = mix(state, 7);
            if (state % 5 == 0)
                fprintf(advise_ordered(stdout), "start %u\n", state);
            if (count-- == 0)
                break;
            last = value = state;
            for (stage = 2; stage <= stages && value % 11; stage++) {
                advise_stage(&worker, stage);
                value = work(value);
                if (stage == home)
                    middle = mix(middle, value);
                if (stage >= home)
                    value = mix(value, middle);
                if (kinds[stage - 1] == 'O')
                    value = shared[stage] = mix(shared[stage], value);
                if (value % 3 == 0)
                    fprintf(advise_ordered(stdout), "%d %u\n", stage, value);
                if (value % 23 == 0)
                    advise_in_order(), printf("direct %u\n", value);
                last = value;
            }
        }
        advise_leave(&worker);
    }
    advise_close(&pipeline);
    printf("%s %u %u %u %u\n", kinds, state, middle, last, shared[stages]);
}

int main(int argc, char **argv) {
    unsigned seed, seeds = argc > 1 ? (unsigned)atoi(argv[1]) : 1;
    for (seed = 0; seed < seeds; seed++)
        run(seed);
    return 0;
}
