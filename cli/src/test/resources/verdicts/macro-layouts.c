/* Macros decide the layout of records. A proof lists them only where it needs a size or an offset as a number. */
#include <stdio.h>
#include <string.h>

#define N 16
#define LEN 3
#define EARLY 3

struct record {
    int values[LEN];
    int last;
};
struct nested {
    struct record pair[2];
    char name[LEN + 5];
    int count;
};
struct early {
    int values[EARLY];
};
#undef EARLY
typedef int row[LEN];
union overlay {
    struct {
        int before[LEN], moving;
    };
    struct {
        int fixed[3], after;
    };
};

static struct record records[N * 4], current, scratch;
static struct nested nests[N];
static int flat[N * 16];

static void typed(void)
{
    for (int i = 0; i < N; i++) { // expect: doall proven premises()
        for (int j = 0; j < LEN; j++)
            records[i].values[j] += i + j;
        records[i].last += i;
    }
    for (int i = 0; i < N; i++) { // expect: doall proven premises()
        nests[i].pair[1] = records[i];
        nests[i].pair[0].last += i;
        strcpy(nests[i].name, "ab");
    }
    for (int i = 0; i < N; i++) // expect: doall proven premises()
        memset(&records[N + i], i, sizeof(struct record));
    for (int i = 0; i < N; i++) { // expect: doall proven premises()
        current = records[i];
        flat[i] = current.last;
        for (int j = 0; j < LEN; j++)
            flat[i] += current.values[j];
    }
}

static void copy(struct record *to, const struct record *from, int n)
{
    for (int i = 0; i < n; i++) // expect: doall proven premises()
        to[i].last = from[i].values[0];
}

static void by_numbers(void)
{
    for (int i = 0; i < N; i++) // expect: doall proven premises(LEN)
        memset(flat + 4 * i, i, sizeof(struct record));
    for (int i = 0; i < N; i++) // expect: doall proven premises(LEN)
        memset(flat + 3 * i, i, sizeof(row));
    for (int i = 0; i < N; i++) // expect: doall proven premises(LEN)
        *(struct record *)(flat + 4 * i) = records[i];
    for (int i = 0; i < N; i++) // expect: doall proven premises(LEN)
        ((struct record *)(flat + 4 * i))->last = flat[4 * i] + i;
    for (int i = 0; i < N; i++) // expect: doall proven premises(LEN)
        memset(records + i, i, 16);
    for (int i = 0; i < N; i++) { // expect: doall proven premises(LEN)
        memset(&scratch, i, 16);
        records[i] = scratch;
    }
    for (int i = 0; i < N; i++) // expect: doall doubt(macro) unguarded
        memset(flat + 3 * i, i, sizeof(struct early));
}

static int overlaid(void)
{
    static union overlay both;
    for (int i = 0; i < 3; i++) // expect: doall proven premises(LEN)
        both.fixed[i] = both.moving + i;
    return both.fixed[1];
}

int main(void)
{
    typed();
    copy(records + 1, records, N);
    by_numbers();
    printf("%d %d %d %d\n", flat[9], records[3].last, nests[2].pair[0].last, overlaid());
    return 0;
}
