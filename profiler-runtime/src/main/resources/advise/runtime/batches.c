/* The hooks for a leaf that only writes down its addresses, a row for each iteration.

   When the buffer is full and every column has kept a constant stride, the rows are just counted,
   so that even a long loop reaches the shadow as one set of ranges, at its end. */

#ifndef BATCH_ENTRIES
#define BATCH_ENTRIES 2048
#endif
#define MOST_HELD_ROWS (1u << 28) /* each will take a tick, and sweep.c leaves room for that */
#define DRAINS_PER_POLL 64

typedef u64 two_entries __attribute__((vector_size(16), may_alias));

/* All zero but for the rows so far. Untraced code fills the other, which nothing reads. */
static u64 buffer[BATCH_ENTRIES + 2] __attribute__((aligned(16))), ignored[BATCH_ENTRIES];
static struct column current[__advise_most_columns], held[MOST_GROUPED];
static u32 held_rows;

/* Returns the place of the row before the first, which is never written. */
static u64 *start_rows(u64 *rows, u32 width)
{
    S.__last_row = rows + BATCH_ENTRIES - width;
    return S.__row = (u64 *)((u64)rows - width * sizeof *rows);
}

unsigned long *__advise_batch(unsigned frame, unsigned loop, unsigned site, const unsigned *columns,
                              unsigned width)
{
    if (!begin_loop(frame, loop))
        return start_rows(ignored, width);
    for (u32 k = 0; k < width; k++) {
        current[k].site = site + columns[k] / 2;
        current[k].writes = columns[k] % 2;
    }
    u64 *before = start_rows(buffer, width);
    batch_width = width;
    end();
    return before;
}

/* The site of a column with a constant stride may be missing from the last row, if that is the
   instance's. Returns whether all columns are such. */
static bool find_strides(u32 width, u32 count, bool ends)
{
    bool all = true;
    for (u32 k = 0; k < width; k++) {
        const u64 *entries = buffer + k;
        u32 present = count - (ends && !entries[(count - 1) * width]);
        u64 first = entries[0], expected = first, strays = 0;
        long stride = present > 1 ? (long)(entries[width] - first) : 0;
        for (u32 row = 0; row < present; row++, expected += (u64)stride)
            strays |= entries[row * width] ^ expected;
        strays |= size_in(first) ^ size_in(first + (u64)stride);
        current[k].entries = strays ? entries : 0;
        current[k].first = first;
        current[k].stride = stride;
        current[k].count = first ? present : 0;
        all &= !strays;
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

static void take_rows(u32 count, bool ends, bool test_failed)
{
    u32 width = batch_width;
    bool regular = false;
    if (held_rows || is_worth_grouping(width, count))
        regular = find_strides(width, count, ends);
    else
        for (u32 k = 0; k < width; k++)
            current[k].entries = buffer + k;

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
    for (u32 i = 0; i < count * width; i += 2)
        *(two_entries *)(buffer + i) = (two_entries){0, 0};
}

static void finish_batch(bool test_failed)
{
    u32 count = (u32)((u64)S.__row + batch_width * sizeof *buffer - (u64)buffer) /
                (batch_width * (u32)sizeof *buffer);
    if (count)
        take_rows(count, true, test_failed);
    else if (held_rows)
        play(held, batch_width, held_rows, true, test_failed);
    batch_width = held_rows = 0;
}

unsigned long *__advise_drain(unsigned width)
{
    static u32 drains;
    if (!S.__directory || !batch_width) {
        start_rows(ignored, width);
        return ignored;
    }
    begin();
    take_rows(BATCH_ENTRIES / width, false, false);
    start_rows(buffer, width);
    if (S.__clock >= S.__limit || ++drains % DRAINS_PER_POLL == 0)
        housekeep();
    end();
    return buffer;
}
