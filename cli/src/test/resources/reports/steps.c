/* One loop for each next step. Tests find a loop by the word in its comment. */
#include <stdio.h>
#include <stdlib.h>

enum { N = 200 };
double a[N], b[N], grid[N][N], wide[20000];
long total;

static void record(long value) { total = total / 2 + value; }
static void visit(int i) { record(i * 3); }
static double work(double x) {
    for (int k = 0; k < 400; k++) x = x * 0.5 + k; // nested
    return x;
}
static void fill(int round) {
    for (int i = 0; i < 20000; i++) // hot
        wide[i] = wide[i] * 0.5 + i * 0.25 + round;
}
void never(void) {
    for (int i = 0; i < N; i++) a[i] = 0; // idle
}

int main(int count, char **words) {
    (void)words;
    for (int i = 4; i < N; i++) // recurrence
        a[i] = a[i - 4] + 1;
    for (int i = 0; i < N; i++) // callee
        visit(i);
    for (int i = 0; i < N - 1; i++) // shift
        b[i] = b[i + 1] + 1;
    for (int i = 0; i < N; i++) // random
        b[i] = rand();
    for (int i = 1; i < N; i++) // columns
        for (int j = 0; j < N; j++)
            grid[i][j] = grid[i - 1][j] + 1;
    for (int i = 1; i < N; i++) // diagonals
        for (int j = 0; j < N - 1; j++)
            grid[i][j] = grid[i - 1][j + 1] + 1;
    for (int i = 1; i < N; i++) // triangle
        for (int j = 0; j < i; j++)
            grid[i][j] = grid[i - 1][j] + 1;
    for (int i = 1; i < N; i++) // offsets
        for (int j = 0; j < N; j++)
            *(wide + i + j) += 1;
    for (int i = 0; i < 4; i++) b[i] = 0; // tiny
    for (int i = 0; i < N; i++) { // stages
        double y = work(a[i]);
        printf("%.0f\n", y);
    }
    for (int i = 0; i < N; i++) { // branch
        b[i] = work(i);
        if (count > 9)
            b[0] = 1;
    }
    for (int round = 0; round < 3; round++) // rounds
        fill(round);
    printf("%ld %f %f %f\n", total, b[3], grid[N - 1][1], wide[7]);
    return 0;
}
