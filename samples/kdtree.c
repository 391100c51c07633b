/* Finds the nearest depot to each customer, with a k-d tree of linked nodes.

   advise should find that the loop over customers in main is a reduction (+ and max), though all
   its work is in the recursion of search. The loops of select_median are sequential. The two
   recursive calls in build work on separate halves; those in search share the best match so far.

   Usage: kdtree [DEPOTS] */

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { AXES = 3, EXTENT = 10000, CUSTOMERS_PER_DEPOT = 4 };

struct place {
    int at[AXES];
};

struct node {
    struct place place;
    int axis;
    struct node *below, *above;
};

struct match {
    const struct node *node;
    long distance; /* squared */
};

static void *need(size_t bytes)
{
    void *block = malloc(bytes);
    if (!block) {
        fputs("kdtree: out of memory\n", stderr);
        exit(1);
    }
    return block;
}

static struct place *scatter(int n, unsigned long long seed)
{
    struct place *places = need(n * sizeof *places);
    for (int i = 0; i < n; i++) {
        for (int a = 0; a < AXES; a++) {
            seed = seed * 2862933555777941757ull + 3037000493ull;
            places[i].at[a] = (seed >> 32) % EXTENT;
        }
    }
    return places;
}

/* Reorders the places so that the middle one is their median along the axis. */
static void select_median(struct place *places, int n, int axis)
{
    int low = 0, high = n - 1, middle = n / 2;
    while (low < high) {
        int pivot = places[middle].at[axis], i = low, j = high;
        while (i <= j) {
            while (places[i].at[axis] < pivot)
                i++;
            while (places[j].at[axis] > pivot)
                j--;
            if (i <= j) {
                struct place held = places[i];
                places[i++] = places[j];
                places[j--] = held;
            }
        }
        if (j < middle)
            low = i;
        if (middle < i)
            high = j;
    }
}

static struct node *build(struct place *places, int n, int axis)
{
    if (n == 0)
        return NULL;
    select_median(places, n, axis);
    struct node *node = need(sizeof *node);
    node->place = places[n / 2];
    node->axis = axis;
    node->below = build(places, n / 2, (axis + 1) % AXES);
    node->above = build(places + n / 2 + 1, n - n / 2 - 1, (axis + 1) % AXES);
    return node;
}

static void search(const struct node *node, const struct place *target, struct match *best)
{
    if (!node)
        return;
    long distance = 0;
    for (int a = 0; a < AXES; a++) {
        long d = target->at[a] - node->place.at[a];
        distance += d * d;
    }
    if (distance < best->distance) {
        best->distance = distance;
        best->node = node;
    }
    long offset = target->at[node->axis] - node->place.at[node->axis];
    search(offset < 0 ? node->below : node->above, target, best);
    if (offset * offset < best->distance)
        search(offset < 0 ? node->above : node->below, target, best);
}

static void destroy(struct node *node)
{
    if (node) {
        destroy(node->below);
        destroy(node->above);
        free(node);
    }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 50000;
    if (n < 1 || n > INT_MAX / CUSTOMERS_PER_DEPOT) {
        fprintf(stderr, "usage: kdtree [DEPOTS]\n");
        return 2;
    }
    int count = n * CUSTOMERS_PER_DEPOT;
    struct place *depots = scatter(n, 1), *customers = scatter(count, 2);
    struct node *tree = build(depots, n, 0);

    long total = 0, worst = 0;
    int served_from_west = 0;
    for (int i = 0; i < count; i++) {
        struct match best = {NULL, LONG_MAX};
        search(tree, &customers[i], &best);
        total += best.distance;
        if (best.distance > worst)
            worst = best.distance;
        served_from_west += best.node->place.at[0] < EXTENT / 2;
    }
    printf("%d customers, %d served from the west; squared distance: mean %ld, worst %ld\n", count,
           served_from_west, total / count, worst);
    destroy(tree);
    free(depots);
    free(customers);
    return 0;
}
