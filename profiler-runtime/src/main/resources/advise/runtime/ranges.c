/* Brings the heads of a page in line with a range of bytes: cuts those that cross its borders, and
   joins those within it that have come to say the same. */

/* Structs up to this size are mostly used member by member, so their heads are not joined. */
#define SMALL_BYTES 64
#define SHATTER_BYTES 256
#define SHORT_SEARCH 32
#define MOST_FAILED_JOINS 3
#define MANY_JOINS 256

/* Cuts a head that starts at that offset after `bytes`. Returns the head of the rest. */
INLINE cell *cut(cell *head, u32 granule, u32 offset, u32 bytes)
{
    u32 all = bytes_of(head);
    cell *rest = head + (bytes >> granule);
    share_reads(head);
    *rest = *head;
    set_bytes(head, offset, bytes);
    set_bytes(rest, offset + bytes, all - bytes);
    return rest;
}

INLINE cell *head_over(u64 page, u32 offset)
{
    cell *head = cells_of(page) + (offset >> granule_of(page));
    while (!head->write_tag)
        head--;
    return head;
}

INLINE u32 offset_of(const cell *head, u64 page)
{
    return (u32)(head - cells_of(page)) << granule_of(page);
}

/* How many bytes from the offset on share its head. */
static u32 bytes_from(u64 page, u32 offset)
{
    const cell *head = head_over(page, offset);
    return offset_of(head, page) + bytes_of(head) - offset;
}

/* Cuts a run into scalars around one that is accessed, since its neighbours are next. */
static void shatter(cell *head, u32 granule, u32 start, u32 offset, u32 size)
{
    u32 from = MAX((start + size - 1) & -size, offset & -SHATTER_BYTES);
    u32 until = MIN((start + bytes_of(head)) & -size, (offset & -SHATTER_BYTES) + SHATTER_BYTES);
    if (from > start)
        head = cut(head, granule, start, from - start);
    if (bytes_of(head) > until - from)
        cut(head, granule, from, until - from);
    set_bytes(head, from, size);
    for (u32 done = size; done < until - from; done += size) {
        share_reads(head);
        head[done >> granule] = *head;
    }
}

/* Whether scalars are making their way into the run, of which one is about to take the start. */
INLINE bool is_being_eaten(const cell *run, u32 cells)
{
    static const cell *rests[4];
    static u32 turn;
    bool eaten = false;
    for (u32 i = 0; i < 4; i++)
        eaten |= rests[i] == run;
    rests[turn++ % 4] = run + cells;
    return eaten;
}

/* Makes a head start at the offset, for an access of that size. */
static __attribute__((noinline)) void start_head(u64 page, u32 offset, u32 size)
{
    u32 granule = granule_of(page);
    cell *wanted = cells_of(page) + (offset >> granule), *head = head_over(page, offset);
    u32 start = offset_of(head, page);
    bool scalar = is_scalar(offset, size);
    if (scalar && head->write_tag & RUN_BIT && start + bytes_of(head) >= offset + size &&
        ((!head->write_time && !head->reads) ||
         (head == wanted && is_being_eaten(head, size >> granule)))) {
        shatter(head, granule, start, offset, size);
        return;
    }
    /* Scalars that go backwards through a run must not search all of it each time. */
    for (u32 half; scalar && wanted - head > SHORT_SEARCH; start += half) {
        half = (offset - start) / 2 & -8u;
        head = cut(head, granule, start, half);
    }
    if (head != wanted)
        cut(head, granule, start, offset - start);
}

typedef bool same_history(const cell *, const cell *);

/* For heads that were both just written, or just reset. */
INLINE bool same_writer(const cell *a, const cell *b)
{
    return writer_of(a) == writer_of(b);
}

/* Visits heads that together are exactly these bytes, which lie in one page, and afterwards joins
   each to the one before if `same` says so. */
INLINE void visit_heads(u64 *page, u64 address, u32 size, void (*visit)(cell *, u32), u32 argument,
                        same_history *same)
{
    u32 offset = address % PAGE_BYTES, granule = (u32)__builtin_ctz(offset | size | 8);
    if (UNLIKELY(!is_ready(*page) || granule_of(*page) > granule))
        refine(page, granule);
    granule = granule_of(*page);
    cell *head = cells_of(*page) + (offset >> granule), *previous = 0;
    if (!head->write_tag || (size <= 8 && head->write_tag & RUN_BIT))
        start_head(*page, offset, size);
    if (size > 8 && bytes_of(head) <= 8 && has_list(head)) {
#pragma GCC unroll 8
        for (u32 i = 0; i < PEEKED_CELLS; i++)
            prefetch_list(head + i);
    }
    u32 joins = 0;
    for (u32 bytes, failures = 0; size; size -= bytes, offset += bytes, head += bytes >> granule) {
        bytes = bytes_of(head);
        if (bytes > size)
            cut(head, granule, offset, bytes = size);
        visit(head, argument);
        if (same && previous && failures < MOST_FAILED_JOINS && same(previous, head)) {
            u32 before = bytes_of(previous);
            drop_reads(head);
            head->write_tag = 0;
            set_bytes(previous, offset - before, before + bytes);
            joins++;
        } else {
            failures += previous && same != same_writer;
            previous = head;
        }
    }
    if (joins > MANY_JOINS)
        sheet_of(*page)->thawed = 0; /* it has become cheap to freeze */
}

/* Cuts a range at the borders of pages. */
INLINE void visit_pages(u64 address, u64 size, void (*visit)(u64 *, u64, u32, u32), u32 argument)
{
    for (u64 part; size && LIKELY(!exhausted); address += part, size -= part) {
        part = MIN(size, PAGE_BYTES - address % PAGE_BYTES);
        visit(page_at(address), address, (u32)part, argument);
    }
}

INLINE void make_fresh(cell *head, u32 fresh_tag)
{
    drop_reads(head);
    set_writer(head, fresh_tag, 0);
}

/* Forgets all accesses to the bytes, which now belong to the tag's object. */
INLINE void reset_in_page(u64 *page, u64 address, u32 size, u32 fresh_tag)
{
    if (size < PAGE_BYTES) {
        if (*page != uniform_page(fresh_tag))
            visit_heads(page, address, size, make_fresh, fresh_tag,
                        size > SMALL_BYTES ? same_writer : 0);
        return;
    }
    if (is_ready(*page)) {
        FOR_EACH_HEAD (head, *page) {
            drop_reads(head);
            head->write_tag = 0;
        }
        give_sheet(*page);
    }
    *page = uniform_page(fresh_tag);
}
