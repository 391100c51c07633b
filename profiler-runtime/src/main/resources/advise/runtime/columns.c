/* Applies many iterations of a leaf to the shadow at once, with the same result as one by one.

   A column is what one site accessed in each iteration, or row. Columns that overlap a written one
   form a group with it. Groups touch different bytes, so each is played through on its own, with
   the clock set back. Where the rows are the whole of the instance, no later access can tell its
   iterations apart but for the last, so a column that is contiguous becomes one range. */

#define SIZE_SHIFT 48
#define LOOK_AHEAD 16
#define MOST_SEEN 64
#define NEARBY_BYTES 2048
#define FEWEST_RANGE_BYTES 32
#define MOST_GROUPED 64  /* columns: a set of them is a word */
#define FEWEST_GROUPED 8 /* rows */

/* An entry is an address with the size above it, or 0 where the site did not run. */
struct column {
    u32 site;
    bool writes, scattered;
    const u64 *entries; /* null if they are `count` from `first` on, `stride` apart */
    u64 first;
    long stride;
    u32 count;
    u64 low, high; /* all bytes lie between these */
};

struct rows {
    struct column *columns;
    u32 width, count;
    u32 start;     /* the time of the first row */
    u32 last_real; /* the first row that counts as the last iteration */
    bool whole;    /* they are all of the instance */
};

#define FOR_EACH_COLUMN(k, set)                                                                    \
    for (u64 left_ = set, k; left_ && (k = (u64)__builtin_ctzl(left_), 1); left_ &= left_ - 1)

INLINE u64 address_in(u64 entry)
{
    return entry & ((1ul << SIZE_SHIFT) - 1);
}

INLINE u64 size_in(u64 entry)
{
    return entry >> SIZE_SHIFT;
}

INLINE u64 entry_at(const struct rows *rows, const struct column *column, u32 row)
{
    if (column->entries)
        return column->entries[row * rows->width];
    return row < column->count ? column->first + (u64)column->stride * row : 0;
}

INLINE void play_entry(const struct column *column, u64 entry)
{
    if (entry && LIKELY(!exhausted))
        access_bytes(column->writes, column->site, address_in(entry), size_in(entry));
}

INLINE const cell *cell_for_row(const struct rows *rows, const struct column *column, u32 row)
{
    return __advise_cell_at(address_in(column->entries[row * rows->width]), 1);
}

/* Scattered accesses wait for memory twice, for the cell and for its list, and can do so together.
 */
INLINE void look_ahead(const struct rows *rows, const struct column *column, u32 row)
{
    if (!column->scattered || row % LOOK_AHEAD)
        return;
    for (u32 next = row ? row + LOOK_AHEAD : 0; next < MIN(rows->count, row + 2 * LOOK_AHEAD);
         next++)
        __builtin_prefetch(cell_for_row(rows, column, next), 1);
    for (u32 next = row; next < MIN(rows->count, row + LOOK_AHEAD); next++) {
        const cell *head = cell_for_row(rows, column, next);
        if (head && has_list(head))
            __builtin_prefetch(PAIRS(head->__read_time - 1), 1);
    }
}

static void play_rows(const struct rows *rows)
{
    const struct column *end = rows->columns + rows->width;
    for (u32 row = 0; row < rows->count; row++) {
        S.__clock = rows->start + row;
        for (const struct column *column = rows->columns; column < end; column++)
            play_entry(column, entry_at(rows, column, row));
    }
}

static void play_group(const struct rows *rows, u64 group, u32 from, u32 until)
{
    for (u32 row = from; row < until; row++) {
        S.__clock = rows->start + row;
        FOR_EACH_COLUMN (k, group) {
            look_ahead(rows, &rows->columns[k], row);
            play_entry(&rows->columns[k], entry_at(rows, &rows->columns[k], row));
        }
    }
}

INLINE bool is_contiguous(const struct column *column)
{
    return !column->entries && (u64)MAX(column->stride, -column->stride) == size_in(column->first);
}

INLINE void play_as_range(const struct column *column, u32 from, u32 until)
{
    u64 lowest = column->first + (u64)column->stride * (column->stride < 0 ? until - 1 : from);
    if (from < until)
        access_range(column->writes, column->site, address_in(lowest),
                     size_in(lowest) * (until - from));
}

/* Keeps the writes of the last iteration in heads of their own. Lower addresses go first, so that
   each range starts where a head does. */
static void play_last_apart(const struct column *column, u32 last_real)
{
    u32 border = column->writes ? MIN(last_real, column->count) : 0;
    if (column->stride > 0)
        play_as_range(column, 0, border);
    play_as_range(column, border, column->count);
    if (column->stride < 0)
        play_as_range(column, 0, border);
}

/* Reads of a small table repeat, and at one time the repeats add nothing. */
static void play_distinct(const struct rows *rows, const struct column *column)
{
    u64 seen[MOST_SEEN] = {0};
    u32 shift = (u32)__builtin_ctzl(size_in(column->first) | 8);
    for (u32 row = 0; row < rows->count; row++) {
        u64 entry = column->entries[row * rows->width];
        u64 *slot = &seen[(entry >> shift) % MOST_SEEN];
        if (*slot != entry)
            play_entry(column, *slot = entry);
    }
}

/* A column of reads that no write of these rows overlaps; `timeless` if none of the instance does.
 */
