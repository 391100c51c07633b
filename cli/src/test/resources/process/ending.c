/* Runs a parallel loop, then ends in the way that its argument names, from within another loop. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int squares[100];

static void farewell(void)
{
    printf("%d\n", squares[9]);
}

static void on_interrupt(int number)
{
    exit(number);
}

static void pass_on(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void raise_again(int number)
{
    raise(number);
}

static int descend(int depth)
{
    volatile char pad[4096];
    pad[0] = (char)depth;
    return descend(depth + 1) + pad[0];
}

static void end(const char *how)
{
    if (!strcmp(how, "interrupt"))
        kill(getpid(), SIGINT);
    if (!strcmp(how, "terminate"))
        kill(getpid(), SIGTERM);
    if (!strcmp(how, "abort"))
        abort();
    if (!strcmp(how, "crash"))
        *(volatile int *)(long)squares[4] = 1;
    if (!strcmp(how, "overflow"))
        descend(0);
    if (!strcmp(how, "handler") && signal(SIGINT, on_interrupt) == SIG_DFL)
        raise(SIGINT);
    if (!strcmp(how, "reraise") && signal(SIGTERM, pass_on) == SIG_DFL)
        raise(SIGTERM);
    struct sigaction once = {.sa_handler = raise_again, .sa_flags = SA_RESETHAND};
    if (!strcmp(how, "one-shot") && !sigaction(SIGTERM, &once, 0))
        raise(SIGTERM);
    if (!strcmp(how, "exit"))
        exit(3);
    if (!strcmp(how, "_exit"))
        _exit(4);
    if (!strcmp(how, "exec"))
        execlp("sh", "sh", "-c", "exit 5", (char *)0);
}

int main(int argc, char **argv)
{
    /* A test runner in the background starts its children with SIGINT ignored. */
    signal(SIGINT, SIG_DFL);
    atexit(farewell);
    for (int i = 0; i < 100; i++)
        squares[i] = i * i;
    for (int i = 0; i < 10; i++)
        if (i == 5 && argc > 1)
            end(argv[1]);
    return 0;
}
