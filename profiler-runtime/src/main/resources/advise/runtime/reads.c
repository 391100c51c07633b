/* Adds a read to a cell.

   In general it is appended, and a full list is pruned. But mostly a loop comes back to the same
   bytes again and again. Once a pruning has shown which frame that is, the carrier, a site's two
   latest reads just move up by one while both lie in the carrier's earlier iterations. */

#define FEWEST_PRUNED 16 /* in a recursion, whose reads seldom fall into one class */
#define RECENT_READS 8   /* how far back a list is searched */

/* The tag of a read, and the times of its carrier's earlier iterations. */
struct reader {
    u32 tag, from, until;
};

INLINE struct reader reader_of(const window *slot)
{
    const struct frame *frame = FRAME(slot->frame);
    return (struct reader){slot->own_tag, frame->start,
                           frame->region == slot->carrier ? frame->iteration_start : 0};
}

/* The latest read with that tag from `first` up to `end`, or null. */
INLINE pair *latest_read(const pair *first, pair *end, u32 tag)
{
    while (end > first)
        if ((--end)->tag == tag)
            return end;
    return 0;
}

INLINE pair *recent_reads(const cell *cell)
{
    return PAIRS(cell->read_time - MIN(list_of(cell).count, RECENT_READS));
}

INLINE bool renew_read(cell *cell, struct reader reader)
{
    pair *newer = PAIRS(cell->read_time - 1), *older = newer - 1; /* no list is shorter */
    if (newer->tag != reader.tag || older->tag != reader.tag) {
        const pair *first = recent_reads(cell);
        newer = latest_read(first, newer + 1, reader.tag);
        older = newer ? latest_read(first, newer, reader.tag) : 0;
        if (!older)
            return newer && newer->time == S.__clock;
    }
    if (UNLIKELY(older->time < reader.from || newer->time >= reader.until))
        return newer->time == S.__clock;
    older->time = newer->time == S.__clock ? older->time : newer->time;
    newer->time = S.__clock;
    return true;
}

/* Lists lie anywhere in the pool, so waiting for them one by one is slow. A follower is harmless.
 */
INLINE void prefetch_list(const cell *cell)
{
    __builtin_prefetch(PAIRS((cell->read_time - 1) & -(cell->read_tag >> 31)), 1);
}

INLINE void append_read(cell *cell, u32 tag)
{
    cell->read_tag--;
    *PAIRS(cell->read_time++) = (pair){S.__clock, tag};
}

/* Returns false where it takes add_read. */
INLINE bool note_read(cell *cell, struct reader reader)
{
    u32 held = cell->read_tag;
    if (!held) {
        cell->read_time = S.__clock;
        cell->read_tag = reader.tag;
        return true;
    }
    if (!has_list(cell))
        return held == reader.tag && cell->read_time == S.__clock;
    if (UNLIKELY(is_shared(cell)))
        return false;
    if (reader.until && renew_read(cell, reader))
        return true;
    if (UNLIKELY(!(held & LIST_ROOM)))
        return false;
    append_read(cell, reader.tag);
    return true;
}

/* Takes the frame of the tag's latest read for the carrier, if any two reads there are alike. */
INLINE bool find_carrier(window *slot, struct block list)
{
    pair *end = PAIRS(list.start + list.count);
    const pair *latest = latest_read(end - MIN(list.count, RECENT_READS), end, slot->own_tag);
    struct frame *frame = latest ? frame_at(timed, latest->time) : FRAME(0);
    bool carries = frame->region && latest->time < present_of(frame) &&
                   evident_step(frame, TAG(slot->own_tag)) != MANY_STEPS;
    slot->frame = carries ? (u32)(frame - FRAME(0)) : 0;
    slot->carrier = carries ? frame->region : 0;
    return carries;
}

INLINE void make_room(cell *cell, window *slot)
{
    struct block list = list_of(cell);
    u32 capacity = list.count;
    if (capacity >= FEWEST_PRUNED || !REGION(timed->function)->recursive ||
        find_carrier(slot, list))
        list.count = prune(PAIRS(list.start), list.count);
    bool carried = list.count < capacity && find_carrier(slot, list);
    if (2 * list.count >= capacity + carried && !enlarge(&list))
        list.start = 0;
    set_list(cell, list);
}

static __attribute__((noinline)) void add_read(cell *cell, window *slot)
{
    if (!has_list(cell)) {
        bool deep = REGION(timed->function)->recursive; /* then each frame adds its own reads */
        u32 size_class = deep ? LINE_CLASS : cell->read_tag != slot->own_tag;
        struct block list = {take_block(size_class), 1, size_class};
        if (list.start)
            *PAIRS(list.start) = (pair){cell->read_time, cell->read_tag};
        set_list(cell, list);
    } else if (is_shared(cell)) {
        own_list(cell);
        if (note_read(cell, reader_of(slot)))
            return;
    } else {
        make_room(cell, slot);
    }
    if (LIKELY(cell->read_tag))
        append_read(cell, slot->own_tag);
}
