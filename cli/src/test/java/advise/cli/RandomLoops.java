package advise.cli;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A C program of small random loops over a few scalars and a work array, so that many are parallel for one reason or
 * another. Each function prints some of its variables, which leaves the others dead. In a build with OpenMP the first
 * iteration stalls, so that the other threads overtake it.
 */
final class RandomLoops {
    private static final String PRELUDE = """
            #include <stdio.h>
            #include <unistd.h>
            #ifdef _OPENMP
            #define STALL if (i == 0) usleep(300);
            #else
            #define STALL
            #endif
            static const unsigned v[] = {5, 2, 9, 0, 7, 12, 3, 8, 1, 6, 11, 4};
            static void put(unsigned *to, unsigned x) { *to = x; }
            static void add(unsigned *to, unsigned x) { *to += x; }
            static unsigned larger(unsigned a, unsigned b) { return a > b ? a : b; }
            static void show(unsigned *out) { for (int k = 0; k < 12; k++) printf("%u ", out[k]); puts(""); }
            """;
    private static final String FUNCTION = """
            static void f%d(unsigned n) {
                unsigned a = 3, b = 1, j = 0, w[3] = {4, 5, 6}, out[12] = {0};
                static unsigned g = 2;
                for (unsigned i = 0; i < 12; i++) {
            %s    }
                printf("%s %%u %%u %%u ", %s, %s, %s);
                show(out);
            }
            """;

    private final Random random;

    RandomLoops(long seed) {
        random = new Random(seed);
    }

    String program(int functions) {
        var text = new StringBuilder(PRELUDE);
        for (int f = 0; f < functions; f++) {
            String body = statements(2, true) + "STALL\n" + (random.nextBoolean() ? statement(1, true) : "");
            text.append(FUNCTION.formatted(f, body, "f" + f, result(), result(), result()));
        }
        String calls =
                IntStream.range(0, functions).mapToObj(f -> "f" + f + "(2);").collect(Collectors.joining());
        return text + "int main(void) {" + calls + "}\n";
    }

    private String statements(int depth, boolean mayLoop) {
        return statement(depth, mayLoop) + (random.nextBoolean() ? statement(depth, mayLoop) : "");
    }

    private String statement(int depth, boolean mayLoop) {
        return switch (depth == 0 ? -1 : random.nextInt(8)) {
            case 0 -> "if (" + test() + ") {\n" + statements(depth - 1, mayLoop) + "}\n";
            case 1 ->
                "if (" + test() + ") {\n" + statement(depth - 1, mayLoop) + "} else {\n" + statement(depth - 1, mayLoop)
                        + "}\n";
            case 2, 3 ->
                mayLoop
                        ? "for (j = 0; j < " + any("3", "n", "i % 3", "1 + i % 2") + "; j++) {\n"
                                + statements(depth - 1, false) + "}\n"
                        : simple();
            default -> simple();
        };
    }

    private String simple() {
        String form = any(
                "X = E;",
                "X = E;",
                "X = E;",
                "X += E;",
                "X += E;",
                "X++;",
                "X += n;",
                "X -= 2;",
                "X ^= E;",
                "X = E - X;",
                "out[i] += E;",
                "out[i] += X;",
                "out[i] += X++;",
                "if (E > X) X = E;",
                "X = X < E ? X : E;",
                "X = larger(E, X);",
                "put(&X, E);",
                "add(&X, E);",
                "{ unsigned t = X; X = t + E; }",
                "X = X || E > 8;",
                "if (v[i] > 8) continue;");
        return form.replace("X", variable()).replace("E", value()) + "\n";
    }

    private String test() {
        return any("v[i] % 2", "v[i] % 2", "i > 0", "i == 5", "i < 11", "n", "!n", variable() + " > 4");
    }

    private String value() {
        return any("v[i]", "v[i]", "(v[i] + i)", "i", "1", "n", variable(), "(v[i] + " + variable() + ")");
    }

    private String variable() {
        return any("a", "a", "a", "b", "g", "g", "w[0]", "w[i % 3]", "w[j % 3]");
    }

    private String result() {
        return any("0", "0", "a", "a", "b", "g", "j", "w[0]", "w[2]");
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
