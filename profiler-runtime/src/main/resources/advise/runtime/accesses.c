/* The hooks for reads and writes: the header's inline paths first, then the general case. */

INLINE void read_cell(cell *head, u32 site)
{
    u32 tag = examine(RAW, site, head->__write_tag & ~3u, head->__write_time, 0);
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
    head->__write_tag = examine(WAW, site, head->__write_tag & ~3u, written, 0) | width_of(head);
    head->__write_time = S.__clock;
}

INLINE void read_in_page(u64 *page, u64 address, u64 size, u32 site)
{
    visit_heads(page, address, size, read_cell, site);
}

INLINE void write_in_page(u64 *page, u64 address, u64 size, u32 site)
{
    visit_heads(page, address, size, write_cell, site);
}

INLINE bool is_scalar(u64 address, u64 size)
{
    return size <= 8 && !((size | address) & (size - 1));
}

/* The one head of exactly these bytes, or null. */
INLINE cell *exact_head(u64 address, u64 size)
{
    cell *head = is_scalar(address, size) ? __advise_cell_at(address, size) : 0;
    return head && head->__write_tag && 1ul << width_of(head) == size ? head : 0;
}

static void join_scalar(u64 address, u64 size)
{
    if (is_scalar(address, size) && size > 1 && !exhausted)
        join(address, (u32)__builtin_ctzl(size));
}

static __attribute__((noinline)) void read_range(u32 site, u64 address, u64 size)
{
    visit_pages(address, size, read_in_page, site);
    join_scalar(address, size);
}

static __attribute__((noinline)) void write_range(u32 site, u64 address, u64 size)
{
    visit_pages(address, size, write_in_page, site);
    join_scalar(address, size);
}

void __advise_read(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory || !pointer || size < 1))
        return;
    begin();
    cell *head = exact_head((u64)pointer, (u64)size);
    if (LIKELY(head))
        read_cell(head, site);
    else
        read_range(site, (u64)pointer, (u64)size);
    end_checked();
}

void __advise_write(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory || !pointer || size < 1))
        return;
    begin();
    cell *head = exact_head((u64)pointer, (u64)size);
    if (LIKELY(head))
        write_cell(head, site);
    else
        write_range(site, (u64)pointer, (u64)size);
    end_checked();
}
