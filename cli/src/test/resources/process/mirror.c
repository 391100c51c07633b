/* Maps one file twice, so that the second loop carries a dependence under two addresses. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static int *map(int file, long offset)
{
    return mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, file, offset);
}

int main(void)
{
    int file = fileno(tmpfile());
    if (ftruncate(file, 8192) || munmap(map(file, 0), 4096))
        return 1;
    int *first = map(file, 0), *second = map(file, 4096);
    for (int i = 1; i < 100; i++)
        first[i] = second[i - 1] + 1;
    int *mirror = map(file, 0);
    for (int i = 1; i < 100; i++)
        first[i] = mirror[i - 1] + 1;
    printf("%d\n", first[99]);
    return 0;
}
