/* Reads and writes of any size. */

/* `joins` is for bytes that the program uses together, and is likely to again. */
static __attribute__((noinline)) void access_pages(bool writes, u32 site, u64 address, u64 size,
                                                   bool joins)
{
    start_bulk();
    if (writes)
        visit_pages(address, size, joins ? write_and_join : write_in_page, site);
    else
        visit_pages(address, size, joins ? read_and_join : read_in_page, site);
    end_bulk();
}

/* The head of exactly these bytes if they are an aligned scalar, or null. With `to_change`, null
   also if it takes before_write. */
INLINE cell *scalar_head(u64 address, u64 size, bool to_change)
{
    const u64 *entry = entry_if_any(address);
    if (UNLIKELY(size - 1 >= 8 || (size | address) & (size - 1) || !entry || !is_ready(*entry)))
        return 0;
    u32 offset = address % PAGE_BYTES;
    if (to_change && UNLIKELY(entry[1]) &&
        WATCH(entry[1])->bytes[offset / 64] >> offset % 64 & ((1u << size) - 1))
        return 0;
    cell *head = cell_in(*entry, address);
    u32 tag = head->write_tag;
    return LIKELY((int)tag > 0 && 1ul << (tag & 3) == size) ? head : 0;
}

INLINE void access_bytes(bool writes, u32 site, u64 address, u64 size, bool joins)
{
    if (writes)
        before_write(site, address, size);
    cell *head = exact_head(address, size);
    if (UNLIKELY(!head))
        access_pages(writes, site, address, size, joins);
    else if (writes)
        write_cell(head, site);
    else
        read_cell(head, site);
}

/* What follows a head is often read next, and a run is too long for the processor to notice. */
INLINE void prefetch_after(const cell *head, u64 address, u64 size)
{
    u32 granule = granule_of(ready_page_at(address));
    const cell *next = head + (size >> granule);
    if (size <= 8) {
        prefetch_list(head + 3);
    } else if (address % PAGE_BYTES + size < PAGE_BYTES) {
        prefetch_list(next);
        __builtin_prefetch(next + (bytes_of(next) >> granule), 1);
    }
}

static __attribute__((noinline)) void read_range(u32 site, u64 address, u64 size, bool joins)
{
    cell *head = exact_head(address, size);
    if (UNLIKELY(!head))
        return access_pages(false, site, address, size, joins);
    prefetch_after(head, address, size);
    read_cell(head, site);
}

static __attribute__((noinline)) void write_range(u32 site, u64 address, u64 size, bool joins)
{
    access_bytes(true, site, address, size, joins);
}

INLINE void access_range(bool writes, u32 site, u64 address, u64 size)
{
    (writes ? write_range : read_range)(site, address, size, true);
}

/* A read and then a write of bytes within one page. */
static __attribute__((noinline)) void update_range(u32 read_site, u32 write_site, u64 address,
                                                   u64 size)
{
    before_write(write_site, address, size);
    cell *head = exact_head(address, size);
    if (LIKELY(head))
        return update_cell(head, read_site, write_site);
    access_pages(false, read_site, address, size, false);
    access_pages(true, write_site, address, size, true);
}

INLINE bool is_whole(u64 address, u64 size)
{
    return size > SMALL_BYTES || is_scalar(address, size);
}

INLINE void read_piece_in_bulk(u32 site, u64 address, u64 size)
{
    cell *head = exact_head(address, size);
    if (LIKELY(head))
        read_in_bulk(head, site);
    else
        visit_pages(address, size, is_whole(address, size) ? read_and_join : read_in_page, site);
}

/* For adjoining elements of that size. */
INLINE void read_run_in_bulk(u32 site, u64 address, u64 size, u64 bytes)
{
    if (bytes == size)
        read_piece_in_bulk(site, address, size);
    else
        visit_pages(address, bytes, bytes >= 2 * FEWEST_JOINED_BYTES ? read_and_join : read_in_page,
                    site);
}
