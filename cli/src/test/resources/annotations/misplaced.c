/* A plain compiler takes all of this. */
#include "advise.h"

static int value ADVISE_STATELESS;                     // check: error
int twice(int ADVISE_REF x);                           // check: error
int each(void (*visit)(int *ADVISE_REF p), int *list); // check: error
int *pick(int *a, int n) ADVISE_RETALIAS(1);           // check: error
int *make(void) ADVISE_CONSTRUCTOR(missing);           // check: error
int size(void) ADVISE_CONSTRUCTOR(free);               // check: error
int *ADVISE_MOD result(void);                          // check: error
ADVISE_KILL(&value);                                   // check: error

int main(void)
{
    int cells[2] = {0, 0}, *p = cells;
    ADVISE_KILL(value); // check: error
    ADVISE_KILL(p++);   // check: error
    return p != cells;
}
