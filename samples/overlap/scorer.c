/* Scores random sequences against a profile, and prints how the scores are spread.

   advise should find that the loop in main is a pipeline. Drawing a sequence and counting its score
   keep their order, and the scoring between them can run on all threads, each with its own rows.

   Usage: scorer [SEQUENCES] */

#include <stdio.h>
#include <stdlib.h>

enum { STATES = 200, LETTERS = 20, SHORTEST = 300, LONGEST = 500, BINS = 16, GAP = 6 };

static int profile[STATES + 1][LETTERS];
static int *rows;
static unsigned seed = 42;

static unsigned draw(unsigned below)
{
    seed = seed * 1103515245u + 12345u;
    return (seed >> 8) % below;
}

static unsigned char *random_sequence(int length)
{
    unsigned char *sequence = malloc((size_t)length);
    for (int i = 0; sequence && i < length; i++)
        sequence[i] = (unsigned char)draw(LETTERS);
    return sequence;
}

static int larger(int one, int other)
{
    return one > other ? one : other;
}

/* The best local alignment. */
static int score(const unsigned char *sequence, int length)
{
    int best = 0;
    for (int s = 0; s <= STATES; s++)
        rows[s] = 0;
    for (int i = 0; i < length; i++) {
        int *above = rows + i % 2 * (STATES + 1), *row = rows + (1 - i % 2) * (STATES + 1);
        row[0] = 0;
        for (int s = 1; s <= STATES; s++) {
            int gap = larger(above[s], row[s - 1]) - GAP;
            row[s] = larger(larger(above[s - 1] + profile[s][sequence[i]], gap), 0);
            best = larger(best, row[s]);
        }
    }
    return best;
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 4000;
    int histogram[BINS] = {0};
    double mean = 0;
    rows = malloc(2 * (STATES + 1) * sizeof *rows);
    if (!rows) {
        perror("scorer");
        return 1;
    }
    for (int s = 0; s <= STATES; s++)
        for (int letter = 0; letter < LETTERS; letter++)
            profile[s][letter] = draw(8) ? -3 : 5;

    for (int n = 0; n < count; n++) {
        int length = SHORTEST + (int)draw(LONGEST - SHORTEST);
        unsigned char *sequence = random_sequence(length);
        int found = sequence ? score(sequence, length) : 0;
        histogram[found / 4 < BINS ? found / 4 : BINS - 1]++;
        mean += (found - mean) / (n + 1);
        free(sequence);
    }

    for (int bin = 0; bin < BINS; bin++)
        printf("%d %d\n", 4 * bin, histogram[bin]);
    printf("mean %.17g\n", mean);
    free(rows);
    return 0;
}
