/* Plays a listed column that no write of its leaf overlaps, in cheaper ways than row by row. */

#define MOST_TABLE_ENTRIES 1024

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
    u64 base = column->low + (size << SIZE_SHIFT), strays = 0;
    if (timeless && entries <= PENDING_BITS && may_pend(size, 1)) {
        struct elements found = elements_of(column->entries + from, until - from, base, shift);
        if (found.strays & (size - 1))
            return false;
        play_bits(&(struct pending){S.__context | column->site, column->low, found.bits,
                                    .size = (unsigned char)size, .shift = (unsigned char)shift});
        return true;
    }
    uint16_t last[MOST_TABLE_ENTRIES];
    for (u64 i = 0; i < entries; i++)
        last[i] = 0;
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

/* Defers entries of that size, as long as hints lead to their planes. Returns the first
   that it has left. The time goes up by `tick` with each. */
INLINE const u64 *defer_hinted(u64 who, u32 shift, const u64 *entry, const u64 *end, u32 now,
                               u32 tick)
{
    const u64 size = 1ul << shift;
    struct plane *const planes = PLANE(0);
    pair *const pairs = PAIRS(0);
    struct displaced *next = next_displaced;
    for (; entry < end; entry++, now += tick) {
        if (!*entry)
            continue;
        u64 address = *entry - (size << SIZE_SHIFT), index = (address >> shift) % PLANE_ELEMENTS;
        u32 id = *hint_for(who, address, shift);
        struct plane *plane = planes + id;
        if (UNLIKELY(!is_open_for(plane, who, key_for(address, shift)) || address & (size - 1)))
            break;
        u32 *time = (u32 *)(pairs + plane->times) + index, before = *time;
        if (UNLIKELY(before == UNKNOWN))
            break;
        plane->visits++;
        *time = now;
        next = note_displaced(next, id, index, 1, 1, before, now);
    }
    next_displaced = next;
    return entry;
}

/* The usual sizes get code of their own. */
static __attribute__((noinline)) const u64 *defer_like(const struct habit *habit, const u64 *entry,
                                                       const u64 *end, u32 now, u32 tick)
{
    entry = habit->shift == 3 && !tick ? defer_hinted(habit->who, 3, entry, end, now, 0)
            : habit->shift == 2 && !tick
                ? defer_hinted(habit->who, 2, entry, end, now, 0)
                : defer_hinted(habit->who, habit->shift, entry, end, now, tick);
    make_room_if_due();
    return entry;
}

_Static_assert(BATCH_ROWS <= PLANE_ELEMENTS, "the displaced have room for all rows");

/* Returns the first row that it could not defer. With `timeless` all count at the present time. */
INLINE u64 defer_listed(const struct column *column, u64 from, u64 until, bool timeless)
{
    u64 who = S.__context | column->site;
    const u64 *entries = column->entries;
    struct habit *habit = habit_in_credit(who, until - from);
    for (; habit && habit->credit > 0 && from < until; from++) {
        if (habit->who == who) {
            u32 now = timeless ? S.__clock : origin + (u32)from;
            S.__clock = timeless ? now : origin + (u32)until - 1;
            from =
                (u64)(defer_like(habit, entries + from, entries + until, now, !timeless) - entries);
            if (from == until)
                break;
        }
        u64 entry = entries[from];
        S.__clock = timeless ? S.__clock : origin + (u32)from;
        if (entry && !defer_scalar(habit, who, address_in(entry), size_in(entry)))
            break;
    }
    return from;
}

/* Reads the listed entries of these rows, each at its own time. */
static void look_up(u64 k, u64 from, u64 until)
{
    const struct column *column = &columns[k];
    if (read_table(column, from, until, false))
        return;
    from = defer_listed(column, from, until, false);
    if (from < until)
        play_rows(1ul << k, from, until);
}

/* Reads them at the present time, and those that follow each other as one. */
static __attribute__((noinline)) void read_listed_in_cells(const struct column *column, u64 from,
                                                           u64 until)
{
    bool scattered = is_scattered(column);
    start_bulk();
    for (u64 row = from; row < until; row++) {
        if (scattered)
            look_ahead_of(column, from, row, until);
        u64 entry = column->entries[row], size = size_in(entry), bytes = size;
        if (!entry)
            continue;
        for (; !scattered && row + 1 < until &&
               (!column->entries[row + 1] || column->entries[row + 1] == entry + bytes);
             row++)
            bytes += size_in(column->entries[row + 1]);
        read_run_in_bulk(column->site, address_in(entry), size, bytes);
    }
    end_bulk();
}

static void read_listed(const struct column *column, u64 from, u64 until)
{
    if (until - from > LOOK_AHEAD && read_table(column, from, until, true))
        return;
    from = defer_listed(column, from, until, true);
    if (from < until)
        read_listed_in_cells(column, from, until);
}
