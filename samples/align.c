/* Searches a protein database for a query, by Smith-Waterman alignment with affine gaps.

   advise should find that the loop over the database in main is a reduction (+, on cells) once
   each thread has its own copy of the work rows match and gap, which local_score reuses. Both
   loops that fill the score matrix are sequential: a cell needs its neighbours.

   Usage: align [SEQUENCES] */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LETTERS = 20, QUERY_LENGTH = 180, MAX_LENGTH = 400, GAP_OPEN = 11, GAP_EXTEND = 1 };

struct sequence {
    int length, score;
    unsigned char residues[MAX_LENGTH];
};

static int similarity[LETTERS][LETTERS];
static int match[MAX_LENGTH + 1], gap[MAX_LENGTH + 1];

static int max(int a, int b)
{
    return a > b ? a : b;
}

static int random_below(int limit)
{
    static unsigned state = 20011;
    state = state * 1103515245u + 12345u;
    return (state >> 16) % limit;
}

/* Letters of one family of four may stand in for each other. */
static void make_similarity(void)
{
    for (int a = 0; a < LETTERS; a++)
        for (int b = 0; b < LETTERS; b++)
            similarity[a][b] = a == b ? 6 : a / 4 == b / 4 ? 1 : -2;
}

static void make_random(struct sequence *s, int length)
{
    s->length = length;
    for (int i = 0; i < length; i++)
        s->residues[i] = random_below(LETTERS);
}

/* Copies a stretch of the query into s, with mutations. */
static void make_related(struct sequence *s, const struct sequence *query)
{
    int length = 40 + random_below(50), start = random_below(query->length - length);
    memcpy(s->residues + 5, query->residues + start, length);
    for (int i = 0; i < length / 4; i++) {
        int at = 5 + random_below(length);
        s->residues[at] = random_below(LETTERS);
    }
}

static int local_score(const struct sequence *a, const struct sequence *b)
{
    int best = 0;
    for (int j = 0; j <= b->length; j++) {
        match[j] = 0;
        gap[j] = -GAP_OPEN;
    }
    for (int i = 0; i < a->length; i++) {
        const int *scores = similarity[a->residues[i]];
        int diagonal = 0, left = 0, across = -GAP_OPEN;
        for (int j = 1; j <= b->length; j++) {
            gap[j] = max(gap[j] - GAP_EXTEND, match[j] - GAP_OPEN);
            across = max(across - GAP_EXTEND, left - GAP_OPEN);
            left = max(max(diagonal + scores[b->residues[j - 1]], 0), max(gap[j], across));
            diagonal = match[j];
            match[j] = left;
            best = max(best, left);
        }
    }
    return best;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 1200;
    if (n < 1) {
        fprintf(stderr, "usage: align [SEQUENCES]\n");
        return 2;
    }
    struct sequence query, *database = malloc(n * sizeof *database);
    if (!database) {
        perror("align");
        return 1;
    }
    make_similarity();
    make_random(&query, QUERY_LENGTH);
    for (int i = 0; i < n; i++) {
        make_random(&database[i], 100 + random_below(MAX_LENGTH - 100));
        if (i % 200 == 7)
            make_related(&database[i], &query);
    }

    long cells = 0;
    for (int i = 0; i < n; i++) {
        database[i].score = local_score(&query, &database[i]);
        cells += query.length * database[i].length;
    }

    for (int i = 0; i < n; i++)
        if (database[i].score >= 120)
            printf("sequence %d: score %d\n", i, database[i].score);
    printf("%d sequences, %ld cells\n", n, cells);
    free(database);
    return 0;
}
