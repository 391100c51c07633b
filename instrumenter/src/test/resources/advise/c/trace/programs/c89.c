/* Old C, which also has to compile under -std=c89 -pedantic-errors. */
char *strchr();
unsigned long strlen();
int printf(const char *, ...);
struct span {
    int first, last;
};

static width(range, scale)
register struct span range;
register scale;
{
    return (range.last - range.first) * scale;
}

main()
{
    static char line[] = "key=value";
    register struct span range;
    auto i, counts[2];

    range.first = 1;
    range.last = strchr(line, '=') - line;
    for (i = 0; i < 2; i++)
        counts[i] = width(range, i) + abs(-i);
    printf("%d %d\n", counts[1], (int)strlen(line));
    return 0;
}
