/* Plays columns row by row, each access at its own time. */

static __attribute__((noinline)) void read_in_cells(u32 site, u64 address, u64 size)
{
    cell *head = scalar_head(address, size, false);
    if (LIKELY(head))
        read_cell(head, site);
    else
        read_range(site, address, size, is_whole(address, size));
}

static __attribute__((noinline)) void defer_or_read(u32 site, u64 address, u64 size,
                                                    struct habit *habit)
{
    if (!defer_scalar(habit, S.__context | site, address, size))
        read_in_cells(site, address, size);
}

INLINE void read_entry(u32 site, u64 entry)
{
    u64 address = address_in(entry), size = size_in(entry), who = S.__context | site;
    struct habit *habit = habit_in_credit(who, 1);
    if (!habit)
        read_in_cells(site, address, size);
    else if (!try_defer(habit, who, address, size))
        defer_or_read(site, address, size, habit);
    else
        make_room_if_due();
}

static __attribute__((noinline)) void write_entry(u32 site, u64 entry)
{
    u64 address = address_in(entry), size = size_in(entry);
    cell *head = scalar_head(address, size, true);
    if (LIKELY(head))
        write_cell(head, site);
    else
        write_range(site, address, size, is_whole(address, size));
}

INLINE void play_access(bool writes, u32 site, u64 entry)
{
    if (writes)
        write_entry(site, entry);
    else
        read_entry(site, entry);
}

INLINE void play_entry(const struct column *column, u64 entry)
{
    if (entry)
        play_access(column->writes, column->site, entry);
}

INLINE void look_ahead_of(const struct column *column, u64 from, u64 row, u64 until)
{
    if ((row - from) % LOOK_AHEAD == 0)
        look_ahead(column->entries + row, until - row, row == from);
}

/* A table such as a histogram. Where an element still has this leaf's last update, and that is no
   nearer than one that has been played in full, only its time changes. */
static void play_updates(const struct column *reader, const struct column *writer, u64 from,
                         u64 until)
{
    const u64 *entries = writer->entries;
    u32 own = 0, nearest = UINT32_MAX, start = top->dense_from, first = origin;
    bool scattered = is_scattered(writer);
    for (u64 row = from; row < until; row++) {
        if (scattered && row + 2 * LOOK_AHEAD < until)
            __builtin_prefetch(cell_for(entries[row + 2 * LOOK_AHEAD]), 1);
        u64 entry = entries[row];
        cell *head = scalar_head(address_in(entry), size_in(entry), true);
        u32 now = first + (u32)row, tag = 0, distance = 0;
        if (LIKELY(head && !head->reads && head->write_time >= start)) {
            tag = head->write_tag;
            distance = now - head->write_time;
            if (LIKELY(tag == own && distance >= nearest)) {
                head->write_time = now;
                continue;
            }
        }
        S.__clock = now;
        if (!head) {
            play_entry(reader, entry);
            play_entry(writer, entry);
            if (UNLIKELY(exhausted))
                return;
            continue;
        }
        update_cell(head, reader->site, writer->site);
        if (head->write_tag == tag) {
            own = tag;
            nearest = distance;
        }
    }
}

INLINE bool have_same_entries(const struct column *a, const struct column *b, u64 from, u64 until)
{
    if (!a->entries || !b->entries || from < MAX(a->count, b->count) || a->low != b->low)
        return false;
    two_words strays = {a->entries[until - 1] ^ b->entries[until - 1], 0};
    for (u64 row = from; row + 1 < until; row += 2)
        strays |= *(const two_words *)(a->entries + row) ^ *(const two_words *)(b->entries + row);
    return !(strays[0] | strays[1]);
}

/* What covers an earlier access in one row of a lone column does so in all later ones. */
static void play_writes(const struct column *column, u64 from, u64 until)
{
    bool scattered = is_scattered(column) && from >= column->count;
    u32 site = column->site;
    start_bulk();
    for (u64 row = from; row < until; row++) {
        if (scattered)
            look_ahead_of(column, from, row, until);
        u64 entry = entry_at(column, row);
        cell *head = scalar_head(address_in(entry), size_in(entry), true);
        S.__clock = origin + (u32)row;
        if (LIKELY(head)) {
            write_in_bulk(head, site);
        } else if (entry) {
            end_bulk();
            write_range(site, address_in(entry), size_in(entry),
                        is_whole(address_in(entry), size_in(entry)));
            if (UNLIKELY(exhausted))
                return;
            start_bulk();
        }
    }
    end_bulk();
}

#define FEWEST_SPECIAL_ROWS 6

static void play_rows(u64 set, u64 from, u64 until)
{
    const struct column *members[__advise_most_columns], **end = members;
    u64 scattered = 0, last = from;
    FOR_EACH_COLUMN (k, set) {
        scattered |= (u64)(is_scattered(&columns[k]) && from >= columns[k].count) << k;
        last = MAX(last, columns[k].entries ? until : columns[k].count);
        *end++ = &columns[k];
    }
    until = MIN(until, last);
    if (until >= from + FEWEST_SPECIAL_ROWS) {
        if (end == members + 1 && members[0]->writes)
            return play_writes(members[0], from, until);
        if (end == members + 2 && !members[0]->writes && members[1]->writes &&
            have_same_entries(members[0], members[1], from, until))
            return play_updates(members[0], members[1], from, until);
    }
    for (u64 row = from; row < until && LIKELY(!exhausted); row++) {
        S.__clock = origin + (u32)row;
        if (UNLIKELY(scattered))
            FOR_EACH_COLUMN (k, scattered)
                look_ahead_of(&columns[k], from, row, until);
        for (const struct column **member = members; member < end; member++)
            play_entry(*member, entry_at(*member, row));
    }
}
