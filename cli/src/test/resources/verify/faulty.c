/* Only a file with a change is compiled with OpenMP, so these faults belong to the change in faulty. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int racing;
long latest;

double misbehave(const char *how)
{
    racing = !strcmp(how, "race");
#ifdef _OPENMP
    if (!strcmp(how, "crash"))
        abort();
    if (!strcmp(how, "status"))
        exit(7);
    if (!strcmp(how, "hang"))
        pause();
    if (!strcmp(how, "slow") && strcmp(getenv("OMP_NUM_THREADS"), "2") == 0)
        usleep(400000);
    return !strcmp(how, "wrong") || !strcmp(how, "file") ? 1 : !strcmp(how, "rounding") ? 1e-12 : 0;
#else
    return 0;
#endif
}

long faulty(int n)
{
    if (racing && n == 9) {
        latest = n;
        usleep(200);
    }
    if (n < 2)
        return 1;
    return faulty(n - 1) + 2 * faulty(n - 2);
}
