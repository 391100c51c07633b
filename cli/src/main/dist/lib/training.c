/* bin/advise runs this once, to learn which Java classes a compilation and a report need. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct node {
    struct node *next;
    double weights[4];
} node;

static int visits;

static double total(const node *list)
{
    double sum = 0;
    while (list && visits++ >= 0) {
        for (int i = 0; i < 4; i++)
            sum += list->weights[i] > 0 ? sqrt(list->weights[i]) : 1.0;
        list = list->next;
    }
    return sum;
}

int main(int count, char **words)
{
    node first = {.weights = {1, 2}};
    first.next = (node *)calloc(1, sizeof(node));
    switch (count) {
    case 1:
        break;
    default:
        if (strlen(words[1]) == 0)
            goto done;
    }
    printf("%f\n", total(&first));
done:
    free(first.next);
    return 0;
}
