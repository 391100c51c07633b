/* Holds no focused loop, and is compiled without knowing who calls it. */

int ticket(void)
{
    static struct { int next; } state = {10};
    static int next, *cursor = &next;
    return state.next++ + (*cursor)++;
}

void scale(to, from, n) double *to; const double *from;
{
    for (int i = 0; i < n; i++) /* outside: undecided */
        to[i] = 2 * from[i];
}

void fill(int *cells, int n, int value)
{
    for (int i = 0; i < n; i++) /* outside: undecided */
        cells[i] = value;
}

int interpret(int start)
{
    enum { FIRST = 7 };
    static int calls = FIRST;
    static void *const table[] = {&&one, &&two};
    goto *table[start];
one:
    return calls++ + interpret(1);
two:
    return calls;
}
