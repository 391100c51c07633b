/* A column is what one site of a leaf accessed in each iteration, or row. */

#ifndef BATCH_ROWS
#define BATCH_ROWS 511
#endif
#define SIZE_SHIFT 48
#define LOOK_AHEAD 8
#define NEARBY_BYTES (32ul << 10) /* whose cells stay in the cache */

/* An entry is an address with the size above it, or 0 where the site did not run. Those of the
   first `count` rows are evenly spaced. */
struct column {
    u32 site;
    bool writes;
    const u64 *entries; /* by row, for the rows after those; null if the site ran in none of them */
    u64 first, count;
    long stride;
    u64 low, high; /* all its bytes so far lie between these */
};

/* Row 0 of the leaf has this time. */
static u32 origin;

#define FOR_EACH_COLUMN(k, set)                                                                    \
    for (u64 left_ = set, k; left_ && (k = (u64)__builtin_ctzl(left_), 1); left_ &= left_ - 1)

static struct column columns[__advise_most_columns];

/* A bit for each column that has had an entry, that writes, that has a stride, and that has entries
   by row. */
static struct column_sets {
    u64 used, writers, moving, listed;
} column_sets;

INLINE u64 address_in(u64 entry)
{
    return entry & ((1ul << SIZE_SHIFT) - 1);
}

INLINE u64 size_in(u64 entry)
{
    return entry >> SIZE_SHIFT;
}

INLINE u64 entry_at(const struct column *column, u64 row)
{
    if (row < column->count)
        return column->first + (u64)column->stride * row;
    return column->entries ? column->entries[row] : 0;
}

INLINE bool is_contiguous(const struct column *column)
{
    return !column->entries && (u64)MAX(column->stride, -column->stride) == size_in(column->first);
}

/* The address at which the bytes of these rows of a contiguous column start. */
INLINE u64 lowest_of(const struct column *column, u64 from, u64 until)
{
    return address_in(column->first +
                      (u64)column->stride * (column->stride < 0 ? until - 1 : from));
}

/* Scattered accesses wait for memory twice, for the cell and for its list, and can do so together.
 */
static __attribute__((noinline)) void look_ahead(const u64 *entries, u64 count, bool first)
{
    __asm__ volatile(""); /* or gcc drops the call as one without effect */
    for (u64 next = first ? 0 : LOOK_AHEAD; next < MIN(count, 2 * LOOK_AHEAD); next++)
        __builtin_prefetch(cell_for(entries[next]), 1);
    for (u64 next = 0; next < MIN(count, LOOK_AHEAD); next++) {
        const cell *head = cell_for(entries[next]);
        if (head && has_list(head))
            __builtin_prefetch(PAIRS(head->read_time - 1), 1);
    }
}

INLINE bool is_scattered(const struct column *column)
{
    return column->entries && column->high - column->low > NEARBY_BYTES;
}

/* Widens the bounds by the rows from `from` on, and by all that are evenly spaced. */
INLINE void find_bounds(struct column *column, u64 from, u64 until)
{
    struct bounds listed = {UINT64_MAX, 0};
    if (column->entries)
        listed = bounds_of(column->entries + from, until - from);
    u64 low = listed.below, high = listed.highest;
    if (column->count) {
        u64 last = entry_at(column, column->count - 1);
        low = MIN(low, MIN(column->first, last) - 1);
        high = MAX(high, MAX(column->first, last));
    }
    if (high) {
        column->low = MIN(column->low, address_in(low + 1));
        column->high = MAX(column->high, address_in(high) + size_in(high));
    }
}

INLINE void read_walk(u32 site, const struct column *walk)
{
    read_evenly(site, address_in(walk->first), size_in(walk->first), walk->stride, walk->count);
}
