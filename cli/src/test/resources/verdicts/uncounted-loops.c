/* Independent bodies do not help a loop whose number of iterations is not known at its start. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define N 40

struct vector {
    int n;
    unsigned item[N];
};

static unsigned a[256];
static int limit = N, calls, stride = 1;

static int size(const struct vector *v) { return v->n; }
static int counted_size(void) { return calls++, N; }
static void shrink(int i) { limit -= i == 5; }
static void hurry(int i) { stride = 1 + (i > 9); }

int main(int argc, char **argv)
{
    (void)argv;
    char text[] = "a short text";
    struct vector store = {N, {0}}, *v = &store;
    for (int i = 0; i < v->n; i++) // expect: doall
        v->item[i] = i;
    for (int i = 0; i < size(v); i++) // expect: doall
        v->item[i] += 3;
    for (size_t i = 0; i < strlen(text); i++) // expect: doall
        a[i] = text[i];
    for (size_t i = 0; i < strlen(text); i++) // expect: blocked because(not-counted)
        text[i] = i == 7 ? 0 : (char)toupper(text[i]);
    for (int i = 0; text[i]; i++) // expect: blocked because(not-counted)
        a[i]++;
    for (int i = 0; i < counted_size(); i++) // expect: blocked because(not-counted)
        a[i]++;
    for (int i = 0; i < limit; i++) { // expect: blocked because(not-counted)
        a[i]++;
        shrink(i);
    }
    for (int i = 0; i < N; i += stride) { // expect: blocked because(not-counted)
        hurry(i);
        a[i]++;
    }
    for (int i = 0; i < v->n; i++) { // expect: blocked because(not-counted)
        if (argc > 5)
            v->n = 0;
        a[i]++;
    }
    for (int i = 0; i < N; i++) { // expect: blocked because(not-counted)
        if (argc > 5)
            i++;
        a[i]++;
    }
    for (int i = 1; i < N; i *= 2) // expect: blocked raw(i)
        a[i]++;
    for (double x = 0; x < 1; x += 0.1) // expect: blocked raw(x)
        a[(int)(x * 100)]++;
    for (unsigned i = N - 1; i < N; i--) // expect: blocked because(not-counted)
        a[i]++;
    for (unsigned char c = 0; c < 250; c += 100) // expect: blocked because(not-counted)
        a[c]++;
    for (volatile int i = 0; i < N; i++) // expect: blocked raw(i)
        a[i]++;
    unsigned h = calls;
    for (int i = 0; i < 256; i++)
        h = h * 31 + a[i] + v->item[i % N];
    printf("%u %s\n", h, text);
    return 0;
}
