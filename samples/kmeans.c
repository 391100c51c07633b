/* Groups points into clusters with Lloyd's k-means algorithm.

   advise should find that the loop over points in assign is a reduction (+, on moved), and that
   the one in recenter is a reduction (+) on the arrays sums and sizes. The search in nearest
   keeps an index beside its minimum, so it is no plain reduction. The rounds in main are
   sequential, and so is generate, which carries its random seed.

   Usage: kmeans [POINTS] */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIMENSIONS = 8, CLUSTERS = 16, MAX_ROUNDS = 25 };

typedef float point[DIMENSIONS];

static point centers[CLUSTERS];
static unsigned long long seed = 88172645463325252ull;

static float uniform(void)
{
    seed ^= seed << 13;
    seed ^= seed >> 7;
    seed ^= seed << 17;
    return (seed >> 40) / 16777216.0f;
}

/* Overlapping blobs around random centers. */
static void generate(point *points, int n)
{
    point blobs[CLUSTERS];
    for (int c = 0; c < CLUSTERS; c++)
        for (int d = 0; d < DIMENSIONS; d++)
            blobs[c][d] = 4 * uniform();
    for (int i = 0; i < n; i++) {
        int c = (int)(uniform() * CLUSTERS);
        for (int d = 0; d < DIMENSIONS; d++) {
            float noise = uniform();
            noise += uniform();
            points[i][d] = blobs[c][d] + 2 * (noise - 1);
        }
    }
}

static float squared_distance(const point a, const point b)
{
    float sum = 0;
    for (int d = 0; d < DIMENSIONS; d++)
        sum += (a[d] - b[d]) * (a[d] - b[d]);
    return sum;
}

static int nearest(const point p)
{
    int best = 0;
    float least = squared_distance(p, centers[0]);
    for (int c = 1; c < CLUSTERS; c++) {
        float distance = squared_distance(p, centers[c]);
        if (distance < least) {
            least = distance;
            best = c;
        }
    }
    return best;
}

/* Returns how many points changed their cluster. */
static int assign(point *points, int *cluster, int n)
{
    int moved = 0;
    for (int i = 0; i < n; i++) {
        int c = nearest(points[i]);
        if (c != cluster[i])
            moved++;
        cluster[i] = c;
    }
    return moved;
}

static void recenter(point *points, const int *cluster, int n)
{
    double sums[CLUSTERS][DIMENSIONS] = {{0}};
    int sizes[CLUSTERS] = {0};
    for (int i = 0; i < n; i++) {
        sizes[cluster[i]]++;
        for (int d = 0; d < DIMENSIONS; d++)
            sums[cluster[i]][d] += points[i][d];
    }
    for (int c = 0; c < CLUSTERS; c++)
        if (sizes[c] > 0)
            for (int d = 0; d < DIMENSIONS; d++)
                centers[c][d] = sums[c][d] / sizes[c];
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 100000;
    if (n < CLUSTERS) {
        fprintf(stderr, "usage: kmeans [POINTS, at least %d]\n", CLUSTERS);
        return 2;
    }
    point *points = malloc(n * sizeof *points);
    int *cluster = calloc(n, sizeof *cluster);
    if (!points || !cluster) {
        perror("kmeans");
        return 1;
    }
    generate(points, n);
    memcpy(centers, points, sizeof centers);

    int rounds = 0, moved = n;
    while (moved > 0 && rounds < MAX_ROUNDS) {
        moved = assign(points, cluster, n);
        recenter(points, cluster, n);
        rounds++;
    }

    double spread = 0;
    for (int i = 0; i < n; i++)
        spread += squared_distance(points[i], centers[cluster[i]]);
    printf("%d rounds, %d points moved in the last, mean squared distance %.4f\n", rounds, moved,
           spread / n);
    free(points);
    free(cluster);
    return 0;
}
