# 1 "rehearsal.c"
/* A little of everything that C programs commonly hold. See Rehearsal.java. */
enum { SIZE = 4 };
typedef struct node { struct node *next; double weights[SIZE]; } node;
extern void *malloc(unsigned long) __attribute__((__malloc__));
extern int printf(const char *, ...);
static int visits = 1;

static double total(const node *list, int count)
{
    double sum = 0;
    while (list && visits++ > 0) {
        for (int i = 0; i < count; i++)
            sum += list->weights[i] > 0 ? list->weights[i] * 2.0 : 1;
        list = list->next;
    }
    return sum;
}

int main(void)
{
    node first = {(node *)malloc(sizeof(node))};
    if (!first.next)
        return 1;
    printf("%f\n", total(&first, SIZE));
}
