/* Accesses of one site, at one time, to many heads. Neighbours mostly have the same writer, and
   often the same reads, so what was found for one serves for the next. */

#define RECALLED 2
#define EXAMINED_TAGS 64

static struct {
    /* The latest window, and the writes that it covers; then those of the one before. */
    window *slot;
    struct cover {
        u32 writer, from, length;
    } covers[2];
    struct reader reader;
    u32 read_at, read_since; /* the time of an earlier read, and the start of its frame */
    /* Reads that were met, and what they have become if they were met twice; both are held then.
       For a write, the second cell only has the least write time that was examined with them. */
    struct recall {
        cell before, after;
        bool held;
    } recalled[RECALLED];
    u32 turn;
    /* For a write, the reads that windows have covered, by their tags. */
    struct examined {
        u64 serial;
        u32 tag, from, length, floor;
    } examined[EXAMINED_TAGS];
    u64 serial;
} bulk;

INLINE void start_bulk(void)
{
    bulk.covers[0].writer = bulk.covers[1].writer = bulk.read_at = bulk.read_since = 0;
    bulk.serial++;
}

INLINE void forget(struct recall *recall)
{
    if (UNLIKELY(recall->held)) {
        drop_reads(&recall->before);
        drop_reads(&recall->after);
        recall->held = false;
    }
    recall->before.reads = 0;
}

INLINE void end_bulk(void)
{
    for (u32 i = 0; i < RECALLED; i++)
        forget(&bulk.recalled[i]);
}

INLINE bool is_covered(const cell *head, const struct cover *cover)
{
    return writer_of(head) == cover->writer && head->write_time - cover->from < cover->length;
}

INLINE bool bulk_covers(const cell *head)
{
    return LIKELY(is_covered(head, &bulk.covers[0]) || is_covered(head, &bulk.covers[1]));
}

INLINE u32 length_of(const window *slot)
{
    return (u32)MAX(until_of(slot) - *slot->from_at, 0);
}

INLINE void take_window(window *slot)
{
    bulk.slot = slot;
    bulk.covers[1] = bulk.covers[0];
    if (slot->own_tag != bulk.reader.tag)
        bulk.covers[1].writer = 0;
    bulk.covers[0] = (struct cover){slot->tag, *slot->from_at, length_of(slot)};
}

/* As in examine_read. A cell that has the reader's tag is of the reader's object. */
INLINE bool is_read_again(const cell *head)
{
    u32 time =
        bulk.covers[0].writer && may_repeat(bulk.slot) ? time_of_read(head, bulk.reader.tag) : 0;
    if (time && time != bulk.read_at) {
        bulk.read_at = time;
        bulk.read_since = frame_at(timed, time)->start;
    }
    return time && bulk.read_since > head->write_time;
}

/* The same, for one of its last two reads, if that was made with the latest that was looked up. */
INLINE bool was_read_along(const cell *head)
{
    if (!has_list(head) || head->write_time >= bulk.read_since)
        return false;
    const pair *last = PAIRS(head->read_time - 1);
    last -= last->tag != bulk.reader.tag;
    return last->tag == bulk.reader.tag && last->time == bulk.read_at;
}

static __attribute__((noinline)) void change_reader(const cell *head, u32 site)
{
    if (is_read_again(head))
        return;
    take_window(window_for_read(head, site));
    if (bulk.slot->own_tag != bulk.reader.tag) {
        end_bulk();
        bulk.read_at = bulk.read_since = 0;
    }
    bulk.reader = reader_of(bulk.slot);
}

