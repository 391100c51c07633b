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

/* Returns the first row that it could not defer. With `timeless` all count at the present time. */
INLINE u64 defer_listed(const struct column *column, u64 from, u64 until, bool timeless)
{
    u64 who = S.__context | column->site;
    const u64 *entries = column->entries;
    struct habit *habit = habit_in_credit(who, until - from);
    for (; habit && from < until; from++) {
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
        if (bytes == size)
            read_piece_in_bulk(column->site, address_in(entry), size);
        else
            visit_pages(address_in(entry), bytes,
                        bytes >= 2 * FEWEST_JOINED_BYTES ? read_and_join : read_in_page,
                        column->site);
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
