/* Applies many iterations of a leaf to the shadow at once, with the same result as one by one.

   Columns that overlap a written one form a group with it. Groups touch different bytes, so each is
   played through on its own, with the clock set back. A group of evenly spaced columns is held back
   until the instance ends. Then no later access can tell its iterations apart but for the last, so
   a column that is contiguous becomes one range. */

#define PIECE_BYTES (4 * PAGE_BYTES)

struct rows {
    u64 from, until; /* the new ones */
    u64 last;        /* if the instance ends, the first row that counts as its last iteration */
    bool ends;
    bool may_hold;
};

/* The columns of which no row has been played. */
static u64 held_columns;

INLINE void play_as_range(const struct column *column, u64 from, u64 until)
{
    if (from < until)
        (column->writes ? write_range : read_range)(column->site, lowest_of(column, from, until),
                                                    size_in(column->first) * (until - from),
                                                    column->writes);
}

/* Leaves out the row `hole`, and keeps the writes of the last iteration in heads of their own.
   Lower addresses go first, so that each range starts where a head does. */
static void play_in_parts(const struct column *column, u64 hole, u64 last)
{
    u64 end = column->count, border = column->writes ? MIN(last, end) : end;
    u64 parts[][2] = {{0, MIN(hole, border)},
                      {MIN(hole, border) + 1, border},
                      {border, hole >= border ? MIN(hole, end) : end},
                      {hole >= border ? MIN(hole, end) + 1 : end, end}};
    for (u32 i = 0; i < 4; i++) {
        const u64 *part = parts[column->stride > 0 ? i : 3 - i];
        play_as_range(column, part[0], part[1]);
    }
}

static u32 last_writer;

INLINE void date_if_written(cell *head, u32 time)
{
    if (TAG(writer_of(head))->site == last_writer)
        head->write_time = time;
}

static void date_in_page(u64 *page, u64 address, u32 size, u32 time)
{
    visit_heads(page, address, size, date_if_written, time, 0);
}

/* Gives the writes of the last iteration their true time, which tells what is live out of it. */
static void date_last_rows(const struct column *column, u64 last)
{
    last_writer = column->site;
    for (u64 row = last; row < column->count; row++)
        visit_pages(address_in(entry_at(column, row)), size_in(column->first), date_in_page,
                    origin + (u32)row);
}

/* Plays the accesses to one entry, which is read in every row, and which the moving columns reach
   between the rows `from` and `until`. Any other row does what the one before it did. */
static void play_pivot(const struct rows *rows, u64 group, u64 pivot, long from, long until)
{
    long end = (long)rows->until;
    for (long row = 0; row < end; row++) {
        if (row > 0 && (row < from - 1 || row > until))
            row = MAX(row, MIN(row < from ? from - 1 : end, end - 2));
        S.__clock = origin + (u32)row;
        FOR_EACH_COLUMN (k, group)
            if (entry_at(&columns[k], (u64)row) == pivot)
                play_entry(&columns[k], pivot);
    }
}

/* How many rows after the leader a contiguous column reaches the leader's first entry. Returns
   false if it never meets that exactly. */
INLINE bool find_lag(const struct column *leader, u64 first, long *lag)
{
    long offset = (long)(leader->first - first);
    *lag = offset ? offset / leader->stride : 0;
    return *lag * leader->stride == offset && size_in(first) == size_in(leader->first);
}

/* For columns that are all the same range. A long one goes in pieces that stay in the cache. */
static void play_together(const struct rows *rows, u64 group)
{
    const struct column *leader = &columns[__builtin_ctzl(group)];
    const struct column *final = &columns[63 - __builtin_clzl(group)];
    u64 size = size_in(leader->first), low = lowest_of(leader, 0, rows->last),
        high = low + size * rows->last;
    u64 row = rows->last, others = group & (group - 1);
    S.__clock = origin;
    if (!leader->writes && others && !(others & (others - 1))) {
        for (u64 end; low < high && LIKELY(!exhausted); low = end) {
            end = MIN(high, (low | (PAGE_BYTES - 1)) + 1);
            update_range(leader->site, final->site, low, end - low);
        }
        for (; row < final->count && row < leader->count &&
               is_scalar(address_in(entry_at(leader, row)), size);
             row++) {
            S.__clock = origin + (u32)row;
            update_range(leader->site, final->site, address_in(entry_at(leader, row)), size);
        }
    }
    for (u64 end; low < high; low = end) {
        end = MIN(high, (low | (PIECE_BYTES - 1)) + 1);
        FOR_EACH_COLUMN (k, group)
            (columns[k].writes ? write_range : read_range)(columns[k].site, low, end - low,
                                                           columns[k].writes);
    }
    for (; row < rows->until; row++) {
        S.__clock = origin + (u32)row;
        FOR_EACH_COLUMN (k, group)
            play_entry(&columns[k], entry_at(&columns[k], row));
    }
}

