/* Reads and writes of any size, and their hooks. */

/* Windows fail where a site reads values of many ages. But if it was also the last to read this
   one, within a frame that is still active and began after the write, nothing has changed. A window
   that is out of date is replaced all the same, or it would fail for ever. */
static __attribute__((noinline)) u32 examine_read(const cell *head, u32 site, const window *hashed)
{
    const window *latest = __advise_window_for(site, 0);
    if (head->__read_tag && latest->__who == (S.__context | site) &&
        *latest->__guard_at == latest->__guard) {
        pair last = newest_read(head);
        const struct tag *reader = TAG(last.__tag);
        if (!TAG(writer_of(head))->mark && reader->site == site &&
            reader->context == S.__context >> 32 &&
            frame_at(top, last.__time)->start > head->__write_time &&
            !exposure_depends_on_depth(reader))
            return last.__tag;
    }
    return learn(RAW, site, writer_of(head), head->__write_time, 0, hashed);
}

INLINE void read_cell(cell *head, u32 site)
{
    const window *known;
    u32 tag = find_window(&known, RAW, site, writer_of(head), head->__write_time, 0)
                  ? known->__own_tag
                  : examine_read(head, site, known);
    if (!__advise_note_read(head, tag))
        add_read(head, tag);
}

INLINE void write_cell(cell *head, u32 site)
{
    u32 written = head->__write_time;
    if (has_list(head)) {
        struct block list = list_of(head);
        for (u32 i = list.count; i--;) {
            pair read = *PAIRS(list.start + i);
            examine(WAR, site, read.__tag, read.__time, written);
        }
    } else if (head->__read_tag) {
        examine(WAR, site, head->__read_tag, head->__read_time, written);
    }
    drop_reads(head);
    set_writer(head, examine(WAW, site, writer_of(head), written, 0), S.__clock);
}

/* For heads that were both just read. That has settled what their values are live out of, so
   writes in one segment of a frame's past need no longer be told apart. */
INLINE bool same_past(const cell *a, const cell *b)
{
    if (writer_of(a) != writer_of(b) || !same_reads(a, b))
        return false;
    if (a->__write_time == b->__write_time)
        return true;
    u32 early = MIN(a->__write_time, b->__write_time), late = MAX(a->__write_time, b->__write_time);
    struct frame *frame = frame_at(top, late);
    return frame->shape != __advise_leaf && early >= frame->start &&
           early >= segment_at(frame, late).start;
}

INLINE void read_in_page(u64 *page, u64 address, u32 size, u32 site)
{
    visit_heads(page, address, size, read_cell, site, 0);
}

INLINE void write_in_page(u64 *page, u64 address, u32 size, u32 site)
{
    visit_heads(page, address, size, write_cell, site, 0);
}

INLINE void read_and_join(u64 *page, u64 address, u32 size, u32 site)
{
    visit_heads(page, address, size, read_cell, site, same_past);
}

INLINE void write_and_join(u64 *page, u64 address, u32 size, u32 site)
{
    visit_heads(page, address, size, write_cell, site, same_writer);
}

/* For bytes that the program uses together, and is likely to again. */
static __attribute__((noinline)) void access_range(bool writes, u32 site, u64 address, u64 size)
{
    if (writes)
        visit_pages(address, size, write_and_join, site);
    else
        visit_pages(address, size, read_and_join, site);
}

static __attribute__((noinline)) void access_unusually(bool writes, u32 site, u64 address, u64 size)
{
    if (size > SMALL_BYTES || is_scalar(address, size))
        access_range(writes, site, address, size);
    else if (writes)
        visit_pages(address, size, write_in_page, site);
    else
        visit_pages(address, size, read_in_page, site);
}

/* The one head of exactly these bytes, if they are a scalar. */
INLINE cell *exact_head(u64 address, u64 size)
{
    cell *head = is_scalar(address, size) ? __advise_cell_at(address, size) : 0;
    return head && head->__write_tag &&
                   (head->__write_tag & EXTENT_BITS) == (u32)__builtin_ctzl(size)
               ? head
               : 0;
}

INLINE void access_bytes(bool writes, u32 site, u64 address, u64 size)
{
    cell *head = exact_head(address, size);
    if (UNLIKELY(!head))
        access_unusually(writes, site, address, size);
    else if (writes)
        write_cell(head, site);
    else
        read_cell(head, site);
}

static __attribute__((noinline)) void read_slowly(u32 site, u64 address, u64 size)
{
    access_bytes(false, site, address, size);
    end_checked();
}

static __attribute__((noinline)) void write_slowly(u32 site, u64 address, u64 size)
{
    access_bytes(true, site, address, size);
    end_checked();
}

INLINE bool is_width(u64 size)
{
    return size <= 8 && 0x116 >> size & 1;
}

void __advise_read(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    if (LIKELY(is_width((u64)size) && __advise_try_read(site, (u64)pointer, (u64)size)) ||
        !pointer || size < 1)
        end();
    else
        read_slowly(site, (u64)pointer, (u64)size);
}

void __advise_write(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    if (LIKELY(is_width((u64)size) && __advise_try_write(site, (u64)pointer, (u64)size)) ||
        !pointer || size < 1)
        end();
    else
        write_slowly(site, (u64)pointer, (u64)size);
}
