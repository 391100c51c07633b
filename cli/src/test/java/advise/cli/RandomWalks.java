package advise.cli;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A C program of random loops over overlapping parts of one array. Many of their addresses are evenly spaced, and many
 * only look so: by a step that is skipped, a narrow counter, or an offset in memory that the loop itself changes.
 */
final class RandomWalks {
    private static final String PRELUDE = """
            #include <stdio.h>
            static unsigned all[40000], *const m = all + 20000;
            static struct pair { unsigned x, y; } pairs[8000];
            static double reals[3000];
            static int shift, shifts[2], *reach = &shift;
            static unsigned *rows[2] = {m, m + 5};
            static unsigned peek(const unsigned *at) { return at[0] + at[1]; }
            static unsigned sum(const unsigned *at, int n) { return n ? at[n] + sum(at, n - 1) + peek(at) : 0; }
            """;

    private static final String FUNCTION = """
            static unsigned f%d(int n, int gap) {
                unsigned t = 1;
                for (int round = 0; round < 3; round++) {
                    int i = 0, j = 2, k = 0;
                    unsigned char narrow = 250;
                    unsigned *p = m + round, *q = m + 30;
                    struct pair *s = pairs + 4000;
                    shift = shifts[0] = 0;
                    %s
                out:
                    t += m[%s];
                }
                return t;
            }
            """;

    private final Random random;
    private boolean writes;

    RandomWalks(long seed) {
        random = new Random(seed);
    }

    String program(int functions) {
        var text = new StringBuilder(PRELUDE);
        for (int f = 0; f < functions; f++) {
            text.append(FUNCTION.formatted(f, loop(), any("0", "n - 1", "n", "i", "3")));
        }
        String calls = IntStream.range(0, functions)
                .mapToObj(f -> "t += f%d(%s, %s);".formatted(f, any("3", "12", "12", "40", "600"), any("0", "1", "3")))
                .collect(Collectors.joining("\n"));
        return text + "int main(void) { unsigned t = 0;\n" + calls + "printf(\"%u\\n\", t); }\n";
    }

    private String loop() {
        writes = random.nextInt(4) > 0;
        String body = IntStream.range(0, 1 + random.nextInt(5))
                .mapToObj(index -> statement() + "\n")
                .collect(Collectors.joining("", "{\n", "}"));
        return any(
                        "for (i = 0; i < n; i++) B",
                        "for (i = 0; i < n; i++) B",
                        "for (i = n; i > 0; i -= 1) B",
                        "for (i = 0; i < n && m[i] % 31 != 30; i += 2, k = i) B",
                        "while (i++ < n) B",
                        "while (++i < n || (i < 20 && m[i] % 2)) B",
                        "do B while (++i < n);")
                .replace("B", body);
    }

    private String statement() {
        return switch (random.nextInt(10)) {
            case 0, 1 ->
                any("p++;", "q -= 2;", "j += gap;", "j = j + 1;", "k = i + 1;", "k = 2 * i;", "narrow++;", "s--;");
            case 2 -> any("if (i % 3 == 1) ", "if (t % 4 == 0) ", "if (i > 4) ") + statement();
            case 3 ->
                any(
                        "if (i == 9) break;",
                        "if (i == 10 || m[i + 1] % 29 == 28) goto out;",
                        "if (i == 11) return m[i];",
                        "if (i % 4 == 2) continue;",
                        "j = i - j;",
                        "t += i % 2 ? " + place() + " : 0;",
                        "t += sum(m + i, 2);",
                        writes ? any("shift++;", "++*reach;", "shifts[0] ^= 1;", "rows[0] = m + i % 3;") : ";");
            default ->
                writes && random.nextBoolean()
                        ? place() + any(" = t;", " += i;", " = t + i;")
                        : "t += (unsigned)" + place() + ";";
        };
    }

    private String place() {
        return any(
                        "m[I]",
                        "m[I]",
                        "m[I]",
                        "m[I]",
                        "p[I]",
                        "*(q + I)",
                        "*p++",
                        "rows[0][I]",
                        "s->y",
                        "s[i].x",
                        "reals[i]",
                        "((unsigned char *)m)[I]")
                .replace("I", index());
    }

    private String index() {
        return any(
                "i",
                "i",
                "i",
                "i + 1",
                "i - 2",
                "n - i",
                "4",
                "j",
                "k",
                "i * gap",
                "narrow",
                "i + shift",
                "i + shifts[0]",
                "i / 2",
                "(i << 1)",
                "(unsigned char)i",
                "t % 8");
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
