/* Reading, transforming and writing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned heavy(unsigned x)
{
    for (unsigned round = 0; round < 6000; round++)
        x = (x ^ x >> 11) * 2246822519u + round;
    return x;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 20, x;
    char word[32];
    FILE *in = tmpfile();
    for (int i = 1; i <= n; i++)
        fprintf(in, "%0*d\n", i % 9, i);

    rewind(in);
    do { // pipeline
        if (fscanf(in, "%d", &x) != 1)
            x = 0;
        printf("%u\n", heavy((unsigned)x));
    } while (x != 0 && x != 15);

    rewind(in);
    for (int line = 1; fgets(word, sizeof word, in); line++) { // pipeline
        unsigned result = heavy((unsigned)strlen(word) + (unsigned)line);
        if (line == 30) {
            fprintf(stderr, "bad line\n");
            exit(1);
        }
        printf("%u %s", result, word);
    }

    unsigned hash = 0;
    for (int i = 0; i < n; i++) { // pipeline
        FILE *log = fopen("log.txt", i ? "a" : "w");
        fprintf(log, "%d ", i);
        fclose(log);
        unsigned result = heavy(heavy(heavy((unsigned)i)));
        if (result == 1)
            abort();
        hash = hash * 31 + result;
    }
    FILE *log = n ? fopen("log.txt", "r") : NULL;
    while (log && fscanf(log, "%d", &x) == 1)
        hash = hash * 7 + (unsigned)x;
    printf("%u\n", hash);

    char *text = malloc(32);
    rewind(in);
    while (fgets(text, 32, in)) // pipeline
        printf("%u\n", heavy((unsigned)atoi(text)));
    free(text);

    char *line = NULL;
    size_t room = 0;
    ssize_t length;
    rewind(in);
    while ((length = getline(&line, &room, in)) != -1) { // pipeline
        line[length - 1] = 0;
        printf("%s %u\n", line, heavy((unsigned)atoi(line)));
    }
    if (line)
        free(line);
    return 0;
}