static __attribute__((noinline)) void add_read_in_bulk(cell *head)
{
    struct recall *recall = bulk.recalled + (head->reads != bulk.recalled->before.reads);
    bool met = head->reads == recall->before.reads;
    if (met && recall->held) {
        drop_reads(head);
        head->reads = share_reads(&recall->after);
        return;
    }
    /* A list of the head's own is never met again. */
    bool own = has_list(head) && !is_shared(head);
    if (met) {
        share_reads(head);
    } else if (!own) {
        recall = &bulk.recalled[bulk.turn++ % RECALLED];
        forget(recall);
        recall->before.reads = head->reads;
    }
    add_read(head, bulk.slot);
    bulk.reader = reader_of(bulk.slot);
    if (met) {
        recall->after.reads = share_reads(head);
        recall->held = true;
    }
}

INLINE void read_in_bulk(cell *head, u32 site)
{
    if (!bulk_covers(head) && !was_read_along(head))
        change_reader(head, site);
    if (!note_read(head, bulk.reader))
        add_read_in_bulk(head);
}

INLINE void examine_list_in_bulk(const cell *head, u32 site)
{
    struct block list = list_of(head);
    for (const pair *first = PAIRS(list.start), *read = first + list.count; read-- > first;) {
        struct examined *known = &bulk.examined[(read->tag >> 2) % EXAMINED_TAGS];
        if (LIKELY((known->serial == bulk.serial) & (known->tag == read->tag) &
                   (read->time - known->from < known->length) & (head->write_time >= known->floor)))
            continue;
        const window *slot = examine(WAR, site, read->tag, read->time, head->write_time);
        *known = (struct examined){bulk.serial, read->tag, *slot->from_at, length_of(slot),
                                   FRAME(slot->frame)->start};
    }
}

/* A later write time can show no more than an earlier one. */
static __attribute__((noinline)) void examine_in_bulk(cell *head, u32 site)
{
    struct recall *recall = bulk.recalled + (head->reads != bulk.recalled->before.reads);
    if (head->reads == recall->before.reads && head->write_time >= recall->after.write_time)
        return;
    if (has_list(head))
        examine_list_in_bulk(head, site);
    else
        examine_reads(head, site);
    if (has_list(head) && !is_shared(head))
        return;
    recall = &bulk.recalled[bulk.turn++ % RECALLED];
    forget(recall);
    recall->before.reads = share_reads(head);
    recall->after = (cell){.write_time = head->write_time};
    recall->held = has_list(head);
}

static __attribute__((noinline)) void change_writer(const cell *head, u32 site)
{
    take_window(examine(WAW, site, writer_of(head), head->write_time, 0));
    bulk.reader.tag = bulk.slot->own_tag;
}

INLINE void write_in_bulk(cell *head, u32 site)
{
    if (head->reads) {
        examine_in_bulk(head, site);
        drop_reads(head);
    }
    if (!bulk_covers(head))
        change_writer(head, site);
    set_writer(head, bulk.reader.tag, S.__clock);
}

/* For heads that were both just read. That has settled what their values are live out of, so
   writes in one segment of a frame's past need no longer be told apart. */
INLINE bool same_past(const cell *a, const cell *b)
{
    if (writer_of(a) != writer_of(b) || !same_reads(a, b))
        return false;
    if (a->write_time == b->write_time)
        return true;
    u32 early = MIN(a->write_time, b->write_time), late = MAX(a->write_time, b->write_time);
    struct frame *frame = frame_at(timed, late);
    return frame->shape != __advise_leaf && early >= frame->start &&
           early >= segment_at(frame, late).start;
}

static void read_in_page(u64 *page, u64 address, u32 size, u32 site)
{
    visit_heads(page, address, size, read_in_bulk, site, 0);
}

static void write_in_page(u64 *page, u64 address, u32 size, u32 site)
{
    visit_heads(page, address, size, write_in_bulk, site, 0);
}

static void read_and_join(u64 *page, u64 address, u32 size, u32 site)
{
    visit_heads(page, address, size, read_in_bulk, site, same_past);
}

static void write_and_join(u64 *page, u64 address, u32 size, u32 site)
{
    visit_heads(page, address, size, write_in_bulk, site, same_writer);
}
