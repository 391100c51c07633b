package advise.cli;

import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Random loops over pointers, arrays, structs and callees, without undefined behaviour. Without an argument the program
 * gives them separate arrays, wide rows and distinct indices, and takes no rare branch. With one it is hostile: pointers
 * overlap, rows are short or zero, indices repeat, and rare branches run.
 */
final class RandomAccesses {
    private static final String[] HEADERS = {
        "for (int i = 0; i < n; i++)",
        "for (int i = n - 1; i >= 0; i--)",
        "for (int i = 0; i < n; i += 2)",
        "for (unsigned i = 0; i < (unsigned)n; i++)",
        "for (size_t i = 0; i != (size_t)n; i++)",
        "for (int i = 1; i < s->n; i++)",
        "for (int i = k; i < n; i++)",
        "for (int i = 0; i < N; i++)"
    };
    private static final String[] INNER = {
        "for (int j = 0; j < n; j++)", "for (int j = 0; j < m; j++)", "for (int j = 0; j <= (int)i; j++)",
        "for (int j = i + 1; j < n; j++)", "for (int j = 0; j < N; j++)", "for (int j = 1; j < k; j++)"
    };
    private static final String[] PLACES = {
        "p[#]",
        "p[#]",
        "q[#]",
        "g[#]",
        "g[#]",
        "h[#]",
        "s->a[#]",
        "s->b[#]",
        "t->a[#]",
        "s->to[#]",
        "t->to[#]",
        "grid[@][@]",
        "grid[i][@]",
        "rows[i][@]",
        "pairs[#].x",
        "pairs[#].y",
        "*at(p, #)",
        "*at(g, #)",
        "either.w[#]",
        "((unsigned char *)g)[#]",
        "either.c[#]",
        "(g + k)[#]",
        "(*hidden(p))",
        "made[#]",
        "other[#]",
        "alias[#]",
        "(mode ? g : h)[#]"
    };
    private static final String[] NEAR = {
        "i",
        "i",
        "i",
        "i + 1",
        "$",
        "$",
        "i + k",
        "2 * i",
        "2 * i + 1",
        "n - 1 - (int)i + 9",
        "k",
        "idx[i]",
        "i / 2",
        "i % 4",
        "i & 7",
        "((int)i < k ? i : k)",
        "i + N",
        "i + n"
    };
    private static final String[] FAR = {
        "i * m + $",
        "i * n + $",
        "i * N + $",
        "$ * m + i",
        "i * k",
        "(unsigned char)(i * 32 * (k + 1))",
        "(unsigned)(i - k) % 16"
    };
    private static final String[] STATEMENTS = {
        "~ = ~ + 1;",
        "~ = i;",
        "~ = i;",
        "~ += ~;",
        "if (mode) ~ = ~;",
        "if ((int)i == k) ~ = 1;",
        "if ((int)i != k) ~ += ~;",
        "put(&~, ~);",
        "sum += ~;",
        "total += ~;",
        "last = ~;",
        "if (mode) last = i;",
        "act(&~);",
        "if (mode) down(&~, 2);",
        "memset(&g[i * m], 0, k * sizeof *g);",
        "fill(p + i * m, n);",
        "fill(grid[i], n);",
        "*walk++ = i;",
        "if (mode) walk++;",
        "fill(work, n); ~ = work[k];",
        "fill(work, m); ~ = work[idx[i]];",
        "fill(work, n); ~ = add(work, n);",
        "fill(work, n); ~ = add(work, m);",
        "fill(spare, n + 1); ~ = add(spare + 1, n);",
        "work[0] = i; ~ = work[k];",
        "if (!mode || i % 2) work[1] = i; ~ = work[1];",
        "fill(work, n - k * i); ~ = work[0];",
        "if (mode && i == 1) s->n = 5;",
        "{ unsigned own[12]; fill(own, 12); ~ = own[k]; }",
        "{ unsigned *b = make(); b[0] = i; ~ = b[0]; free(b); }"
    };

    private final Random random;

    RandomAccesses(long seed) {
        random = new Random(seed);
    }

    /** The loops take the place of two comments in the frame. */
    String program(String frame, int functions) {
        return frame.replace("/* functions */", each(functions, this::function))
                .replace("/* calls */", each(functions, this::call));
    }

    private String function(int number) {
        return "static unsigned f%d(unsigned *p, unsigned *q, struct s *s, struct s *t) {\n".formatted(number)
                + "unsigned sum = 0, last = 0, work[40] = {0}, *walk = p; int n = in.n, m = in.m, k = in.k, mode = in.mode;\n"
                + pick(HEADERS) + " {\n" + statement() + (random.nextInt(3) == 0 ? statement() : "") + "}\n"
                + "return " + pick("sum", "sum + last", "sum + (mode ? work[3] : 0)") + ";\n}";
    }

    private String call(int number) {
        return "reset(); check += f%d(%s, %s, &one, %s);"
                .formatted(
                        number,
                        pick("big", "big", "made", "in.mode ? g : big"),
                        pick("other", "h", "big + in.gap", "in.mode ? big + 1 : other"),
                        pick("&two", "in.mode ? &one : &two"));
    }

    private String statement() {
        boolean nested = random.nextInt(3) == 0;
        String text = fill(pick(STATEMENTS), '~', () -> pick(PLACES));
        text = fill(text, '#', () -> random.nextInt(3) == 0 ? pick(FAR) : pick(NEAR));
        text = fill(text, '@', () -> pick(NEAR))
                .replace("&((unsigned char *)g)", "&g")
                .replace("&either.c", "&either.w");
        return nested ? pick(INNER) + " { " + text.replace("$", "j") + " }\n" : text.replace("$", "i") + "\n";
    }

    private static String fill(String text, char hole, Supplier<String> filler) {
        return text.chars()
                .mapToObj(c -> c == hole ? filler.get() : Character.toString(c))
                .collect(Collectors.joining());
    }

    private static String each(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining("\n"));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
