/* A test for errors belongs with the stream call before it, and does not tie input to output. */
#include <stdio.h>

static unsigned churn(unsigned x)
{
    for (int r = 0; r < 300; r++)
        x = (x ^ x >> 11) * 2246822519u + r;
    return x;
}

int main(void)
{
    FILE *in = tmpfile();
    fputs("a line of some length", in);
    rewind(in);
    for (;;) { // expect: pipeline stages(SPS)
        int c = getc(in);
        if (ferror(in) || c == EOF)
            break;
        unsigned x = churn(c);
        printf("%u\n", x);
        if (ferror(stdout))
            puts("lost");
    }
    return 0;
}
