/* One access to one head: its facts, and what the head remembers of it. */

/* The time of a recent read with that tag, or 0. */
INLINE u32 time_of_read(const cell *head, u32 tag)
{
    if (!has_list(head))
        return head->read_tag == tag ? head->read_time : 0;
    const pair *read = latest_read(recent_reads(head), PAIRS(head->read_time), tag);
    return read ? read->time : 0;
}

/* Whether a second read of a value says what the first did. A mark may have come between. */
INLINE bool may_repeat(const window *slot)
{
    return !slot->depends_on_depth && mark_lists.count == 1;
}

/* Windows fail where a site reads values of many ages. But if it has read this one before, within a
   frame that is still active and began after the write, nothing has changed. A window that is out
   of date is replaced all the same, or it would fail for ever. */
static __attribute__((noinline)) window *examine_read(const cell *head, u32 site, window *set)
{
    u64 who = S.__context | site;
    u32 writer = writer_of(head);
    window *slot = is_about(set, who, writer) && is_current(set) ? set : set + 1;
    if (head->reads && is_about(slot, who, writer) && is_current(slot) && may_repeat(slot)) {
        u32 time = time_of_read(head, slot->own_tag);
        if (time && frame_at(timed, time)->start > head->write_time)
            return slot;
    }
    return learn_read(site, writer, head->write_time, set);
}

INLINE window *window_for_read(const cell *head, u32 site)
{
    window *found = memo_for(RAW, S.__context | site, writer_of(head), head->write_time, 0);
    return found || find_window(&found, RAW, site, writer_of(head), head->write_time, 0)
               ? found
               : examine_read(head, site, found);
}

INLINE void read_cell(cell *head, u32 site)
{
    window *slot = window_for_read(head, site);
    if (!note_read(head, reader_of(slot)))
        add_read(head, slot);
}

static __attribute__((noinline)) void examine_list(const cell *head, u32 site)
{
    struct block list = list_of(head);
    for (const pair *first = PAIRS(list.start), *read = first + list.count; read-- > first;)
        examine(WAR, site, read->tag, read->time, head->write_time);
}

INLINE void examine_reads(const cell *head, u32 site)
{
    if (has_list(head))
        examine_list(head, site);
    else if (head->reads)
        examine(WAR, site, head->read_tag, head->read_time, head->write_time);
}

INLINE void write_cell(cell *head, u32 site)
{
    examine_reads(head, site);
    drop_reads(head);
    set_writer(head, examine(WAW, site, writer_of(head), head->write_time, 0)->own_tag, S.__clock);
}

static __attribute__((noinline)) void examine_own_read(const cell *head, u32 site, u32 tag)
{
    examine(WAR, site, tag, S.__clock, head->write_time);
}

/* A read and then a write, such as `x += 1`. The read need not be noted. */
INLINE void update_cell(cell *head, u32 read_site, u32 write_site)
{
    u32 tag = window_for_read(head, read_site)->own_tag;
    if (UNLIKELY(TAG(tag)->updated_by != write_site)) {
        TAG(tag)->updated_by = write_site;
        examine_own_read(head, write_site, tag);
    }
    write_cell(head, write_site);
}