INLINE bool are_one_range(u64 group)
{
    const struct column *leader = &columns[__builtin_ctzl(group)];
    FOR_EACH_COLUMN (k, group & (group - 1))
        if (columns[k].first != leader->first || columns[k].stride != leader->stride)
            return false;
    return is_contiguous(leader);
}

/* Contiguous columns of one stride reach any element in the same order, and the same number of
   iterations apart. So each can be one range at a time of its own. Others may read one element all
   along, the pivot, which is played apart. */
static __attribute__((noinline)) bool play_in_step(const struct rows *rows, u64 group, u64 moving)
{
    const struct column *leader = &columns[__builtin_ctzl(moving)];
    long lags[__advise_most_columns], least = 0, most = 0, pivot_lag = 0;
    FOR_EACH_COLUMN (k, moving) {
        if (!is_contiguous(&columns[k]) || columns[k].stride != leader->stride ||
            !find_lag(leader, columns[k].first, &lags[k]))
            return false;
        least = MIN(least, lags[k]);
        most = MAX(most, lags[k]);
    }
    u64 pivot = group == moving ? 0 : columns[__builtin_ctzl(group & ~moving)].first;
    FOR_EACH_COLUMN (k, group & ~moving)
        if (columns[k].writes || columns[k].first != pivot || !find_lag(leader, pivot, &pivot_lag))
            return false;
    if ((u64)(most - least) >= rows->last)
        return false;
    for (u64 waiting = moving, next; waiting; waiting &= ~(1ul << next)) {
        next = (u64)__builtin_ctzl(waiting);
        FOR_EACH_COLUMN (k, waiting)
            next = lags[k] < lags[next] ? k : next;
        S.__clock = origin + (u32)(lags[next] - least);
        play_in_parts(&columns[next], pivot ? (u64)(lags[next] - pivot_lag) : UINT64_MAX,
                      rows->last);
    }
    if (pivot)
        play_pivot(rows, group, pivot, least - pivot_lag, most - pivot_lag + 1);
    FOR_EACH_COLUMN (k, moving)
        if (columns[k].writes)
            date_last_rows(&columns[k], rows->last);
    return true;
}

/* For columns that are evenly spaced in these rows. Where none moves, every iteration but the first
   does what the one before it did, and any can stand for the first of the instance. */
static void play_even_rows(u64 group, u64 moving, u64 from, u64 until)
{
    if (group && !(group & moving) && until - from > 4) {
        if (from)
            play_rows(group, from, from + 1);
        from = until - 3; /* the last row may be partial */
    }
    if (group)
        play_rows(group, from, until);
}

static void play_group(const struct rows *rows, u64 group, u64 moving, u64 listed)
{
    u64 held = group & held_columns;
    if (held == group && !(group & listed)) {
        if (rows->may_hold)
            return;
        if (rows->ends && rows->last && are_one_range(group))
            play_together(rows, group);
        else if (!rows->ends || !(group & moving) || !play_in_step(rows, group, group & moving))
            play_even_rows(group, moving, 0, rows->until);
    } else {
        play_even_rows(held, moving, 0, rows->from);
        play_even_rows(group, moving | listed, rows->from, rows->until);
    }
    held_columns &= ~group;
}

/* Reads that no write of the instance overlaps may all be made at its end. */
static void play_alone(const struct rows *rows, u64 k, u64 moving)
{
    const struct column *column = &columns[k];
    u64 alone = 1ul << k;
    if (rows->ends) {
        S.__clock = origin + (u32)rows->until - 1;
        if (column->count && held_columns & alone)
            read_walk(column->site, column);
        else if (column->count > rows->from)
            play_even_rows(alone, moving, rows->from, rows->until);
        if (column->entries)
            read_listed(column, rows->from, rows->until);
    } else if (column->entries) {
        play_even_rows(held_columns & alone, moving, 0, rows->from);
        look_up(k, rows->from, rows->until);
        held_columns &= ~alone;
    } else {
        play_group(rows, alone, moving, 0);
    }
}

static u64 group_of(u64 writer, u64 candidates)
{
    u64 group = 0;
    for (u64 reached = 1ul << writer; reached & ~group;) {
        u64 member = (u64)__builtin_ctzl(reached & ~group);
        const struct column *a = &columns[member];
        group |= 1ul << member;
        FOR_EACH_COLUMN (k, candidates & ~reached & (a->writes ? UINT64_MAX : column_sets.writers))
            if (a->low < columns[k].high && columns[k].low < a->high)
                reached |= 1ul << k;
    }
    return group;
}

static void play_columns(const struct rows *rows)
{
    u64 waiting = column_sets.used, writers = column_sets.writers;
    u64 moving = column_sets.moving, listed = column_sets.listed;
    held_columns &= waiting;
    while (waiting & writers) {
        u64 group = group_of((u64)__builtin_ctzl(waiting & writers), waiting);
        play_group(rows, group, moving, listed);
        waiting &= ~group;
    }
    FOR_EACH_COLUMN (k, waiting)
        play_alone(rows, k, moving);
}
