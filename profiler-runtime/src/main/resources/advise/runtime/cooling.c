/* Freezes the pages that have fallen out of use, so that their sheets can serve others. That saves
   time as well as memory, since the kernel is slow to give out new memory.

   Each time that enough sheets have been taken, a pass puts the ready pages to doze, and freezes
   those that no access has woken since the pass before. A page whose thawing has cost more than a
   sheet of its own is left alone. If the shadow is large it takes more, and no amount will do while
   the run can afford the time. */

#ifndef COOLING_BYTES
#define COOLING_BYTES (2l << 20)
#endif
#define LARGE_BYTES (64 * COOLING_BYTES)
#define LARGE_THAWS 4
#define LARGE_RATIO 3     /* to the memory that the program has touched */
#define BYTES_PER_HEAD 14 /* of new memory, which cost as much as a head's freezing and thawing */
#define WORK_PER_HEAD 16  /* that pays for the same */
#define HEADS_PER_PAGE 24 /* what finding its sheet and block out of the cache costs */
#define MOST_COARSE_ITERATIONS 4096 /* in a longer loop few neighbours share one */
#define ALIKE_LISTS 1024
#define MANY_HOLDERS 8 /* for whom one list is smaller than a packed copy each */

static long allowance = 2 * COOLING_BYTES; /* of sheets and of the pool, until the next pass */
static u64 paid_at;                        /* the work at which the thawing so far is paid for */
static cell alike[ALIKE_LISTS]; /* lists that this pass has met, with a hash for a write time */

/* Moves each read to the start of its segment, where it says the same, and sorts them by tag.
   Returns their hash. */
static u64 coarsen(pair *reads, u32 count)
{
    struct stretch segment = {0};
    u64 hash = 0;
    for (u32 i = 0; i < count; i++) {
        pair read = reads[i];
        if (read.time - segment.start >= segment.end - segment.start) {
            struct frame *frame = frame_at(timed, read.time);
            segment = frame->shape == __advise_leaf || frame->iteration > MOST_COARSE_ITERATIONS
                          ? (struct stretch){.start = read.time, .end = read.time + 1}
                          : segment_at(frame, read.time);
        }
        read.time = segment.start;
        hash += ((u64)read.time << 32 | read.tag) * (read.tag | 0x9e3779b97f4a7c15ul);
        u32 place = i;
        for (; place && reads[place - 1].tag > read.tag; place--)
            reads[place] = reads[place - 1];
        reads[place] = read;
    }
    return hash;
}

/* Neighbours that were read alike get one list between them, from the second on. */
static void tidy(cell *head)
{
    if (!has_list(head))
        return;
    if (is_shared(head)) {
        if (*holders_of(head) > MANY_HOLDERS)
            return;
        own_list(head);
    }
    struct block list = list_of(head);
    if (list.size_class <= 1 &&
        frame_at(timed, PAIRS(head->read_time - 1)->time)->iteration > MOST_COARSE_ITERATIONS)
        return;
    list.count = prune(PAIRS(list.start), list.count);
    set_list(head, list);
    if (list.count == 1) {
        pair read = *PAIRS(list.start);
        drop_reads(head);
        head->read_time = read.time;
        head->read_tag = read.tag;
    } else if (list.count <= MOST_PACKED_READS) {
        u64 hash = coarsen(PAIRS(list.start), list.count);
        cell *met = &alike[(hash >> 40) % ALIKE_LISTS];
        if (met->write_time != (u32)(hash >> 16)) {
            met->write_time = (u32)(hash >> 16);
            return;
        }
        if (!same_reads(met, head)) {
            drop_reads(met);
            set_list(met, copy_block(list, class_for(list.count + 1)));
        }
        drop_reads(head);
        head->reads = share_reads(met);
    }
}

static bool is_large(void)
{
    u64 pages = frozen_pages;
    if (memory_used < LARGE_BYTES)
        return false;
    for (const struct sheet *sheet = sheets; sheet; sheet = sheet->next)
        pages += sheet->page != 0;
    return memory_used > LARGE_RATIO * pages * PAGE_BYTES;
}

static struct {
    const u64 *in_use;
    u64 thaws; /* times a sheet's cost, after which it stays */
} pass;

INLINE void cool_sheet(struct sheet *sheet)
{
    u64 *page = sheet->page;
    if (page == pass.in_use ||
        sheet->thawed >= pass.thaws * (bytes_of_sheet(sheet->granule) / BYTES_PER_HEAD))
        return;
    if (is_ready(*page)) {
        *page ^= READY | DOZING;
        return;
    }
    bool has_lists = false;
    FOR_EACH_HEAD (head, *page) {
        prefetch_list(head);
        has_lists |= has_list(head);
    }
    if (has_lists)
        FOR_EACH_HEAD (head, *page)
            tidy(head);
    freeze(page);
}

static __attribute__((noinline)) void cool(const u64 *in_use)
{
    pass.in_use = in_use;
    pass.thaws = !is_large() ? 1 : paid_at > S.__work ? LARGE_THAWS : UINT32_MAX;
    visit_sheets(cool_sheet, 4 * COOLING_BYTES + sheet_bytes / 8);
    for (u32 i = 0; i < ALIKE_LISTS; i++)
        drop_reads(&alike[i]);
    allowance = MAX(COOLING_BYTES, (long)sheet_bytes / 4) + pool_taken;
}

INLINE void cool_if_due(const u64 *in_use)
{
    if (allowance < pool_taken)
        cool(in_use);
}

/* Before the page takes a sheet. */
INLINE void make_way(const u64 *page, u32 granule)
{
    allowance -= bytes_of_sheet(granule);
    cool_if_due(page);
}

static __attribute__((noinline)) void rouse(u64 *page)
{
    if (*page & DOZING) {
        *page ^= READY | DOZING;
        return;
    }
    make_way(page, granule_of(*page));
    u32 heads = thaw(page) + HEADS_PER_PAGE;
    sheet_of(*page)->thawed += heads;
    paid_at += (u64)heads * WORK_PER_HEAD;
}

/* Gives the page cells of that granule, in place of none or of wider ones. */
static __attribute__((noinline)) void refine(u64 *page, u32 granule)
{
    make_way(page, granule);
    u64 old = *page, new = take_sheet(page, granule);
    if (is_ready(old)) {
        FOR_EACH_HEAD (head, old) {
            u32 offset = (u32)(head - cells_of(old)) << granule_of(old);
            cells_of(new)[offset >> granule] = *head;
            set_bytes(cells_of(new) + (offset >> granule), offset, bytes_of(head));
            head->write_tag = 0;
        }
        give_sheet(old);
    } else {
        *cells_of(new) = (cell){.write_tag = uniform_tag(old)};
        set_bytes(cells_of(new), 0, PAGE_BYTES);
    }
    *page = new;
}
