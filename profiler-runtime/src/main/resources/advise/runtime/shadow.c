/* The cells of the program's memory.

   A two-level directory has an entry for each page of 4 KiB. A page that no access has touched is
   uniform: its entry is just the fresh tag of its object, so allocating costs next to nothing. A
   page in use is ready: it has a sheet with a cell for each granule of 1, 2, 4 or 8 bytes, as its
   narrowest access demands. Pages that fall out of use doze, and then freeze; see cooling.c.

   Bytes with the same history share one cell, the head; the cells of their other granules are
   followers, with a write tag of 0. The low bits of a head's write tag give its width if it is an
   aligned 1, 2, 4 or 8 bytes. Any other head is a run, whose length is in its first follower. So a
   scalar costs one cell even where a struct mixes widths, and so does a row of a matrix. */

#define PAGE_BYTES 4096u
#define LEVEL_ENTRIES (1ul << 18)
#define ENTRY_WORDS 2 /* the second is the page's watch, or 0; see planes.c */
#define LEVEL_BYTES (LEVEL_ENTRIES * ENTRY_WORDS * sizeof(u64))
#define PEEKED_CELLS 8 /* past the end of a sheet, by prefetching */
#define RUN_BIT 0x80000000u
#define EXTENT_BITS (RUN_BIT | 3)

/* The low bits of an entry, above the two of its granule. */
enum { READY = 4, DOZING = 8, FROZEN = 16, ENTRY_BITS = 5 };

struct sheet {
    u64 *page; /* null while it is free, and then all its cells are followers */
    struct sheet *next, *next_free;
    u32 granule;
    u32 thawed; /* heads of its page, over the whole run */
    cell cells[] __attribute__((aligned(64)));
};

static u64 **directory;
static struct array level_array; /* all that must be swept or released */
static u32 level_count;

static void rouse(u64 *page);

INLINE u32 writer_of(const cell *head)
{
    return head->write_tag & ~EXTENT_BITS;
}

INLINE void set_writer(cell *head, u32 tag, u32 time)
{
    head->write_tag = tag | (head->write_tag & EXTENT_BITS);
    head->write_time = time;
}

INLINE u32 bytes_of(const cell *head)
{
    return head->write_tag & RUN_BIT ? head[1].write_time : 1u << (head->write_tag & 3);
}

INLINE bool is_scalar(u64 address, u64 size)
{
    return size <= 8 && !((size | address) & (size - 1));
}

INLINE void set_bytes(cell *head, u32 offset, u32 bytes)
{
    bool scalar = is_scalar(offset, bytes);
    head->write_tag = writer_of(head) | (scalar ? (u32)__builtin_ctz(bytes) : RUN_BIT);
    if (!scalar)
        head[1].write_time = bytes;
}

INLINE bool is_ready(u64 page)
{
    return page & READY;
}

INLINE cell *cells_of(u64 page)
{
    return (cell *)(page >> ENTRY_BITS << ENTRY_BITS);
}

INLINE struct sheet *sheet_of(u64 page)
{
    return (struct sheet *)cells_of(page) - 1;
}

INLINE u32 granule_of(u64 page)
{
    return page & 3;
}

INLINE u32 bytes_of_sheet(u32 granule)
{
    return sizeof(struct sheet) + (PAGE_BYTES >> granule) * sizeof(cell);
}

INLINE u64 uniform_page(u32 fresh_tag)
{
    return fresh_tag == FOREIGN_TAG ? 0 : (u64)fresh_tag << ENTRY_BITS;
}

INLINE u32 uniform_tag(u64 page)
{
    return page ? (u32)(page >> ENTRY_BITS) : FOREIGN_TAG;
}

/* The branch lets the processor run ahead, where it would wait for each cell. */
INLINE cell *head_after(cell *head, u32 granule)
{
    if (LIKELY((head->write_tag & EXTENT_BITS) == granule))
        return head + 1;
    __asm__ volatile("");
    return head + (bytes_of(head) >> granule);
}

/* The body may turn its head into a follower. */
#define FOR_EACH_HEAD(head, page)                                                                  \
    for (cell *head = cells_of(page), *end_ = head + (PAGE_BYTES >> granule_of(page)), *next_;     \
         head < end_ && (next_ = head_after(head, granule_of(page))); head = next_)

RARE u64 *add_level(void)
{
    reserve(&level_array, (level_count + 1ul) * sizeof(u64 *));
    return ((u64 **)level_array.items)[level_count++] = resize(0, 0, LEVEL_BYTES);
}

INLINE u64 *entry_for(u64 address)
{
    u64 **level = &directory[address >> 30 & (LEVEL_ENTRIES - 1)];
    if (UNLIKELY(!*level))
        *level = add_level();
    return *level + (address >> 12 & (LEVEL_ENTRIES - 1)) * ENTRY_WORDS;
}

INLINE u64 *watch_of(u64 *page)
{
    return page + 1;
}

/* The entry is ready or uniform, until another page is refined or woken. */
INLINE u64 *page_at(u64 address)
{
    u64 *page = entry_for(address);
    if (UNLIKELY(*page & (DOZING | FROZEN)))
        rouse(page);
    return page;
}

INLINE const u64 *entry_if_any(u64 address)
{
    const u64 *level = directory[address >> 30 & (LEVEL_ENTRIES - 1)];
    if (UNLIKELY(!level))
        return 0;
    const u64 *entry = level + (address >> 12 & (LEVEL_ENTRIES - 1)) * ENTRY_WORDS;
    if (!entry)
        __builtin_unreachable();
    return entry;
}

/* Returns 0 unless the page is ready. */
INLINE u64 ready_page_at(u64 address)
{
    const u64 *entry = entry_if_any(address);
    return LIKELY(entry && is_ready(*entry)) ? *entry : 0;
}

INLINE cell *cell_in(u64 page, u64 address)
{
    return cells_of(page) + (address % PAGE_BYTES >> granule_of(page));
}

/* The cell at an address, or null unless its page is ready. */
INLINE const cell *cell_for(u64 address)
{
    u64 page = ready_page_at(address);
    return page ? cell_in(page, address) : 0;
}

/* The one head of exactly these bytes, or null. */
INLINE cell *exact_head(u64 address, u64 size)
{
    u64 page = ready_page_at(address);
    if (UNLIKELY(!page))
        return 0;
    cell *head = cell_in(page, address);
    if (is_scalar(address, size))
        return head->write_tag && (head->write_tag & EXTENT_BITS) == (u32)__builtin_ctzl(size)
                   ? head
                   : 0;
    bool aligned = (u32)__builtin_ctzl(address | 8) >= granule_of(page);
    return head->write_tag & RUN_BIT && head[1].write_time == size && aligned ? head : 0;
}
