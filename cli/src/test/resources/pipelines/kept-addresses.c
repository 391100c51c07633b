/* Pointers into a line that is each thread's own. Some are known to outlive their iteration, and some possibly do. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *last = "";
static FILE *in;

static unsigned heavy(const char *text)
{
    unsigned x = (unsigned)strlen(text) + (unsigned)*text;
    for (unsigned round = 0; round < 6000; round++)
        x = (x ^ x >> 11) * 2246822519u + round;
    return x;
}

static void read_afterwards(void)
{
    char *line = NULL, *key = "";
    size_t room = 0;
    rewind(in);
    while (getline(&line, &room, in) > 0) { // known
        key = strchr(line, ' ');
        if (atoi(line) == 15)
            break;
        printf("%u\n", heavy(line));
    }
    puts(key);
    free(line);
}

static void read_by_the_next(void)
{
    char line[32], *before = "";
    rewind(in);
    while (fgets(line, sizeof line, in)) { // known
        unsigned result = heavy(line);
        printf("%u %s", result, before);
        before = line;
    }
}

static void taken_before(void)
{
    size_t room = 100;
    char *line = malloc(room), *text = line;
    rewind(in);
    while (getline(&line, &room, in) > 0) // known
        printf("%u\n", heavy(text));
    free(line);
}

static void in_a_global(void)
{
    char *line = NULL;
    size_t room = 0;
    rewind(in);
    while (getline(&line, &room, in) > 0) { // known
        unsigned result = heavy(line);
        printf("%u\n", result);
        last = line;
    }
    puts(last);
    free(line);
}

static void on_another_input(int verbose)
{
    static struct {
        const char *text;
    } seen = {""};
    char *line = NULL;
    size_t room = 0;
    rewind(in);
    while (getline(&line, &room, in) > 0) { // possible
        unsigned result = heavy(line);
        printf("%u\n", result);
        seen.text = line;
    }
    if (verbose)
        puts(seen.text);
    free(line);
}

static void within_the_iteration(void)
{
    char line[32], *end, *key;
    rewind(in);
    while (fgets(line, sizeof line, in)) { // pipeline
        key = strchr(line, ' ');
        long number = strtol(line, &end, 10);
        unsigned result = heavy(key) + heavy(end);
        printf("%ld %u %s", number, result, key);
    }
}

static void summed(void)
{
    static long letters;
    long digits = 0;
    char *line = NULL;
    size_t room = 0;
    rewind(in);
    while (getline(&line, &room, in) > 0) { // pipeline
        unsigned result = heavy(line);
        printf("%u\n", result);
        digits += line[0];
        letters += line[1];
    }
    rewind(in);
    if (getline(&line, &room, in) > 0)
        printf("%ld %ld %s", digits, letters, line);
    free(line);
    line = NULL;
}

static void by_the_outer_loop(void)
{
    char *line = NULL;
    size_t room = 0;
    for (int round = 0; round < 2; round++) {
        puts(line ? "again" : "first");
        rewind(in);
        while (getline(&line, &room, in) > 0) // known
            printf("%u\n", heavy(line));
    }
    free(line);
}

static void unless_read_anew(int anew)
{
    char *line = NULL;
    size_t room = 0;
    rewind(in);
    while (getline(&line, &room, in) > 0) // known
        printf("%u\n", heavy(line));
    rewind(in);
    if (anew)
        anew = getline(&line, &room, in) > 0;
    printf("%d %d\n", anew, line != NULL);
    free(line);
}

int main(int argc, char **argv)
{
    (void)argv;
    in = tmpfile();
    for (int i = 1; i <= 20; i++)
        fprintf(in, "%d %0*d\n", i, i % 9, i);
    read_afterwards();
    read_by_the_next();
    taken_before();
    in_a_global();
    on_another_input(argc > 1);
    within_the_iteration();
    summed();
    by_the_outer_loop();
    unless_read_anew(argc > 1);
    return 0;
}
