/* Finds the pull on each of many bodies in a plane, taking a far cell of a quadtree as one mass.
   A body takes half the mass of any other that is within REACH of it.

   Few bodies are that close, so advise should plan to run the loop in main speculatively, with a
   sum and a maximum as reductions. With a REACH of 1, every iteration changes what the next reads.

   Usage: treecode [BODIES [REACH]] */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A body, or a cell with its centre of mass. */
struct node {
    double x, y, mass, width;
    double pull_x, pull_y;
    struct node *inside, *next;
};

struct walk {
    double pull_x, pull_y;
    struct node *touching;
    int terms;
};

static struct node *cells;
static int cell_count;

/* Links bodies that lie in a square into a tree, in which `next` skips a node's subtree. */
static struct node *build(struct node *bodies, double x, double y, double width, struct node *next)
{
    struct node *quarters[4] = {NULL, NULL, NULL, NULL};
    if (!bodies->next) {
        bodies->next = next;
        return bodies;
    }
    struct node *cell = &cells[cell_count++];
    *cell = (struct node){.width = width, .inside = next, .next = next};
    while (bodies) {
        struct node *body = bodies;
        int quarter = (body->x >= x + width / 2) + 2 * (body->y >= y + width / 2);
        bodies = body->next;
        body->next = quarters[quarter];
        quarters[quarter] = body;
        cell->mass += body->mass;
        cell->x += (body->x - cell->x) * body->mass / cell->mass;
        cell->y += (body->y - cell->y) * body->mass / cell->mass;
    }
    for (int q = 0; q < 4; q++)
        if (quarters[q])
            cell->inside = build(quarters[q], x + q % 2 * width / 2, y + q / 2 * width / 2,
                                 width / 2, cell->inside);
    return cell;
}

static struct walk walk_from(struct node *node, const struct node *body, double reach)
{
    struct walk walk = {0, 0, NULL, 0};
    double x = body->x, y = body->y;
    while (node) {
        double dx = node->x - x, dy = node->y - y, square = dx * dx + dy * dy;
        if (node->width * node->width > 0.09 * square) {
            node = node->inside;
            continue;
        }
        if (node != body) {
            double pull = node->mass / ((square + 1e-6) * sqrt(square + 1e-6));
            walk.pull_x += pull * dx;
            walk.pull_y += pull * dy;
            walk.terms++;
            if (square < reach * reach && !node->inside)
                walk.touching = node;
        }
        node = node->next;
    }
    return walk;
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 100000, most_terms = 0;
    double reach = argc > 2 ? atof(argv[2]) : 2e-5, sum = 0;
    long terms = 0;
    unsigned long long seed = 7;
    struct node *bodies = count > 0 ? calloc((size_t)count, sizeof *bodies) : NULL;
    cells = bodies ? calloc((size_t)count * 2 + 64, sizeof *cells) : NULL;
    if (!cells) {
        fprintf(stderr, "usage: treecode [BODIES [REACH]]\n");
        return 2;
    }
    for (int i = 0; i < count; i++) {
        seed = seed * 6364136223846793005u + 1442695040888963407u;
        bodies[i].x = (i + 0.5) / count;
        bodies[i].y = (double)(seed >> 11) / 9007199254740992.0;
        bodies[i].mass = 1.0 / count;
        bodies[i].next = i + 1 < count ? &bodies[i + 1] : NULL;
    }
    struct node *root = build(bodies, 0, 0, 1, NULL);

    for (struct node *body = bodies; body < bodies + count; body++) {
        struct walk walk = walk_from(root, body, reach);
        body->pull_x = walk.pull_x;
        body->pull_y = walk.pull_y;
        terms += walk.terms;
        if (walk.terms > most_terms)
            most_terms = walk.terms;
        if (walk.touching) {
            walk.touching->mass /= 2;
            body->mass += walk.touching->mass;
        }
    }

    for (int i = 0; i < count; i++)
        sum += fabs(bodies[i].pull_x) + fabs(bodies[i].pull_y);
    printf("%ld terms, at most %d; pull %.17g\n", terms, most_terms, sum);
    free(cells);
    free(bodies);
    return 0;
}
