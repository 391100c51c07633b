/* With an argument, all nodes report to one list; without, no run shows that they could. */
#include <stdio.h>

#define N 1023

static unsigned values[N], list[N], listed;
static int reporting;

static void visit(int node)
{
    if (node >= N)
        return;
    for (int r = 0; r < 300; r++)
        values[node] = (values[node] ^ values[node] >> 13) * 1274126177u + (unsigned)node;
    if (reporting)
        list[listed++] = values[node];
    visit(2 * node + 1);
    visit(2 * node + 2);
}

int main(int argc, char **argv)
{
    reporting = argc > 1 && argv[1][0];
    visit(0);
    printf("%u\n", values[N - 1]);
    return 0;
}
