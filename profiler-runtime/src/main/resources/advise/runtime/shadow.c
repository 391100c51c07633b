/* The cells of the program's memory.

   A two-level directory has an entry for each page of 4 KiB. A page that no access has touched is
   uniform: its entry is just the fresh tag of its object, so allocating costs next to nothing. Any
   other page has a cell for each granule of 1, 2, 4 or 8 bytes, as its narrowest access demands.

   A head cell stands for an aligned 1, 2, 4 or 8 bytes, as the low bits of its write tag say. If
   that is several granules, the cells of the others are followers, with a write tag of 0. So an
   access costs one cell even where a struct or a stack frame mixes widths. */

#define PAGE_BYTES 4096ul
#define LEVEL_ENTRIES (1ul << 18)
#define LEVEL_BYTES (LEVEL_ENTRIES * sizeof(u64))

static u64 **directory;
static struct array level_array, chunk_array; /* all that must be swept or released */
static u32 level_count, chunk_count;
static cell *free_pages[4];

INLINE u32 width_of(const cell *head)
{
    return head->__write_tag & 3;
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
    return head + (1u << (width_of(head) - granule_of(page)));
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
    cell fill = {.__write_tag = is_ready(old) ? 0 : uniform_tag(old) | granule};
    for (u64 i = 0; i < PAGE_BYTES >> granule; i++)
        cells_of(new)[i] = fill;
    if (is_ready(old)) {
        for (u64 i = 0; i < PAGE_BYTES >> granule_of(old); i++)
            cells_of(new)[i << (granule_of(old) - granule)] = cells_of(old)[i];
        give_page(old);
    }
    *page = new;
}

static void split(cell *head, u32 granule, u32 width)
{
    u32 cells = 1u << (width_of(head) - granule), stride = 1u << (width - granule);
    head->__write_tag = (head->__write_tag & ~3u) | width;
    for (u32 i = stride; i < cells; i += stride) {
        head[i] = *head;
        unshare_reads(&head[i]);
    }
}

/* The head that starts at the address and is no wider than `size`, made by splitting if need be. */
INLINE cell *head_at(u64 *page, u64 address, u64 size)
{
    u32 width = MIN((u32)__builtin_ctzl(address | 8), 63 - (u32)__builtin_clzl(size));
    if (UNLIKELY(!is_ready(*page) || granule_of(*page) > width))
        refine(page, width);
    cell *wanted = cells_of(*page) + (address % PAGE_BYTES >> granule_of(*page)), *head = wanted;
    while (UNLIKELY(!head->__write_tag))
        head--;
    if (UNLIKELY(head != wanted || width_of(head) > width))
        split(head, granule_of(*page), width);
    return wanted;
}

/* Visits heads that together are exactly these bytes, which lie in one page. */
INLINE void visit_heads(u64 *page, u64 address, u64 size, void (*visit)(cell *, u32), u32 argument)
{
    for (cell *head = head_at(page, address, size);;) {
        u64 bytes = 1ul << width_of(head);
        visit(head, argument);
        address += bytes;
        if (!(size -= bytes))
            return;
        head = next_head(head, *page);
        if (UNLIKELY(1ul << width_of(head) > size))
            head = head_at(page, address, size);
    }
}

/* Cuts a range at the borders of pages. */
INLINE void visit_pages(u64 address, u64 size, void (*visit)(u64 *, u64, u64, u32), u32 argument)
{
    for (u64 part; size && LIKELY(!exhausted); address += part, size -= part) {
        part = MIN(size, PAGE_BYTES - address % PAGE_BYTES);
        visit(page_at(address), address, part, argument);
    }
}

/* Makes one head of the heads of an aligned scalar, if they say the same. */
static void join(u64 address, u32 width)
{
    u64 page = *page_at(address);
    cell *first = cells_of(page) + (address % PAGE_BYTES >> granule_of(page));
    cell *end = first + (1u << (width - granule_of(page)));
    for (cell *head = first; head < end; head = next_head(head, page))
        if ((head->__write_tag ^ first->__write_tag) > 3 ||
            head->__write_time != first->__write_time || head->__read_tag != first->__read_tag ||
            (head->__read_tag && head->__read_time != first->__read_time))
            return;
    for (cell *follower = first + 1; follower < end; follower++)
        *follower = (cell){0};
    first->__write_tag = (first->__write_tag & ~3u) | width;
}

INLINE void make_fresh(cell *head, u32 fresh_tag)
{
    drop_reads(head);
    *head = (cell){.__write_tag = fresh_tag | width_of(head)};
}

/* Forgets all accesses to the bytes, which now belong to the tag's object. */
INLINE void reset_in_page(u64 *page, u64 address, u64 size, u32 fresh_tag)
{
    if (size < PAGE_BYTES) {
        if (*page != uniform_page(fresh_tag))
            visit_heads(page, address, size, make_fresh, fresh_tag);
        return;
    }
    if (is_ready(*page)) {
        FOR_EACH_HEAD (head, *page)
            drop_reads(head);
        give_page(*page);
    }
    *page = uniform_page(fresh_tag);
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
