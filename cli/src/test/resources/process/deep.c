/* Recursion that takes most of the default stack in the plain build. */
#include <pthread.h>
#include <stdio.h>
static int visited[16];

__attribute__((noinline)) static long descend(long depth)
{
    if (depth == 0)
        return 0;
    long below = descend(depth - 1);
    for (int i = 0; i < 2; i++)
        visited[(depth + i) % 16] += visited[below % 16] & 1;
    return (below * 3 + depth) % 1000003;
}

static void *work(void *depth)
{
    printf("%ld\n", descend((long)depth));
    return 0;
}

int main(void)
{
    pthread_t thread;
    work((void *)200000);
    return pthread_create(&thread, 0, work, (void *)200000) || pthread_join(thread, 0);
}
