/* The cells of the program's memory.

   A two-level directory has an entry for each page of 4 KiB. A page that no access has touched is
   uniform: its entry is just the fresh tag of its object, so allocating costs next to nothing. Any
   other page has a cell for each granule of 1, 2, 4 or 8 bytes, as its narrowest access demands.

   Bytes with the same history share one cell, the head; the cells of their other granules are
   followers, with a write tag of 0. The low bits of a head's write tag give its width if it is an
   aligned 1, 2, 4 or 8 bytes. Any other head is a run, whose length is in its first follower. So a
   scalar costs one cell even where a struct mixes widths, and so does a row of a matrix. */

#define PAGE_BYTES 4096u
#define LEVEL_ENTRIES (1ul << 18)
#define LEVEL_BYTES (LEVEL_ENTRIES * sizeof(u64))
#define RUN_BIT 0x80000000u
#define EXTENT_BITS (RUN_BIT | 3)

static u64 **directory;
static struct array level_array, chunk_array; /* all that must be swept or released */
static u32 level_count, chunk_count;
static cell *free_pages[4];

INLINE u32 writer_of(const cell *head)
{
    return head->__write_tag & ~EXTENT_BITS;
}

INLINE void set_writer(cell *head, u32 tag, u32 time)
{
    head->__write_tag = tag | (head->__write_tag & EXTENT_BITS);
    head->__write_time = time;
}

INLINE u32 bytes_of(const cell *head)
{
    return head->__write_tag & RUN_BIT ? head[1].__write_time : 1u << (head->__write_tag & 3);
}

INLINE bool is_scalar(u64 address, u64 size)
{
    return size <= 8 && !((size | address) & (size - 1));
}

INLINE void set_bytes(cell *head, u32 offset, u32 bytes)
{
    bool scalar = is_scalar(offset, bytes);
    head->__write_tag = writer_of(head) | (scalar ? (u32)__builtin_ctz(bytes) : RUN_BIT);
    if (!scalar)
        head[1].__write_time = bytes;
}

INLINE bool is_ready(u64 page)
{
    return page & __advise_page_ready;
}

INLINE cell *cells_of(u64 page)
{
    return (cell *)(page & ~7ul);
}

INLINE u32 granule_of(u64 page)
{
    return page & 3;
}

INLINE u64 uniform_page(u32 fresh_tag)
{
    return fresh_tag == FOREIGN_TAG ? 0 : (u64)fresh_tag << 3;
}

INLINE u32 uniform_tag(u64 page)
{
    return page ? (u32)(page >> 3) : FOREIGN_TAG;
}

INLINE cell *next_head(cell *head, u64 page)
{
    return head + (bytes_of(head) >> granule_of(page));
}

#define FOR_EACH_HEAD(head, page)                                                                  \
    for (cell *head = cells_of(page), *end_ = head + (PAGE_BYTES >> granule_of(page));             \
         head < end_; head = next_head(head, page))

static void *remember(struct array *array, u32 *count, void *memory)
{
    reserve(array, (*count + 1ul) * sizeof memory);
    return ((void **)array->items)[(*count)++] = memory;
}

INLINE u64 *page_at(u64 address)
{
    u64 **level = &directory[address >> 30 & (LEVEL_ENTRIES - 1)];
    if (UNLIKELY(!*level))
        *level = remember(&level_array, &level_count, resize(0, 0, LEVEL_BYTES));
    return &(*level)[address >> 12 & (LEVEL_ENTRIES - 1)];
}

static u64 take_page(u32 granule)
{
    static char *next, *end;
    cell *cells = free_pages[granule];
    u64 bytes = (PAGE_BYTES >> granule) * sizeof(cell);
    if (cells) {
        __builtin_memcpy(&free_pages[granule], cells, sizeof(void *));
    } else {
        if (bytes > (u64)(end - next)) {
            next = remember(&chunk_array, &chunk_count, huge_page());
            end = next + HUGE_PAGE;
        }
        cells = (cell *)next;
        next += bytes;
    }
    return (u64)cells | __advise_page_ready | granule;
}

static void give_page(u64 page)
{
    __builtin_memcpy(cells_of(page), &free_pages[granule_of(page)], sizeof(void *));
    free_pages[granule_of(page)] = cells_of(page);
}

/* Gives the page cells of that granule, in place of none or of wider ones. */
static __attribute__((noinline)) void refine(u64 *page, u32 granule)
{
    u64 old = *page, new = take_page(granule);
    for (u32 i = 0; i < PAGE_BYTES >> granule; i++)
        cells_of(new)[i] = (cell){0};
    if (is_ready(old)) {
        FOR_EACH_HEAD (head, old) {
            u32 offset = (u32)(head - cells_of(old)) << granule_of(old);
            cells_of(new)[offset >> granule] = *head;
            set_bytes(cells_of(new) + (offset >> granule), offset, bytes_of(head));
        }
        give_page(old);
    } else {
        cells_of(new)->__write_tag = uniform_tag(old);
        set_bytes(cells_of(new), 0, PAGE_BYTES);
    }
    *page = new;
}

static void visit_all_heads(void (*visit)(cell *))
{
    for (u32 level = 0; level < level_count; level++) {
        const u64 *pages = ((u64 **)level_array.items)[level];
        for (u64 i = 0; i < LEVEL_ENTRIES; i++)
            if (is_ready(pages[i])) {
                FOR_EACH_HEAD (head, pages[i])
                    visit(head);
            }
    }
}

static void release_shadow(void)
{
    while (chunk_count)
        release(((void **)chunk_array.items)[--chunk_count], HUGE_PAGE);
    while (level_count)
        release(((void **)level_array.items)[--level_count], LEVEL_BYTES);
    release(directory, LEVEL_BYTES);
}
