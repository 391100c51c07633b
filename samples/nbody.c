/* A star cluster under its own gravity: direct summation and leapfrog steps. Link with -lm.

   advise should find that the loop over bodies in accelerate is a doall around a reduction (+),
   that kick and drift are doalls too small to matter, that energy is a reduction (+), and that
   the time loop in main is sequential.

   Usage: nbody [BODIES] */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define STEPS 30
#define TIME_STEP 0.005
#define SOFTENING 1e-3

typedef struct {
    double x, y, z;
} vector;

typedef struct {
    vector position, velocity, acceleration;
    double mass;
} body;

/* Spreads the bodies over a ball along a spiral, and sets the ball turning. */
static void make_cluster(body *bodies, int n)
{
    for (int i = 0; i < n; i++) {
        double radius = cbrt((i * 7919L % n + 0.5) / n);
        double height = 1 - 2 * (i + 0.5) / n, angle = 2.399963 * i;
        double ring = radius * sqrt(1 - height * height);
        vector at = {ring * cos(angle), ring * sin(angle), radius * height};
        bodies[i] = (body){.position = at, .velocity = {-0.5 * at.y, 0.5 * at.x, 0}};
        bodies[i].mass = 1.0 / n;
    }
}

static vector between(const body *from, const body *to)
{
    return (vector){to->position.x - from->position.x, to->position.y - from->position.y,
                    to->position.z - from->position.z};
}

static double square(vector v)
{
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

static void add_scaled(vector *v, vector step, double scale)
{
    v->x += scale * step.x;
    v->y += scale * step.y;
    v->z += scale * step.z;
}

static void accelerate(body *bodies, int n)
{
    for (int i = 0; i < n; i++) {
        double ax = 0, ay = 0, az = 0;
        for (int j = 0; j < n; j++) {
            vector d = between(&bodies[i], &bodies[j]);
            double r2 = square(d) + SOFTENING;
            double pull = bodies[j].mass / (r2 * sqrt(r2));
            ax += pull * d.x;
            ay += pull * d.y;
            az += pull * d.z;
        }
        bodies[i].acceleration = (vector){ax, ay, az};
    }
}

static void kick(body *bodies, int n, double dt)
{
    for (int i = 0; i < n; i++)
        add_scaled(&bodies[i].velocity, bodies[i].acceleration, dt);
}

static void drift(body *bodies, int n, double dt)
{
    for (int i = 0; i < n; i++)
        add_scaled(&bodies[i].position, bodies[i].velocity, dt);
}

static double energy(const body *bodies, int n)
{
    double total = 0;
    for (int i = 0; i < n; i++) {
        total += 0.5 * bodies[i].mass * square(bodies[i].velocity);
        for (int j = i + 1; j < n; j++) {
            double distance = sqrt(square(between(&bodies[i], &bodies[j])) + SOFTENING);
            total -= bodies[i].mass * bodies[j].mass / distance;
        }
    }
    return total;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 1200;
    if (n < 2) {
        fprintf(stderr, "usage: nbody [BODIES, at least 2]\n");
        return 2;
    }
    body *bodies = malloc(n * sizeof *bodies);
    if (!bodies) {
        perror("nbody");
        return 1;
    }
    make_cluster(bodies, n);
    printf("energy at the start: %.8f\n", energy(bodies, n));

    accelerate(bodies, n);
    for (int step = 0; step < STEPS; step++) {
        kick(bodies, n, TIME_STEP / 2);
        drift(bodies, n, TIME_STEP);
        accelerate(bodies, n);
        kick(bodies, n, TIME_STEP / 2);
    }
    printf("energy after %d steps: %.8f\n", STEPS, energy(bodies, n));
    free(bodies);
    return 0;
}
