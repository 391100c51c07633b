/* Builds the convex hull of points one by one, and measures how deep inside each point lay.

   The loop in main is sequential: a point outside the hull changes it. But of random points few do,
   so advise should plan to run it speculatively. With SPIRAL set to 1, every point changes the
   hull.

   Usage: hull [POINTS [SPIRAL]] */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CORNERS = 4096 };

struct point {
    double x, y;
};

static struct point corners[MOST_CORNERS];
static int corner_count;

/* Negative if the point is outside the edge that starts at a corner. */
static double distance(int corner, struct point p)
{
    struct point a = corners[corner], b = corners[corner + 1 < corner_count ? corner + 1 : 0];
    double dx = b.x - a.x, dy = b.y - a.y;
    return (dx * (p.y - a.y) - dy * (p.x - a.x)) / sqrt(dx * dx + dy * dy);
}

static double depth_of(struct point p)
{
    double least = HUGE_VAL;
    for (int corner = 0; corner < corner_count; corner++) {
        double depth = distance(corner, p);
        least = depth < least ? depth : least;
    }
    return least;
}

/* The corners between edges that the point can see give way to it. */
static void extend(struct point p)
{
    static struct point kept[MOST_CORNERS + 1];
    int count = 0;
    for (int corner = 0; corner < corner_count; corner++) {
        int hidden_before = distance(corner ? corner - 1 : corner_count - 1, p) >= 0;
        int hidden_after = distance(corner, p) >= 0;
        if (hidden_before || hidden_after)
            kept[count++] = corners[corner];
        if (hidden_before && !hidden_after)
            kept[count++] = p;
    }
    for (corner_count = 0; corner_count < count && corner_count < MOST_CORNERS; corner_count++)
        corners[corner_count] = kept[corner_count];
}

static struct point *make_points(int count, int spiral)
{
    struct point *points = malloc((size_t)count * sizeof *points);
    unsigned long long seed = 1;
    for (int i = 0; points && i < count; i++) {
        seed = seed * 6364136223846793005u + 1442695040888963407u;
        double radius = spiral ? 1 + 1e-4 * i : sqrt((double)(seed >> 40) / (1 << 24));
        double angle = spiral ? 0.05 * i : (double)(seed >> 16 & 0xffffff);
        points[i] = (struct point){radius * cos(angle), radius * sin(angle)};
    }
    return points;
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 1000000;
    struct point *points = count > 0 ? make_points(count, argc > 2 && atoi(argv[2])) : NULL;
    double total = 0, deepest = 0;
    if (!points) {
        fprintf(stderr, "usage: hull [POINTS [SPIRAL]]\n");
        return 2;
    }
    corners[0] = (struct point){0.1, 0};
    corners[1] = (struct point){0, 0.1};
    corners[2] = (struct point){-0.1, -0.1};
    corner_count = 3;

    for (int i = 0; i < count; i++) {
        double depth = depth_of(points[i]);
        if (depth < 0) {
            extend(points[i]);
            continue;
        }
        total += depth;
        if (depth > deepest)
            deepest = depth;
    }

    printf("%d corners, depths %.17g in all, at most %.17g\n", corner_count, total, deepest);
    free(points);
    return 0;
}
