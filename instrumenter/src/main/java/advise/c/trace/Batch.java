package advise.c.trace;

import static java.util.stream.Collectors.joining;

import advise.c.trace.walks.Motion;
import advise.model.Unit;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A leaf that runs without hooks, and reports its accesses at its end. {@code advise_trace.h} explains the words that
 * it keeps meanwhile.
 *
 * @param counter that of its body, which the runtime counts
 * @param columns in the order in which an iteration reaches them
 */
record Batch(int region, int counter, List<Column> columns) {
    /** {@code __advise_walk_words}. */
    private static final int FIXED_WORDS = 5;

    private static final String WORDS = "__advise_batch";
    private static final String ROW = "__advise_row";

    /** The cleanup of the words reports them, and so covers every way out of the loop. */
    private static final String DEFINITIONS = """
            static const struct __advise_column __advise_columns_%1$d[] = {%2$s{0}};
            static const struct __advise_plan __advise_plan_%1$d = {&%3$s, __advise_columns_%1$d, %1$d, %4$d, %5$d, %6$d};
            static __inline__ __attribute__((__always_inline__)) void __advise_close_%1$d(unsigned long (*__words)[%7$d])
            { __advise_finish(&__advise_plan_%1$d, %8$s); }
            """;

    /** One site, and how its address moves. */
    record Column(int site, boolean writes, Motion motion) {
        private int words() {
            return motion instanceof Motion.Steps ? 1 : motion == Motion.Unknown.EVEN ? 2 : 0;
        }

        private String definition() {
            String kind = List.of("listed", "stepped", "measured").get(words());
            long step = motion instanceof Motion.Steps steps ? steps.count() : 0;
            return "{%d, %d, __advise_%s, %d}, ".formatted(site, writes ? 1 : 0, kind, step);
        }
    }

    /** For file scope. */
    String definitions(Unit unit) {
        return DEFINITIONS.formatted(
                region,
                columns.stream().map(Column::definition).collect(joining()),
                Hooks.UNIT,
                counter,
                unit.counters().get(counter).cost(),
                columns.size(),
                wordCount(),
                copyOf("(*__words)"));
    }

    /** Items for the start of a block that holds only the loop. */
    String open() {
        return (lists() ? " register unsigned long *%s = %s;".formatted(ROW, Hooks.hook("rows", Hooks.FRAME)) : "")
                + " unsigned long %s[%d] __attribute__((__cleanup__(__advise_close_%d))) = {0};"
                        .formatted(WORDS, wordCount(), region)
                + Hooks.statement(Hooks.hook("open_batch", WORDS, plan(), Hooks.FRAME));
    }

    String iterate() {
        String drain = "%s ? (void)(%s = %s) : (void)0"
                .formatted(Hooks.hook("is_full", "++" + ROW), ROW, Hooks.hook("drain", plan(), copyOf(WORDS)));
        return Hooks.sequence(lists() ? drain : "", Hooks.hook("next_row", WORDS));
    }

    String done() {
        return Hooks.hook("test_failed", WORDS);
    }

    String event(int site, String address, String size) {
        int index = columns.stream().map(Column::site).toList().indexOf(site);
        int words = columns.get(index).words();
        return words == 0
                ? Hooks.hook("list", ROW, index, address, size)
                : Hooks.hook(words == 1 ? "step" : "measure", WORDS, index, wordsBefore(index), address, size);
    }

    private String plan() {
        return "&__advise_plan_" + region;
    }

    private boolean lists() {
        return columns.stream().anyMatch(column -> column.words() == 0);
    }

    private int wordsBefore(int column) {
        return columns.stream().limit(column).mapToInt(Column::words).sum();
    }

    private int wordCount() {
        return FIXED_WORDS + wordsBefore(columns.size());
    }

    private String copyOf(String words) {
        return IntStream.range(0, wordCount())
                .mapToObj(index -> words + "[" + index + "]")
                .collect(joining(", ", "(unsigned long[]){", "}"));
    }
}
