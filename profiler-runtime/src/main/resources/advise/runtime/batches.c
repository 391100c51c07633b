/* The hooks for a leaf that reports its accesses at its end, or when its rows are full.

   They turn walks and listed entries into columns. Entries that prove to be evenly spaced count as
   a walk for as long as they stay so. A leaf that writes gets its frame only then, and a quiet one
   needs none. */

#ifndef BATCH_ROWS
#define BATCH_ROWS 511
#endif
#ifndef MOST_HELD_ROWS
#define MOST_HELD_ROWS (1u << 28) /* each takes a tick, and sweep.c leaves room for that */
#endif
#define FEWEST_GROUPED_ROWS 8
#define FIRST_ROW ((__advise_row_mask + 1) / sizeof(u64) - BATCH_ROWS)

typedef u64 sheet_of_rows[__advise_most_columns * __advise_column_gap]
    __attribute__((aligned(__advise_row_mask + 1)));
typedef u64 two_entries __attribute__((vector_size(16), may_alias, aligned(8)));

/* All zero but for the rows so far. Untraced code fills the other, which nothing reads. */
static sheet_of_rows listed_rows, ignored_rows;
/* The rows of the batch under way that the runtime has taken. */
static u64 rows_taken;
static u32 open_width;

INLINE u64 *entries_of(u32 k)
{
    return listed_rows + FIRST_ROW + k * __advise_column_gap;
}

unsigned long *__advise_rows(unsigned frame)
{
    if (UNLIKELY(!S.__directory && frame) && begin_unusually(frame, 0))
        end();
    return (S.__directory ? listed_rows : ignored_rows) + FIRST_ROW - 1;
}

/* Takes a walk's words, and returns those of the next. */
INLINE const u64 *take_walk(struct column *column, const struct __advise_column *planned,
                            const u64 *words, u64 count)
{
    bool measured = planned->__kind == __advise_measured;
    column->count = size_in(words[0]) ? count : 0;
    column->stride = !measured   ? planned->__step * (long)size_in(words[0])
                     : count > 1 ? (long)(words[0] - words[1])
                                 : 0;
    column->first = words[0] - (u64)column->stride * (count - 1);
    column->entries = 0;
    return words + 1 + measured;
}

INLINE bool is_evenly_spaced(const u64 *entries, u64 count, u64 first, u64 stride)
{
    two_entries expected = {first, first + stride}, strays = {0, 0};
    if (count && entries[count - 1] != first + stride * (count - 1))
        return false;
#pragma GCC unroll 2
    for (u64 row = 0; row + 1 < count; row += 2, expected += 2 * stride)
        strays |= *(const two_entries *)(entries + row) ^ expected;
    return !(strays[0] | strays[1]);
}

/* The site of an evenly spaced column may be missing from the instance's last row. */
INLINE void take_listed(struct column *column, const u64 *entries, u64 from, u64 count, bool ends)
{
    count -= ends && count && !entries[count - 1];
    if (!from) {
        column->first = entries[0];
        column->stride = count > 1 ? (long)(entries[1] - entries[0]) : 0;
        column->count = 0;
    }
    u64 stride = (u64)column->stride, expected = column->first + stride * from;
    bool even = column->count == from && column->first &&
                size_in(column->first) == size_in(expected + stride * count) &&
                is_evenly_spaced(entries, count, expected, stride);
    column->count += even ? count : 0;
    column->entries = even ? 0 : entries - from;
}

/* Takes the rows from `from` on, which are all complete unless the instance ends. */
INLINE const u64 *take_column(struct column *column, const struct __advise_plan *plan, u32 k,
                              const u64 *batch, const u64 *words, u64 from, bool ends)
{
    const struct __advise_column *planned = &plan->__columns[k];
    u64 count = batch[__advise_rows_word];
    column->site = plan->__unit->__site + planned->__site;
    column->writes = planned->__writes;
    if (planned->__kind != __advise_listed)
        return take_walk(column, planned, words, count - !(batch[__advise_reached_word] >> k & 1));
    take_listed(column, entries_of(k), from, count - from, ends);
    return words;
}

INLINE void clear_listed(u32 k, u64 count)
{
    for (u64 row = 0; row < count; row += 4)
        __builtin_memset(entries_of(k) + row, 0, 4 * sizeof(u64));
}

INLINE void count_iterations(const struct __advise_plan *plan, u64 count)
{
    plan->__unit->__counters[plan->__counter] += count;
    S.__work += count * plan->__cost;
}

static __attribute__((noinline)) void read_list_quietly(u32 site, u32 k, u64 count, bool ends)
{
    struct column column = {.site = site, .low = UINT64_MAX};
    take_listed(&column, entries_of(k), 0, count, ends);
    if (column.entries) {
        find_bounds(&column, 0, count);
        read_listed(&column, 0, count);
    } else if (column.count) {
        read_evenly(site, column.first, column.stride, column.count);
    }
    clear_listed(k, count);
}

