/* Reductions and scratch data that are written in a roundabout way, each beside its near miss. */
#include <stdbool.h>
#include <stdio.h>

#define N 40

static int v[N], w[N], out[N], seen, toggled, peak;
static bool clean = true;

static void mark(void) { seen = 1; }

static void raise_peak(int x)
{
    if (x <= peak)
        return;
    peak = x;
}

static void handed_on(void)
{
    int s = 1, t;
    for (int i = 0; i < N; i++) { // expect: reduction reduce(+:s) private(t)
        t = s + v[i];
        out[i] += 1;
        s = t;
    }
    for (int i = 0; i < N; i++) { // expect: reduction reduce(+:s)
        int row = s;
        for (int j = 0; j < i; j++)
            row += w[j];
        s = row;
    }
    for (int i = 0; i < N; i++) { // expect: blocked raw(s)
        t = s + v[i];
        out[i] += t;
        s = t;
    }
    for (int i = 0; i < N; i++) { // expect: blocked raw(s)
        t = s;
        out[i] += 1;
        s += v[i];
        out[i] += 2;
        s = s % 7 + t;
    }
    int last = 0;
    for (int i = 0; i < N; i++) { // expect: blocked raw(s)
        last = s;
        out[i] += 1;
        s = last + v[i];
    }
    int *total = &out[1];
    for (int i = 0; i < N; i++) // expect: reduction reduce(+:total) edit(behind-pointer)
        total[0] = *total + v[i];
    _Alignas(int) unsigned char bytes[2 * sizeof(int)] = {0};
    for (int i = 0; i < N; i++) // expect: reduction reduce(+:bytes) edit(part-of-object)
        ((int *)bytes)[i % 2] += v[i];
    printf("%d %d %d\n", s, last, bytes[1]);
}

static void flags(void)
{
    int found = 0, ok = 1;
    bool odd = false, wide = false;
    for (int i = 0; i < N; i++) // expect: reduction reduce(||:seen) edit(used-in-callee) edit(truth-value)
        if (v[i] > 40)
            mark();
    for (int i = 0; i < N; i++) // expect: reduction reduce(&&:clean)
        if (v[i] > 40)
            clean = false;
    for (int i = 0; i < N; i++) { // expect: blocked waw(toggled)
        if (v[i] > 40)
            toggled = 1;
        else if (v[i] < 5)
            toggled = 0;
    }
    for (int i = 0; i < N; i++) { // expect: reduction reduce(||:found) reduce(&&:ok) reduce(^:odd)
        if (!found)
            found = v[i] == 48;
        if (ok && w[i] == 3)
            ok = 0;
        odd ^= v[i] > 20;
    }
    for (int i = 0; i < N; i++) // expect: blocked raw(wide)
        wide ^= v[i];
    printf("%d %d %d %d %d %d %d\n", seen, clean, toggled, found, ok, odd, wide);
}

static void extremes(void)
{
    int best = 0;
    for (int i = 0; i < N; i++) // expect: reduction reduce(max:peak) edit(used-in-callee)
        raise_peak(v[i]);
    for (int i = 0; i < N; i++) // expect: reduction reduce(max:best)
        if (v[i] > best)
            if (w[i] > 0)
                best = v[i];
    int divisor = 0;
    for (int i = 0; i < N; i++) // expect: blocked raw(divisor)
        if (v[i] > divisor && 360 % v[i] == 0)
            divisor = v[i];
    printf("%d %d %d\n", peak, best, divisor);
}

static void overwritten_now_and_then(int argc)
{
    int t = 3, s = 0;
    for (int i = 0; i < N; i++) { // expect: blocked war(t)
        out[i] += t;
        if (i == N - 1)
            t = 5;
    }
    for (int i = 0; i < N; i++) { // expect: reduction reduce(+:s) caveat(assignment-not-run)
        s += v[i];
        if (argc > 5)
            s = 0;
    }
    printf("%d %d\n", t, s);
}

static void scratch(void)
{
    struct header {
        unsigned kind : 3, size : 5;
    } filled, half = {0};
    for (int i = 0; i < N; i++) { // expect: doall private(filled)
        filled.kind = v[i];
        filled.size = filled.kind + i;
        out[i] += filled.kind * filled.size;
    }
    for (int i = 0; i < N; i++) { // expect: blocked raw(half)
        half.kind = v[i];
        out[i] += half.size;
        half.size = i;
    }
    static union {
        struct header fields;
        unsigned char byte;
    } packet;
    for (int i = 0; i < N; i++) { // expect: doall firstprivate(packet)
        packet.fields.kind = v[i];
        packet.fields.size = i;
        out[i] += packet.byte;
    }
    static struct {
        char tag;
        unsigned low : 3, middle : 30, : 0, high : 4;
    } split[N + 1];
    for (int i = 0; i < N; i++) { // expect: doall
        split[i].middle = v[i];
        split[i + 1].high = v[i];
    }
    for (int i = 0; i < N; i++) { // expect: blocked
        split[i].middle = split[i].high;
        split[i + 1].low = v[i];
    }
    out[0] += split[9].low + split[9].middle;
    int row[2], *last = NULL;
    for (int i = 0; i < N; i++) { // expect: doall lastprivate(row) edit(behind-pointer)
        last = row;
        row[0] = row[1] = v[i];
    }
    printf("%d\n", last[1]);
}

static void forms(void)
{
    enum side { LEFT, RIGHT, SIDES };
    for (enum side side = LEFT; side < SIDES; side++) // expect: doall edit(loop-form)
        out[side] += 1;
    for (size_t i = N - 1; i != (size_t)-1; i--) // expect: doall edit(loop-form)
        out[i] += 2;
    for (size_t i = 0; i != N; i++) // expect: doall
        out[i] += 3;
    for (int i = 0; i < N; (void)i++) // expect: doall edit(loop-form)
        out[i] += 4;
}

static void steps(int argc)
{
    int k = 0, step;
    for (int i = 0; i < 9; i++) { // expect: doall linear(k) lastprivate(step) edit(step-has-no-name)
        step = argc + 1;
        out[k] += i;
        k += step;
    }
    int *p = out;
    for (int i = 0; i < 9; i++) { // expect: doall linear(p) edit(step-has-no-name)
        int width = v[0] / 3;
        for (int j = 0; j < width; j++)
            *p++ += j;
    }
    p = out;
    for (int i = 0; i < 9; i++) { // expect: blocked raw(p)
        int width = v[i] % 3;
        for (int j = 0; j < width; j++)
            *p++ += j;
    }
    for (int i = 0; i < 9; i++) { // expect: blocked raw(step)
        out[k] += i;
        k += step;
        step = argc;
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    for (int i = 0; i < N; i++) {
        v[i] = (i * 37 + 11) % 53;
        w[i] = (i * 29 + 5) % 31 - 15;
    }
    handed_on();
    flags();
    extremes();
    overwritten_now_and_then(argc);
    scratch();
    forms();
    steps(argc);
    unsigned h = 0;
    for (int i = 0; i < N; i++)
        h = h * 31 + out[i];
    printf("%u\n", h);
    return 0;
}
