/* Sweeps over 16 MB of bytes, then scatters writes over them, whose shadow takes 256 MB. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    enum { N = 16 << 20 };
    unsigned char *bytes = malloc(N);
    unsigned sum = 0;
    errno = EDOM;
    for (int i = 0; i < N; i++)
        bytes[i] = (unsigned char)(i * 7);
    for (int i = 0; i < N; i += 4096)
        sum += bytes[i + 1];
    for (unsigned i = 0, at = 1; i < N / 4; i++, at = at * 69069 + 1)
        bytes[at >> 8]++;
    printf("%u %d\n", sum, errno == EDOM);
    return 6;
}
