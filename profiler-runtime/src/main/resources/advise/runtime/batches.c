/* The hooks for a leaf that only writes down its addresses, a row for each iteration.

   When the buffer is full and every column has kept a constant stride, the rows are just counted,
   so that even a long loop reaches the shadow as one set of ranges, at its end. If not, the buffer
   grows beyond what fits the first-level cache, in the hope of holding the whole instance. */

#ifndef BATCH_ENTRIES
#define BATCH_ENTRIES 2048
#endif
#define MOST_ENTRIES (32 * BATCH_ENTRIES)
#define MOST_HELD_ROWS (1u << 28) /* each will take a tick, and sweep.c leaves room for that */
#define DRAINS_PER_POLL 64

typedef u64 two_entries __attribute__((vector_size(16), may_alias, aligned(8)));

/* All zero but for the rows so far. Untraced code fills the other, which nothing reads. */
static u64 buffer[MOST_ENTRIES + 2] __attribute__((aligned(16))), ignored[BATCH_ENTRIES];
static struct column current[__advise_most_columns], held[MOST_GROUPED];
static u32 held_rows;

/* Returns the place of the row before the first, which is never written. */
static u64 *start_rows(u64 *rows, u32 width)
{
    S.__last_row = rows + BATCH_ENTRIES - width;
    return S.__row = (u64 *)((u64)rows - width * sizeof *rows);
}

INLINE u32 rows_in(const u64 *rows)
{
    u32 width = S.__plan[__advise_plan_width];
    return (u32)(((u64)S.__row - (u64)rows) / sizeof *rows + width) / width;
}

INLINE void count_iterations(u32 count)
{
    *S.__counter += count;
    S.__work += (u64)count * S.__plan[__advise_plan_cost];
}

/* Where nothing is traced, the counters still tell how the work is spread. */
static void count_ignored_rows(void)
{
    if (S.__plan && (u64)S.__row - (u64)ignored < sizeof ignored)
        count_iterations(rows_in(ignored) - 1);
    S.__plan = 0;
}

unsigned long *__advise_batch(unsigned frame, struct __advise_unit *unit, const unsigned *plan)
{
    u32 width = plan[__advise_plan_width];
    bool traced = begin_loop(frame, unit->__region + plan[__advise_plan_loop]);
    S.__plan = plan;
    S.__counter = unit->__counters + plan[__advise_plan_counter];
    if (!traced)
        return start_rows(ignored, width);
    for (u32 k = 0; k < width; k++) {
        current[k].site = unit->__site + plan[__advise_plan_columns + k] / 2;
        current[k].writes = plan[__advise_plan_columns + k] % 2;
    }
    u64 *before = start_rows(buffer, width);
    batch_width = width;
    end();
    return before;
}

/* For columns k and k + 1, not zero unless the first `count` rows keep the first stride. */
INLINE two_entries strays_in(u32 k, u32 width, u32 count)
{
    const u64 *entry = buffer + k;
    two_entries expected = *(const two_entries *)entry, strays = {0, 0};
    two_entries stride = *(const two_entries *)(entry + width) - expected;
#pragma GCC unroll 2
    for (; count; count--, entry += width, expected += stride)
        strays |= *(const two_entries *)entry ^ expected;
    return strays;
}

/* The site of a column with a constant stride may be missing from the last row, if that is the
   instance's. Returns whether all columns are such. */
static bool find_strides(u32 width, u32 count, bool ends)
{
    two_entries strays = {0, 0};
    bool all = true;
    for (u32 k = 0; k < width; k++) {
        if (k % 2 == 0)
            strays = strays_in(k, width, count - 1);
        const u64 *entries = buffer + k;
        u64 first = entries[0], last = entries[(count - 1) * width];
        u32 present = count - (ends && !last);
        u64 stride = present > 1 ? entries[width] - first : 0;
        bool regular = !(k % 2 ? strays[1] : strays[0]) &&
                       size_in(first) == size_in(first + stride) &&
                       (present < count || last == first + stride * (count - 1));
        current[k].entries = regular ? 0 : entries;
        current[k].scattered = !regular && stride + NEARBY_BYTES > 2 * NEARBY_BYTES;
        current[k].first = first;
        current[k].stride = (long)stride;
        current[k].count = first ? present : 0;
        all &= regular;
    }
    return all;
}

static bool continues_held(u32 width, u32 count)
{
    for (u32 k = 0; k < width; k++) {
        const struct column *before = &held[k], *now = &current[k];
        bool continues = now->count
                             ? now->first == before->first + (u64)before->stride * held_rows &&
                                   (now->count == 1 || now->stride == before->stride)
                             : !before->count || count == 1;
        if (!continues || (now->count && !before->count))
            return false;
    }
    return true;
}

/* Returns false, and leaves the rows, if it is better to wait for more. */
static bool take_rows(u32 count, bool ends, bool test_failed)
{
    u32 width = batch_width;
    bool regular = false;
    if (held_rows || is_worth_grouping(width, count))
        regular = find_strides(width, count, ends);
    else
        for (u32 k = 0; k < width; k++)
            current[k].entries = buffer + k;
    if (!ends && !regular && !held_rows && !iteration_at(top, S.__clock) &&
        is_worth_grouping(width, count) && count <= BATCH_ENTRIES / width)
        return false;

    count_iterations(count - test_failed);
    if (held_rows && !(regular && held_rows < MOST_HELD_ROWS && continues_held(width, count))) {
        play(held, width, held_rows, false, false);
        held_rows = 0;
    }
    if (held_rows || (regular && !ends && !iteration_at(top, S.__clock))) {
        for (u32 k = 0; k < width; k++) {
            if (held_rows)
                held[k].count += current[k].count;
            else
                held[k] = current[k];
        }
        held_rows += count;
        if (ends)
            play(held, width, held_rows, true, test_failed);
    } else {
        play(current, width, count, ends, test_failed);
    }
#pragma GCC unroll 4
    for (u64 i = 0; i < count * width; i += 2)
        *(two_entries *)(buffer + i) = (two_entries){0, 0};
    return true;
}

static void finish_batch(bool test_failed)
{
    u32 count = rows_in(buffer);
    if (count)
        take_rows(count, true, test_failed);
    else if (held_rows)
        play(held, batch_width, held_rows, true, test_failed);
    batch_width = held_rows = 0;
    S.__plan = 0;
}

unsigned long *__advise_drain(unsigned width)
{
    static u32 drains;
    if (!S.__directory || !batch_width) {
        if (S.__plan)
            count_iterations(BATCH_ENTRIES / width);
        start_rows(ignored, width);
        return ignored;
    }
    begin();
    u32 count = rows_in(buffer);
    if (take_rows(count, false, false)) {
        start_rows(buffer, width);
        count = 0;
        if (S.__clock >= S.__limit || ++drains % DRAINS_PER_POLL == 0)
            housekeep();
    } else {
        S.__last_row = buffer + MOST_ENTRIES - width;
    }
    end();
    return buffer + count * width;
}
