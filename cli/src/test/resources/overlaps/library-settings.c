/* State that one library call changes, and that others or the program read without naming it. */
#include <dirent.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned churn(unsigned x)
{
    for (int r = 0; r < 300; r++)
        x = (x ^ x >> 13) * 1274126177u + r;
    return x;
}

static unsigned configure(void)
{
    setenv("MODE", "b", 1);
    return churn(1);
}

static unsigned configured(void)
{
    return churn(*getenv("MODE"));
}

static unsigned environment(void)
{
    unsigned one = configure(); // expect: no-task
    unsigned other = configured();
    return one ^ other;
}

static unsigned stages(int rare)
{
    unsigned hash = 0;
    for (int i = 0; i < 20; i++) { // expect: sequential because(hidden-state)
        setenv("MODE", i % 2 ? "a" : "b", 1);
        unsigned result = configured();
        hash = hash * 31 + result;
    }
    for (int i = 0; i < 20; i++) { // expect: sequential because(hidden-state)
        double size = lgamma(-i - 0.5);
        unsigned result = churn((int)size + signgam);
        hash = hash * 31 + result;
    }
    for (int i = 0; i < 20; i++) { // expect: pipeline doubt(hidden-state)
        unsigned result = churn(i + MB_CUR_MAX);
        hash = hash * 31 + result;
        if (rare)
            setlocale(LC_ALL, i % 2 ? "C" : "C.UTF-8");
    }
    return hash;
}

/* A directory this small never has its buffer refilled. */
static unsigned entries(void)
{
    unsigned count = 0;
    DIR *directory = opendir(".");
    for (int i = 0; i < 2; i++) { // expect: pipeline doubt(may-overlap)
        struct dirent *entry = readdir(directory);
        unsigned result = churn(entry->d_name[0]);
        count = count * 31 + (result != 0);
    }
    closedir(directory);
    return count;
}

static unsigned digest(const char *text)
{
    return churn(strlen(text));
}

/* The text for an invalid code lies in a buffer that the next call uses again. */
static unsigned messages(int code)
{
    unsigned hash = 0;
    for (int i = 0; i < 20; i++) { // expect: sequential because(hidden-state)
        const char *text = strerror(code + i);
        unsigned result = digest(text);
        hash = hash * 31 + result;
    }
    const char *text = strsignal(code);
    unsigned one = digest(text); // expect: no-task
    unsigned other = digest(strsignal(code + 1));
    return hash + one + other;
}

static unsigned old_seeds(void)
{
    unsigned hash = 0;
    for (int i = 0; i < 20; i++) { // expect: sequential
        unsigned short *old = seed48((unsigned short[]){i, 2, 3});
        unsigned result = churn(old[0]);
        hash = hash * 31 + result;
    }
    return hash;
}

static void last_error(int first)
{
    static double roots[20];
    errno = 0;
    for (int i = 0; i < 20; i++) // expect: doall doubt(errno)
        roots[i] = sqrt(first + i);
    printf("%m %g\n", roots[4]);
}

int main(int argc, char **argv)
{
    unsigned one = environment();
    unsigned other = stages(argc > 1);
    printf("%u %u %u\n", one, other, entries());
    printf("%u %u\n", messages(argc), old_seeds());
    last_error(2 - argc);
    return 0;
}
