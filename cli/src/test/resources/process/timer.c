/* A timer's handler interrupts hooks and inline accesses thousands of times. */
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

#define N 2000
static unsigned from[N], to[N], history[8];
static volatile sig_atomic_t ticks;

static void on_tick(int number)
{
    for (int i = 7; i > 0; i--)
        history[i] = history[i - 1];
    history[0] = number;
    ticks++;
}

static unsigned mix(const unsigned *value)
{
    return *value * 31 + 7;
}

int main(void)
{
    struct itimerval often = {{0, 100}, {0, 100}};
    signal(SIGALRM, on_tick);
    setitimer(ITIMER_REAL, &often, 0);
    while (ticks < 2000) {
        for (int i = 0; i < N; i++)
            to[i] = from[i] + from[N - 1 - i];
        for (int i = 1; i < N; i++)
            from[i] = mix(&to[i - 1]);
    }
    signal(SIGALRM, SIG_IGN);
    puts("done");
    return 0;
}
