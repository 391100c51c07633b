/* An update is a reduction only if its conversions let the order of the operands change. */
#include <math.h>
#include <stdio.h>

#define N 60

static int v[N];

int main(void)
{
    for (int i = 0; i < N; i++)
        v[i] = i * 137 % 601 - 200;
    unsigned char checksum = 1;
    long wide = 0;
    float halves = 0;
    double scale = 1;
    _Complex double z = 0;
    _Bool any = 0, odd = 0;
    for (int i = 0; i < N; i++) { // expect: reduction reduce(+:checksum) reduce(+:wide) reduce(|:any)
        checksum += v[i];
        wide = v[i] + wide - i;
        any |= v[i] > 390;
    }
    for (int i = 0; i < N; i++) { // expect: reduction reduce(+:halves) reduce(*:scale) reduce(+:z) caveat(rounding)
        halves += v[i] * 0.5;
        scale /= 1 + i % 2;
        z += v[i];
    }
    double dot = 0, horner = 0;
    for (int i = 0; i < N; i++) // expect: reduction reduce(+:dot)
        dot = fma(v[i], i, dot);
    for (int i = 0; i < 5; i++) // expect: blocked raw(horner)
        horner = fma(horner, 2, v[i]);
    printf("%g %g\n", dot, horner);
    int truncated = 0, narrowed = 0, quotient = 1 << 30, modular = 0, doubled = 0, shifted = 1;
    for (int i = 0; i < N; i++) // expect: blocked raw(truncated)
        truncated += v[i] * 0.3;
    for (int i = 0; i < N; i++) // expect: blocked raw(narrowed)
        narrowed = (signed char)(narrowed + v[i]);
    for (int i = 0; i < N; i++) // expect: blocked raw(quotient)
        quotient /= 1 + (i % 9 == 0);
    for (int i = 0; i < N; i++) // expect: blocked raw(modular)
        modular = (modular + v[i]) % 97;
    for (int i = 0; i < 9; i++) // expect: blocked raw(doubled)
        doubled += doubled + v[i];
    for (int i = 0; i < 9; i++) // expect: blocked raw(shifted)
        shifted <<= i % 2;
    for (int i = 0; i < N; i++) // expect: blocked raw(odd)
        odd += v[i] % 2;
    int *cursor = v;
    for (int i = 0; i < N; i++) // expect: blocked raw(cursor)
        cursor += v[i] > 0;
    printf("%d %ld %g %g %g %d %d\n", checksum, wide, halves, scale, __real__ z, any, odd);
    printf("%d %d %d %d %d %d %d\n", truncated, narrowed, quotient, modular, doubled, shifted, (int)(cursor - v));
    return 0;
}
