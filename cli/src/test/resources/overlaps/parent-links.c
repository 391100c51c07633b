/* Recursive calls that may write their parent are no tasks, though in this run only one child of each does. */
#include <stdio.h>
#include <stdlib.h>

struct office {
    struct office *up, *first, *next, *left, *right;
    struct {
        int *inbox;
    } mail;
    struct record {
        long done;
    } *record;
    long work, results[2];
    int slot, urgent;
};

static struct office *build(struct office *up, int slot, int depth)
{
    struct office *office = calloc(1, sizeof *office);
    *office = (struct office){.up = up, .slot = slot, .urgent = up && slot == 0, .work = depth + slot};
    office->record = calloc(1, sizeof *office->record);
    if (depth > 0) {
        office->first = office->left = build(office, 0, depth - 1);
        office->first->next = office->right = build(office, 1, depth - 1);
    }
    return office;
}

static long toil(long seed)
{
    for (int i = 0; i < 300; i++)
        seed = (seed * 31 + i) % 1009;
    return seed;
}

static void post(int **box, int *letter)
{
    *box = letter;
}

static void escalate(struct office *office)
{
    if (office->urgent)
        post(&office->up->mail.inbox, &office->slot);
}

static void walk(struct office *office)
{
    for (struct office *below = office->first; below; below = below->next) // expect: sequential
        walk(below); // expect: no-task near-miss(office->up->mail.inbox)
    office->work = toil(office->work);
    escalate(office);
}

static void halve(struct office *office)
{
    if (!office)
        return;
    halve(office->left); // expect: no-task near-miss(office->up->slot)
    halve(office->right);
    struct office *boss = office->up;
    office->work = toil(office->work);
    if (office->urgent)
        boss->slot = boss->slot == 1;
}

/* Its own record, and its own slot of the parent's. */
static void report(struct office *office)
{
    if (!office)
        return;
    report(office->left);  // expect: spmd(report)
    report(office->right); // expect: spmd(report)
    office->record->done = toil(office->work + office->results[0]);
    if (office->up)
        office->up->results[office->slot] = office->record->done;
}

int main(void)
{
    struct office *top = build(NULL, 0, 5);
    walk(top);
    halve(top);
    report(top);
    printf("%ld %d\n", top->record->done, *top->mail.inbox);
    return 0;
}
