/* Heavy work within a recurrence overlaps if the recurrence skips iterations, and only then. */
#include <stdio.h>

#define N 60

static unsigned a[N], b[N], c[N], d[N];

static unsigned churn(unsigned x)
{
    for (int r = 0; r < 300; r++)
        x = (x ^ x >> 13) * 1274126177u + r;
    return x;
}

int main(void)
{
    for (int i = 4; i < N; i++) // expect: doacross wait(4) stages()
        a[i] = churn(a[i - 4] + i);

    unsigned sum = 0;
    for (int i = 5; i < N; i++) { // expect: doacross wait(3) reduce(+:sum)
        b[i] = churn(b[i - 3] + b[i - 5] + i);
        sum += b[i];
    }

    for (int i = 4; i < N; i++) // expect: sequential
        c[i] = churn(c[i - 4] + c[i - 1] + i);

    for (int i = 4; i < N; i++) // expect: sequential
        c[i] = c[i - 4] * 3 + 1;

    for (int i = 4; i < N; i++) { // expect: sequential
        d[i] = churn(d[i - 4] + i);
        if (d[i] == 1)
            break;
    }

    printf("%u %u %u %u\n", a[N - 1], sum, c[N - 1], d[N - 1]);
    return 0;
}
