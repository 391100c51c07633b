/* The first loop runs before the fork, the second in each of three processes. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static int before[40], after[7];

int main(void)
{
    for (int i = 0; i < 40; i++)
        before[i] = i;
    int child = fork() == 0 || fork() == 0;
    for (int i = 0; i < 7; i++)
        after[i] = before[i] + child;
    if (child)
        _exit(after[6] != 7);
    while (wait(0) > 0)
        ;
    printf("%d\n", after[6]);
    return 0;
}
