/* library.c is compiled without tracing. */
#include "advise.h"

struct vector {
    int length;
    double *cells;
};

double dot(const double *ADVISE_REF ADVISE_NOCAPTURE a, const double *ADVISE_REF ADVISE_NOCAPTURE b, int n) ADVISE_STATELESS;
double norm(const struct vector *ADVISE_REF ADVISE_NOCAPTURE v) ADVISE_STATELESS;
void fill(double *ADVISE_KILLS ADVISE_NOCAPTURE out, int n, double value) ADVISE_STATELESS;
void fill_some(double *ADVISE_MOD ADVISE_NOCAPTURE out, int n, double value) ADVISE_STATELESS;
const double *largest(const double *ADVISE_REF a, int n) ADVISE_RETALIAS(0) ADVISE_STATELESS;
void emit(double value) ADVISE_SYSCALL;
int ticket(void) ADVISE_COMMUTATIVE;
int remember(const double *ADVISE_REF a);
double *borrowed(void);
double bare(double x);

struct handle;
struct handle *handle_new(int seed) ADVISE_CONSTRUCTOR(handle_free) ADVISE_STATELESS;
int handle_next(struct handle *ADVISE_REF ADVISE_MOD h) ADVISE_STATELESS;
void handle_free(struct handle *ADVISE_MOD h) ADVISE_STATELESS;
