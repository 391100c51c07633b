/* Reads and writes of any size, and their hooks. */

#define RECENT_PLACES 256

/* Bytes that a site has read in an episode of quiet code, where reading them again adds nothing. */
static struct recent {
    u64 who, episode, low, high;
} recent_places[RECENT_PLACES];

/* Reads with the same `hint` share a place. */
INLINE bool is_repeat(u32 site, u64 address, u64 size, u64 hint)
{
    u64 who = S.__context | site, hash = (hint + (who << 20) + (who >> 32)) * 0x9e3779b97f4a7c15ul;
    struct recent *place = &recent_places[hash >> (64 - __builtin_ctz(RECENT_PLACES))];
    /* One branch, since the parts of the test are hard to predict. */
    u64 differs = (place->episode ^ episode) | (place->who ^ who) |
                  ((address - place->low) | (place->high - address - size)) >> 63;
    if (!differs)
        return true;
    *place = (struct recent){who, episode, address, address + size};
    return false;
}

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

INLINE void access_bytes(bool writes, u32 site, u64 address, u64 size, bool joins)
{
    cell *head = exact_head(address, size);
    if (UNLIKELY(!head))
        access_pages(writes, site, address, size, joins);
    else if (writes)
        write_cell(head, site);
    else
        read_cell(head, site);
}

static __attribute__((noinline)) void read_range(u32 site, u64 address, u64 size, bool joins)
{
    access_bytes(false, site, address, size, joins);
}

static __attribute__((noinline)) void write_range(u32 site, u64 address, u64 size, bool joins)
{
    access_bytes(true, site, address, size, joins);
}

INLINE void access_range(bool writes, u32 site, u64 address, u64 size)
{
    (writes ? write_range : read_range)(site, address, size, true);
}

INLINE bool is_whole(u64 address, u64 size)
{
    return size > SMALL_BYTES || is_scalar(address, size);
}

static __attribute__((noinline)) void access_slowly(u32 site, u64 address, u64 size, bool writes)
{
    if (address && (long)size > 0)
        (writes ? write_range : read_range)(site, address, size, is_whole(address, size));
    end_checked();
}

static __attribute__((noinline)) void add_read_and_end(cell *head, window *slot)
{
    add_read(head, slot);
    end_checked();
}

/* The cell at the address of a scalar, if its page is ready. */
INLINE cell *scalar_cell(u64 address, u64 size)
{
    u64 page = LIKELY(size - 1 < 8 && !((size | address) & (size - 1))) ? ready_page_at(address) : 0;
    return LIKELY(page) ? cell_in(page, address) : 0;
}

/* What a window must be about. None is, unless the cell is a head of that size. */
INLINE u32 writer_if_sized(const cell *head, u64 size)
{
    return head->write_tag ^ (u32)__builtin_ctzl(size);
}

void __advise_read(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    u64 address = (u64)pointer;
    if (top != timed && size > 0 && is_repeat(site, address, (u64)size, address))
        return end();
    cell *head = scalar_cell(address, (u64)size);
    window *slot;
    if (UNLIKELY(!head || !find_window(&slot, RAW, site, writer_if_sized(head, (u64)size),
                                       head->write_time, 0)))
        return access_slowly(site, address, (u64)size, false);
    if (UNLIKELY(!note_read(head, reader_of(slot))))
        return add_read_and_end(head, slot);
    end();
}

void __advise_write(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    u64 address = (u64)pointer;
    cell *head = scalar_cell(address, (u64)size);
    if (UNLIKELY(!head || !head->write_tag || writer_if_sized(head, (u64)size) & EXTENT_BITS))
        return access_slowly(site, address, (u64)size, true);
    write_cell(head, site);
    end_checked();
}
