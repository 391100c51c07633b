/* Turns the walks and listed entries of a batch into columns. Entries that prove to be evenly
   spaced count as a walk for as long as they stay so. */

#define FIRST_ROW ((__advise_row_mask + 1) / sizeof(u64) - BATCH_ROWS)

typedef u64 sheet_of_rows[__advise_most_columns * __advise_column_gap]
    __attribute__((aligned(__advise_row_mask + 1)));

/* All zero but for the rows so far. Untraced code fills the other, which nothing reads. */
static sheet_of_rows listed_rows, ignored_rows;

INLINE u64 *entries_of(u32 k)
{
    return listed_rows + FIRST_ROW + k * __advise_column_gap;
}

/* The rows in which the walk of column k has run. */
INLINE u64 rows_of_walk(const u64 *batch, u32 k)
{
    return batch[__advise_rows_word] - (~batch[__advise_reached_word] >> k & 1);
}

/* Whether it stays where it is, or goes up element by element. */
INLINE bool is_plain_walk(const struct __advise_column *planned)
{
    return planned->__kind == __advise_stepped && (unsigned short)planned->__step <= 1;
}

INLINE void push_batch(const u64 *batch, u32 id)
{
    push_loop(id);
    REGION(id)->work_at_entry = batch[__advise_work_word];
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
    two_words expected = {first, first + stride}, strays = {0, 0};
    if (count && entries[count - 1] != first + stride * (count - 1))
        return false;
#pragma GCC unroll 2
    for (u64 row = 0; row + 1 < count; row += 2, expected += 2 * stride)
        strays |= *(const two_words *)(entries + row) ^ expected;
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

static __attribute__((noinline)) void take_list(struct column *column, const u64 *entries, u64 from,
                                                u64 until, bool ends)
{
    take_listed(column, entries, from, until - from, ends);
    find_bounds(column, from, until);
}

/* Takes the rows from `from` on, which are all complete unless the instance ends. Returns the
   columns that were planned as listed. */
INLINE u64 take_columns(const struct __advise_plan *plan, const u64 *batch, u64 from, bool ends)
{
    const struct __advise_column *planned = plan->__columns;
    const u64 until = batch[__advise_rows_word], reached = batch[__advise_reached_word];
    const u64 *words = batch + __advise_walk_words;
    const u32 sites = plan->__unit->__site;
    struct column_sets sets = {0};
    u64 lists = 0, bit = 1;
    for (struct column *column = columns, *end = column + plan->__width; column < end;
         column++, planned++, bit <<= 1) {
        column->site = sites + planned->__site;
        column->writes = planned->__writes;
        if (!from) {
            column->low = UINT64_MAX;
            column->high = 0;
        }
        if (planned->__kind != __advise_listed) {
            words = take_walk(column, planned, words, until - !(reached & bit));
            find_bounds(column, from, until);
        } else {
            take_list(column, entries_of((u32)(column - columns)), from, until, ends);
            lists |= bit;
            sets.listed |= column->entries ? bit : 0;
        }
        sets.used |= column->high ? bit : 0;
        sets.writers |= planned->__writes ? bit : 0;
        sets.moving |= column->stride ? bit : 0;
    }
    column_sets = sets;
    return lists;
}

INLINE void clear_listed(u32 k, u64 count)
{
    for (u64 row = 0; row < count; row += 4)
        __builtin_memset(entries_of(k) + row, 0, 4 * sizeof(u64));
}

/* The rows of the batch under way that the runtime has taken. */
static u64 rows_taken;