INLINE void play_alone(const struct rows *rows, const struct column *column, bool timeless)
{
    S.__clock = rows->start;
    if (timeless && is_contiguous(column) &&
        size_in(column->first) * column->count >= FEWEST_RANGE_BYTES) {
        play_as_range(column, 0, column->count);
        return;
    }

    if (timeless && column->entries && !column->scattered && rows->count > MOST_SEEN / 2) {
        play_distinct(rows, column);
        return;
    }
    u32 count = column->entries ? rows->count : column->count;
    /* Of reads of one place, the first is nearest to an earlier write, the last to a later one. */
    u32 step = column->entries || column->stride ? 1 : timeless ? count : MAX(count - 1, 1);
    for (u32 row = 0; row < count; row += step) {
        S.__clock = rows->start + (timeless ? 0 : row);
        look_ahead(rows, column, row);
        play_entry(column, entry_at(rows, column, row));
    }
}

static u32 last_writer;

INLINE void date_if_written(cell *head, u32 time)
{
    if (TAG(writer_of(head))->site == last_writer)
        head->__write_time = time;
}

INLINE void date_in_page(u64 *page, u64 address, u32 size, u32 time)
{
    visit_heads(page, address, size, date_if_written, time, 0);
}

/* Contiguous columns of one stride reach any element in the same order, and the same number of
   iterations apart. So each can be one range at a time of its own. Afterwards the writes of the
   last iteration get their true time, which tells what is live out of it. */
static bool play_in_step(const struct rows *rows, u64 group)
{
    const struct column *leader = &rows->columns[__builtin_ctzl(group)];
    long lags[MOST_GROUPED], least = 0, most = 0;
    FOR_EACH_COLUMN (k, group) {
        const struct column *column = &rows->columns[k];
        long offset = (long)(leader->first - column->first);
        if (!is_contiguous(column) || column->stride != leader->stride ||
            (offset && offset % column->stride))
            return false;
        lags[k] = offset ? offset / column->stride : 0;
        least = MIN(least, lags[k]);
        most = MAX(most, lags[k]);
    }
    if (most - least >= rows->last_real)
        return false;
    for (u64 waiting = group, next; waiting; waiting &= ~(1ul << next)) {
        next = (u64)__builtin_ctzl(waiting);
        FOR_EACH_COLUMN (k, waiting)
            next = lags[k] < lags[next] ? k : next;
        S.__clock = rows->start + (u32)(lags[next] - least);
        play_last_apart(&rows->columns[next], rows->last_real);
    }
    FOR_EACH_COLUMN (k, group) {
        const struct column *column = &rows->columns[k];
        last_writer = column->site;
        for (u32 row = rows->last_real; column->writes && row < column->count; row++)
            visit_pages(address_in(entry_at(rows, column, row)), size_in(column->first),
                        date_in_page, rows->start + row);
    }
    return true;
}

static void play_with_writes(const struct rows *rows, u64 group)
{
    bool still = true;
    FOR_EACH_COLUMN (k, group)
        still &= !rows->columns[k].entries && !rows->columns[k].stride;
    if (still) {
        /* Every iteration but the first does what the one before it did. */
        play_group(rows, group, 0, 2);
        play_group(rows, group, rows->count - 2, rows->count);
    } else if (!rows->whole || !play_in_step(rows, group)) {
        play_group(rows, group, 0, rows->count);
    }
}

static void find_bounds(const struct rows *rows, struct column *column)
{
    u64 low = column->first, high = column->first + (u64)column->stride * (column->count - 1);
    if (column->entries) {
        low = UINT64_MAX;
        high = 0;
        for (u32 row = 0; row < rows->count; row++) {
            u64 entry = column->entries[row * rows->width];
            low = MIN(low - 1, entry - 1) + 1;
            high = MAX(high, entry);
        }
    }
    column->low = address_in(MIN(low, high));
    column->high = address_in(MAX(low, high)) + size_in(high);
}

static u64 group_of(const struct rows *rows, u64 writer, u64 candidates)
{
    u64 group = 0;
    for (u64 reached = 1ul << writer; reached & ~group;) {
        u64 member = (u64)__builtin_ctzl(reached & ~group);
        const struct column *a = &rows->columns[member];
        group |= 1ul << member;
        FOR_EACH_COLUMN (k, candidates & ~reached) {
            const struct column *b = &rows->columns[k];
            if ((a->writes | b->writes) && a->low < b->high && b->low < a->high)
                reached |= 1ul << k;
        }
    }
    return group;
}

static void play_columns(const struct rows *rows)
{
    u64 waiting = 0, writers = 0;
    for (u32 k = 0; k < rows->width; k++) {
        waiting |= (u64)(rows->columns[k].entries || rows->columns[k].count) << k;
        writers |= (u64)rows->columns[k].writes << k;
    }
    FOR_EACH_COLUMN (k, writers ? waiting : 0)
        find_bounds(rows, &rows->columns[k]);
    while (waiting & writers) {
        u64 group = group_of(rows, (u64)__builtin_ctzl(waiting & writers), waiting);
        play_with_writes(rows, group);
        waiting &= ~group;
    }
    FOR_EACH_COLUMN (k, waiting)
        play_alone(rows, &rows->columns[k], rows->whole || !writers);
}

INLINE bool is_worth_grouping(u32 width, u32 count)
{
    return width <= MOST_GROUPED && count >= FEWEST_GROUPED;
}

/* Plays the next `count` iterations of the top frame; `ends` if the instance does with them. */
static void play(struct column *columns, u32 width, u32 count, bool ends, bool test_failed)
{
    struct rows rows = {.columns = columns,
                        .width = width,
                        .count = count,
                        .start = S.__clock + 1,
                        .last_real = count - 1 - test_failed,
                        .whole = ends && !iteration_at(top, S.__clock)};
    if (is_worth_grouping(width, count))
        play_columns(&rows);
    else
        play_rows(&rows);
    S.__clock = rows.start + count - 1;
}
