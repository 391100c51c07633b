/* Sweeps over 16 MB of bytes, whose shadow takes 256 MB; then a loop that only a whole run sees. */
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
    printf("%u %d\n", sum, errno == EDOM);
    return 6;
}
