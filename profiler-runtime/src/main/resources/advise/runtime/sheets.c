/* The memory of sheets. They are cut from huge pages, the chunks, and are listed chunk by chunk
   from the newest on. A chunk whose sheets are all free can go back to the kernel. */

static struct sheet *sheets, *free_sheets[4];
static u64 sheet_bytes; /* of those in use */

INLINE void *chunk_of(const struct sheet *sheet)
{
    return (void *)((u64)sheet & -HUGE_PAGE);
}

INLINE void list_as_free(struct sheet *sheet, struct sheet **lists)
{
    sheet->next_free = lists[sheet->granule];
    lists[sheet->granule] = sheet;
}

/* Returns a ready entry for the page, with no head yet. */
static u64 take_sheet(u64 *page, u32 granule)
{
    static char *next, *end;
    struct sheet *sheet = free_sheets[granule];
    u32 bytes = bytes_of_sheet(granule);
    if (sheet) {
        free_sheets[granule] = sheet->next_free;
    } else {
        if (bytes + PEEKED_CELLS * sizeof(cell) > (u64)(end - next)) {
            next = huge_page();
            end = next + HUGE_PAGE;
        }
        sheet = (struct sheet *)next;
        next += bytes;
        sheet->granule = granule;
        sheet->next = sheets;
        sheets = sheet;
    }
    sheet->page = page;
    sheet->thawed = 0;
    sheet_bytes += bytes;
    return (u64)sheet->cells | READY | granule;
}

/* Its cells must all be followers. */
static void give_sheet(u64 page)
{
    struct sheet *sheet = sheet_of(page);
    sheet->page = 0;
    list_as_free(sheet, free_sheets);
    sheet_bytes -= bytes_of_sheet(granule_of(page));
}

/* Visits the sheets in use, each of which may be given back but none taken. Releases the chunks
   that are empty then, once so many bytes of free sheets have been met. */
INLINE void visit_sheets(void (*visit)(struct sheet *), u64 spare_bytes)
{
    struct sheet *lists[4] = {0}, **link = &sheets;
    for (u64 met = 0; *link;) {
        struct sheet *first = *link, *end = first;
        bool stays = first == sheets || met < spare_bytes;
        for (; chunk_of(end) == chunk_of(first); end = end->next) {
            if (end->page)
                visit(end);
            stays |= end->page != 0;
        }
        if (!stays) {
            *link = end;
            release(chunk_of(first), HUGE_PAGE);
        }
        for (; stays && *link != end; link = &(*link)->next)
            if (!(*link)->page) {
                list_as_free(*link, lists);
                met += bytes_of_sheet((*link)->granule);
            }
    }
    for (u32 granule = 0; granule < 4; granule++)
        free_sheets[granule] = lists[granule];
}

static void release_shadow(void)
{
    while (sheets) {
        void *chunk = chunk_of(sheets);
        while (chunk_of(sheets) == chunk)
            sheets = sheets->next;
        release(chunk, HUGE_PAGE);
    }
    while (level_count)
        release(((void **)level_array.items)[--level_count], LEVEL_BYTES);
    release(directory, LEVEL_BYTES);
}
