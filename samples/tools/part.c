/* One file of the project that samples/scaling generates, which defines PART as its name. */

enum { N = 32, BINS = 8 };

static int grid[N][N], scratch[N], bins[BINS];

static void fill(int seed)
{
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            grid[i][j] = (i * 31 + j * seed) % 101;
}

static void smooth_rows(void)
{
    for (int i = 0; i < N; i++) {
        for (int j = 1; j < N; j++)
            scratch[j] = grid[i][j - 1] + grid[i][j];
        for (int j = 1; j < N; j++)
            grid[i][j] = scratch[j] / 2;
    }
}

static void count(const int *row)
{
    for (int j = 0; j < N; j++)
        bins[row[j] % BINS]++;
}

static int search(const int *row, int wanted)
{
    for (int j = 0; j < N; j++)
        if (row[j] == wanted)
            return j;
    return -1;
}

long PART(int round)
{
    long sum = 0;
    fill(round + 1);
    smooth_rows();
    for (int i = 0; i < N; i++)
        count(grid[i]);
    for (int b = 1; b < BINS; b++)
        bins[b] += bins[b - 1];
    for (int i = 0; i < N; i++)
        sum += search(grid[i], bins[i % BINS] % 101);
    return sum;
}
