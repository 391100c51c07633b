/* A column is what one site of a leaf accessed in each iteration, or row. This file plays columns
   row by row, and the reads that no write of their leaf overlaps in cheaper ways. */

#define SIZE_SHIFT 48
#define LOOK_AHEAD 8
#define NEARBY_BYTES (32ul << 10) /* whose cells stay in the cache */
#define MOST_TABLE_ENTRIES 1024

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

/* Returns false if the entry must go to the cells. */
INLINE bool defer_entry(struct habit *habit, u64 who, u64 entry)
{
    if (!try_defer(habit, who, address_in(entry), size_in(entry)))
        return defer_scalar(habit, who, address_in(entry), size_in(entry));
    if (are_displaced_due())
        make_room_for_displaced();
    return true;
}

INLINE void play_entry(const struct column *column, u64 entry)
{
    u64 address = address_in(entry), size = size_in(entry), who = S.__context | column->site;
    struct habit *habit;
    if (entry && (column->writes || !(habit = habit_in_credit(who, 1)) || !defer_entry(habit, who, entry)))
        access_bytes(column->writes, column->site, address, size, is_whole(address, size));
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

static void play_rows(u64 set, u64 from, u64 until)
{
    u64 scattered = 0, end = from;
    FOR_EACH_COLUMN (k, set) {
        scattered |= (u64)(is_scattered(&columns[k]) && from >= columns[k].count) << k;
        end = MAX(end, columns[k].entries ? until : columns[k].count);
    }
    until = MIN(until, end);
    for (u64 row = from; row < until && LIKELY(!exhausted); row++) {
        S.__clock = origin + (u32)row;
        FOR_EACH_COLUMN (k, (row - from) % LOOK_AHEAD ? 0 : scattered)
            look_ahead(columns[k].entries + row, until - row, row == from);
        FOR_EACH_COLUMN (k, set)
            play_entry(&columns[k], entry_at(&columns[k], row));
    }
}

/* Widens the bounds by the rows from `from` on, and by all that are evenly spaced. */
static void find_bounds(struct column *column, u64 from, u64 until)
{
    u64 low = UINT64_MAX, high = 0;
    if (column->count) {
        u64 last = entry_at(column, column->count - 1);
        low = MIN(column->first, last) - 1;
        high = MAX(column->first, last);
    }
    for (u64 row = from; column->entries && row < until; row++) {
        low = MIN(low, column->entries[row] - 1);
        high = MAX(high, column->entries[row]);
    }
    if (high) {
        column->low = MIN(column->low, address_in(low + 1));
        column->high = MAX(column->high, address_in(high) + size_in(high));
    }
}

static __attribute__((noinline)) void read_spaced(u32 site, u64 entry, long stride, u64 count)
{
    u64 who = S.__context | site;
    struct habit *habit = habit_in_credit(who, count);
    for (; habit && count && defer_entry(habit, who, entry); count--)
        entry += (u64)stride;
    start_bulk();
    for (; count--; entry += (u64)stride)
        read_piece_in_bulk(site, address_in(entry), size_in(entry));
    end_bulk();
}

/* Reads evenly spaced entries at the present time. */
INLINE void read_evenly(u32 site, u64 first, long stride, u64 count)
{
    u64 size = size_in(first), who = S.__context | site;
    count = stride ? count : 1;
    if (count > 1 && (u64)MAX(stride, -stride) != size)
        return read_spaced(site, first, stride, count);
    u64 address = address_in(first + (u64)MIN(stride, 0) * (count - 1));
    struct habit *habit;
    if (top != timed && may_pend(size, count)) {
        if (!try_pend(site, address, size, count))
            pend_anew(site, address, size, count);
    } else if (!(habit = habit_in_credit(who, 1)) || !defer(habit, who, address, size * count)) {
        read_range(site, address, size * count,
                   count == 1 ? is_whole(address, size) : size * count >= FEWEST_JOINED_BYTES);
    }
}

/* Of the reads of a small table, only the last of each entry counts. Returns false if the column is
   no such table. With `timeless`, they are all made at the present time. */
static bool read_table(const struct column *column, u64 from, u64 until, bool timeless)
{
    u64 size = 0;
    for (u64 row = from; row < until && !size; row++)
        size = size_in(column->entries[row]);
    u32 shift = (u32)__builtin_ctzl(size | PAGE_BYTES);
    u64 entries = (column->high - column->low) >> shift;
    if (!size || entries > MIN(until - from, MOST_TABLE_ENTRIES) ||
        (!timeless && size != 1u << shift))
        return false;
    uint16_t last[MOST_TABLE_ENTRIES];
    for (u64 i = 0; i < entries; i++)
        last[i] = 0;
    u64 base = column->low + (size << SIZE_SHIFT), strays = 0;
    for (u64 row = from; row < until; row++)
        if (column->entries[row]) {
            strays |= column->entries[row] - base;
            last[(column->entries[row] - base) >> shift] = (uint16_t)(row - from + 1);
        }
    if (strays & ((1ul << shift) - 1))
        return false;
    for (u64 i = 0; i < entries; i++)
        if (last[i]) {
            S.__clock = timeless ? S.__clock : origin + (u32)from + last[i] - 1;
            play_entry(column, base + (i << shift));
        }
    return true;
}

/* Reads the listed entries of these rows at the present time. */
static void read_listed(const struct column *column, u64 from, u64 until)
{
    if (until - from > LOOK_AHEAD && read_table(column, from, until, true))
        return;
    u64 who = S.__context | column->site;
    struct habit *habit = habit_in_credit(who, until - from);
    while (habit && from < until && (!column->entries[from] || defer_entry(habit, who, column->entries[from])))
        from++;
    bool scattered = is_scattered(column);
    start_bulk();
    for (u64 row = from; row < until; row++) {
        if (scattered && (row - from) % LOOK_AHEAD == 0)
            look_ahead(column->entries + row, until - row, row == from);
        if (column->entries[row])
            read_piece_in_bulk(column->site, address_in(column->entries[row]),
                               size_in(column->entries[row]));
    }
    end_bulk();
}
