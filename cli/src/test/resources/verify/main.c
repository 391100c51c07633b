/* Two recursions in two files. Its argument makes the program, or that of faulty.c, misbehave. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

long sound(int n);
long faulty(int n);
double misbehave(const char *how);

int main(int argc, char **argv)
{
    const char *how = argc > 1 ? argv[1] : "";
    int n = 0;
    if (scanf("%d", &n) != 1)
        return 3;
    double extra = misbehave(how);
    printf("%ld\n", sound(n));
    printf("%ld\n", faulty(n));
    printf("root %.17g\n", sqrt(n + (strcmp(how, "file") ? extra : 0)));
    if (!strcmp(how, "clock"))
        printf("process %d\n", (int)getpid());
    FILE *out = fopen(argc > 2 ? argv[2] : "result.txt", "w");
    return !out || fprintf(out, "%d %.17g\n", n, extra) < 0 || fclose(out);
}