/* The order of reads does not matter here, so each set of rows stands alone but for the walks. */
INLINE void read_quietly(const struct __advise_plan *plan, const u64 *batch, u32 id, bool ends)
{
    u64 outer = S.__context, rows = batch[__advise_rows_word],
        missed = ~batch[__advise_reached_word];
    S.__clock += top == timed;
    S.__context = context_within(&REGION(id)->entry, OWN_STEP, id);
    const u64 *words = batch + __advise_walk_words;
    for (u32 k = 0; k < plan->__width; k++, missed >>= 1) {
        const struct __advise_column *planned = &plan->__columns[k];
        u32 site = plan->__unit->__site + planned->__site;
        struct column walk;
        if (planned->__kind == __advise_listed) {
            read_list_quietly(site, k, rows - rows_taken, ends);
        } else if (ends) {
            words = take_walk(&walk, planned, words, rows - (missed & 1));
            if (walk.count)
                read_evenly(site, walk.first, walk.stride, walk.count);
        }
    }
    S.__context = outer;
}

/* Plays the next rows of the top frame, which are taken. */
static void play(u64 from, u64 until, bool ends, bool test_failed)
{
    struct rows rows = {from, until, until - 1 - test_failed, ends,
                        !ends && until < MOST_HELD_ROWS};
    origin = S.__clock + 1 - (u32)from;
    batch_lags = true;
    if (ends && until < FEWEST_GROUPED_ROWS && !from)
        play_rows(held_columns, 0, until);
    else
        play_columns(&rows, open_width);
    S.__clock = origin + (u32)until - 1;
    batch_lags = !ends && held_columns;
    open_width = ends ? 0 : open_width;
}

static void cut_batch_short(void)
{
    if (!open_width)
        return;
    for (u32 k = 0; k < open_width; k++)
        columns[k].count = MIN(columns[k].count, rows_taken);
    play(rows_taken, rows_taken, true, false);
}

static void open_frame(const struct __advise_plan *plan, const u64 *batch, u32 id)
{
    push_loop(id);
    REGION(id)->work_at_entry = batch[__advise_work_word];
    open_width = plan->__width;
    held_columns = UINT64_MAX >> (64 - open_width);
    for (u32 k = 0; k < open_width; k++) {
        columns[k].low = UINT64_MAX;
        columns[k].high = 0;
    }
}

/* Walks alone may have more rows than the clock has room for. Returns whether tracing goes on. */
static bool take_rows(const struct __advise_plan *plan, const u64 *batch, bool ends)
{
    u64 from = rows_taken, until = batch[__advise_rows_word];
    const u64 *words = batch + __advise_walk_words;
    for (u32 k = 0; k < plan->__width; k++)
        words = take_column(&columns[k], plan, k, batch, words, from, ends);
    while (UNLIKELY(until - rows_taken > MAX(MOST_HELD_ROWS, BATCH_ROWS) + 2)) {
        play(rows_taken, rows_taken + MOST_HELD_ROWS, false, false);
        rows_taken += MOST_HELD_ROWS;
        if (!housekeep())
            return false;
    }
    play(rows_taken, until, ends, batch[__advise_failed_word]);
    for (u32 k = 0; k < plan->__width; k++)
        if (plan->__columns[k].__kind == __advise_listed)
            clear_listed(k, until - from);
    return true;
}

/* Begins a hook, with the leaf's frame on top if it needs one. */
INLINE bool begin_batch(const struct __advise_plan *plan, const u64 *batch, u32 id)
{
    u32 frame = (u32)batch[__advise_frame_word];
    if (S.__directory && UNLIKELY(open_width)) {
        begin();
        if (top->region == id)
            return true;
        stop_for_jump();
        end();
    }
    if (!begin_before(frame, id))
        return false;
    if (!(REGION(id)->shape & __advise_quiet))
        open_frame(plan, batch, id);
    return true;
}

/* Where nothing is traced, the counters still tell how the work is spread. */
unsigned long *__advise_drain(const struct __advise_plan *plan, const unsigned long *batch)
{
    u32 id = plan->__unit->__region + plan->__loop;
    count_iterations(plan, BATCH_ROWS);
    if (!begin_batch(plan, batch, id))
        return ignored_rows + FIRST_ROW;
    if (open_width)
        take_rows(plan, batch, false);
    else
        read_quietly(plan, batch, id, false);
    rows_taken = batch[__advise_rows_word];
    if (!exhausted && (S.__clock >= S.__limit || rows_taken / BATCH_ROWS % 128 == 0))
        housekeep();
    end_checked();
    return listed_rows + FIRST_ROW;
}

INLINE u64 rows_drained(const struct __advise_plan *plan, u64 rows)
{
    for (u32 k = 0; k < plan->__width; k++)
        if (plan->__columns[k].__kind == __advise_listed)
            return (rows - 1) / BATCH_ROWS * BATCH_ROWS;
    return 0;
}

static __attribute__((noinline)) void finish_loudly(const struct __advise_plan *plan,
                                                    const u64 *batch)
{
    if (take_rows(plan, batch, true))
        pop_loop(batch[__advise_failed_word]);
}

void __advise_finish(const struct __advise_plan *plan, const unsigned long *batch)
{
    u32 id = plan->__unit->__region + plan->__loop;
    u64 rows = batch[__advise_rows_word], iterations = rows - batch[__advise_failed_word];
    count_iterations(plan,
                     iterations - (UNLIKELY(rows > BATCH_ROWS) ? rows_drained(plan, rows) : 0));
    if (begin_batch(plan, batch, id)) {
        if (open_width) {
            finish_loudly(plan, batch);
        } else {
            struct region *loop = REGION(id);
            poll_by(++loop->tally.instances);
            loop->tally.work += S.__work - batch[__advise_work_word];
            end_instance(loop, 0, iterations);
            read_quietly(plan, batch, id, true);
        }
        rows_taken = 0;
        end_checked();
    }
    S.__plan = 0;
}
