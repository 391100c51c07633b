/* Every kind of access, reduction and exit. The argument is how many cells the iterations share: 1 for all. */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 400
#ifndef STRIDE
#define STRIDE 3
#endif
#define CELL(k) wide[(k) * STRIDE % N]
#define SQUARE(x) ((x) * (x))

typedef struct {
    char tag[3];
    short count;
    double weight;
} record;

static record records[N];
static unsigned char bytes[N + 16];
static long wide[N];
static int calls;

static void swap(record *one, record *other)
{
    record kept = *one;
    *one = *other;
    *other = kept;
    calls++;
}

static void split(int value, int *high, int *low)
{
    *high = value / 16;
    *low += value % 16;
}

static int scan(int cells, int n, double grid[n][n], const char *text)
{
    int i, found = -1, last = 0;
    for (i = 0; text[i]; i++) { // speculative
        assert(i < 4 * N);
        last = isdigit((unsigned char)text[i]) ? text[i] : last + 1;
        grid[i % n][i * 7 % cells % n] += SQUARE(grid[0][1]) / 64;
        if (text[i] == '!' && cells == 1) {
            found = i;
            break;
        } else if (text[i] == '?' && cells == 2)
            return -i - last;
    }
    return found + i + last;
}

int main(int argc, char **argv)
{
    int cells = argc > 1 ? atoi(argv[1]) : N, k, histogram[8] = {0};
    double sum = 0, most = -1, grid[4][4] = {{1, 2}};
    float small = 1;
    unsigned least = 1u << 31;
    char text[2 * N] = {0};
    for (int i = 0; i < N; i++)
        records[i] = (record){{'a', (char)('a' + i % 26)}, (short)i, 1.0 / (i + 1)};

    for (int i = 0; i < N; i++) { // speculative
        int high, low = i, at = i * 7 % cells;
        split(records[at].count, &high, &low);
        swap(&records[at], &records[i]);
        records[at].tag[1] ^= (char)(high & 1);
        ++records[i].count;
        bytes[at]++;
        memmove(bytes + at + 1, bytes + at, 11);
        memset(bytes + at + 5, low, (size_t)high % 4);
        CELL(at) += low + (long)strlen(records[i].tag);
        CELL(i)--;
        for (k = 0; k < (int)(sizeof histogram / sizeof *histogram); k += 3)
            histogram[(k + high) % 8]++;
    }

    errno = 0;
    for (record *r = records + N - 1, *end = records; r > end; r -= 2) { // speculative
        double weight = r->weight * r->count;
        unsigned code = (unsigned)r->count * 2654435761u;
        if (r->count % 5 == 0)
            continue;
        sum += weight;
        small = small - (float)weight;
        if (weight > most)
            most = weight;
        if (least > code) {
            least = code;
        }
        r->weight = sqrt(r == records + 101 ? -weight : weight);
    }
    printf("%a %a %a %u %d\n", sum, most, small, least, errno);

    for (int i = 0; i < 2 * N - 1; i++)
        text[i] = i == 700 ? '!' : i == 500 ? '?' : (char)('0' + i % 40 / 2 % 15);
    printf("%d\n", scan(cells, 4, grid, text));
    printf("%a %d %d\n", grid[3][0], calls, histogram[3]);
    for (int i = 0; i < N; i += 7)
        printf("%s %d %d %ld\n", records[i].tag, records[i].count, bytes[i], wide[i]);
    return 0;
}
