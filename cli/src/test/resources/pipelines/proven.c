/* Loops that need nobody's word. With the argument 40 an error check ends the program. */
#include "advise.h"
#include <stdio.h>
#include <string.h>

/* Names that our header has too, and one of <stdlib.h>. */
#define end "end"
#define value(p) ((p)->key)
static unsigned seed = 1, div = 7;
int atoi(const char *);
int rand(void);
void exit(int);

struct record {
    unsigned size, key;
};

static unsigned draw(void)
{
    seed = seed * 1103515245u + 12345u;
    return seed >> 8;
}

static unsigned heavy(unsigned x)
{
    for (unsigned round = 0; round < 3000; round++)
        x = (x ^ x >> 11) * 2246822519u + round;
    return x;
}

static void die(int at)
{
    printf("%s at %d\n", end, at);
    exit(2);
}

static unsigned endless(int n)
{
    for (int i = 0;; i++) { // pipeline
        unsigned x = draw();
        if (i == n)
            return x;
        printf("%u\n", heavy(x));
    }
}

static unsigned summary(int n)
{
    unsigned hash = 0;
    for (int i = 0; i < 45; i++) { // pipeline
        unsigned x = draw();
        if (i == n) {
            printf("%u in all\n", hash + x);
            hash++;
            break;
        } else if (i + 1 == n && n % 2)
            return hash;
        hash = hash * 3 + heavy(x);
        printf("%u so far\n", hash);
    }
    return hash + 1;
}

#define LONGEST 16
static char line[LONGEST];

/* A conversion that fails leaves the value of the one before. */
static FILE *numbers(int n)
{
    FILE *in = tmpfile();
    int x = 77;
    for (int i = 0; i < n; i++)
        fprintf(in, n > 30 && i % 3 == 0 ? "#%d\n" : "%d\n", i);
    rewind(in);
    while (fgets(line, sizeof line, in)) // pipeline
        printf("%u %s", heavy((unsigned)atoi(line)), line);
    rewind(in);
    while (fscanf(in, "%d", &x) != EOF && getc(in) != EOF) { // pipeline
        if (x < 0)
            die(x);
        printf("%u\n", heavy((unsigned)x));
    }
    printf("%d %s\n", x, line);
    return in;
}

static void scramble(unsigned char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] = (unsigned char)('a' + heavy(bytes[i] + (unsigned)i) % 26);
}

static void blocks(FILE *in)
{
    unsigned char *block = __builtin_malloc(3);
    size_t count;
    rewind(in);
    while ((count = fread(block, 1, 3, in)) > 0) { // pipeline
        scramble(block, count);
        fwrite(block, 1, count, stdout);
        ADVISE_KILL(block);
    }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 20, count = 0;
    unsigned data[200], at = 0;
    struct record header;
    for (int i = 0; i < 200; i++)
        data[i] = (unsigned)i % div + 2;

    while (at < 3u * (unsigned)n) { // pipeline
        memcpy(&header, data + at, sizeof header);
        printf("%d %u\n", count, heavy(value(&header)));
        at += header.size; count++;
    }
    printf("%u %d %u\n", at, count, endless(n));
    printf("%u\n", summary(n));
    FILE *in = numbers(n);
    blocks(in);

    for (int i = 0; i < n; i++) { // pipeline
        unsigned result = heavy((unsigned)rand());
        printf("%u\n", result);
    }

    for (int i = 0; i < n; i++) { // pipeline
        unsigned x = draw();
        if (i == 45) {
            fprintf(stderr, "too many\n");
            exit(1);
        }
        if (n == 40 && i == 33)
            die(i);
        printf("%u\n", heavy(x));
    }
    return 0;
}
