/* Packs the heads of a page into a block of the pool, and unpacks them. Nothing is lost.

   A head is five words, mostly close to those of one of the two heads before it. It is packed as
   a byte that names that head and the words that differ, and then those differences, seven bits to
   a byte. Lists of reads stay where they are. */

enum { HEAD_WORDS = 5, SECOND_LAST = 1 << HEAD_WORDS, MOST_PACKED_BYTES = 1 + 5 * HEAD_WORDS };

/* A frozen entry has the block's start in its upper half, and below that these and the class. */
enum { THAWED_SHIFT = ENTRY_BITS + 5, MOST_THAWED = UINT32_MAX >> THAWED_SHIFT };

typedef struct {
    u32 at[HEAD_WORDS];
} words;

static u64 frozen_pages, frozen_heads;

INLINE unsigned char *pack_difference(unsigned char *out, u32 difference)
{
    u32 folded = difference << 1 ^ -(difference >> 31);
    for (; UNLIKELY(folded >= 128); folded >>= 7)
        *out++ = (unsigned char)(folded | 128);
    *out = (unsigned char)folded;
    return out + 1;
}

INLINE u32 unpack_difference(const unsigned char **in)
{
    u32 folded = *(*in)++;
    for (u32 shift = 7; UNLIKELY((*in)[-1] >= 128); shift += 7)
        folded += (*(*in)++ - 1u) << shift;
    return folded >> 1 ^ -(folded & 1);
}

/* Returns the end of the bytes, and leaves only followers. */
static unsigned char *pack(u64 page, unsigned char *out)
{
    words last = {0}, second_last = {0};
    u64 count = 0;
    FOR_EACH_HEAD (head, page) {
        words now = {{head->write_tag, head->write_tag & RUN_BIT ? head[1].write_time : 0,
                      head->write_time, head->read_tag, head->read_time}};
        u32 form = now.at[0] != last.at[0] ? SECOND_LAST : 0;
        words like = form ? second_last : last;
        unsigned char *first = out++;
#pragma GCC unroll 5
        for (u32 i = 0; i < HEAD_WORDS; i++)
            if (now.at[i] != like.at[i]) {
                form |= 1u << i;
                out = pack_difference(out, now.at[i] - like.at[i]);
            }
        *first = (unsigned char)form;
        second_last = last;
        last = now;
        head->write_tag = 0;
        count++;
    }
    frozen_heads += count;
    return out;
}

/* Returns the number of heads. */
static u32 unpack(u64 page, const unsigned char *in)
{
    words last = {0}, second_last = {0};
    u32 count = 0, granule = granule_of(page);
    for (cell *head = cells_of(page), *end = head + (PAGE_BYTES >> granule); head < end; count++) {
        u32 form = *in++;
        words now = form & SECOND_LAST ? second_last : last;
#pragma GCC unroll 5
        for (u32 i = 0; i < HEAD_WORDS; i++)
            if (form & 1u << i)
                now.at[i] += unpack_difference(&in);
        *head = (cell){now.at[2], now.at[0], {{now.at[4], now.at[3]}}};
        if (now.at[1])
            head[1].write_time = now.at[1];
        head += (now.at[1] ? now.at[1] : 1u << (now.at[0] & 3)) >> granule;
        second_last = last;
        last = now;
    }
    frozen_heads -= count;
    return count;
}

/* For a page with a sheet, which it keeps if the pool has no room. */
static void freeze(u64 *page)
{
    static pair packed[PAGE_BYTES * MOST_PACKED_BYTES / sizeof(pair)];
    u64 bytes = (u64)(pack(*page, (unsigned char *)packed) - (unsigned char *)packed);
    u32 count = (u32)((bytes + sizeof(pair) - 1) / sizeof(pair)), size_class = class_for(count);
    u32 start = take_block(size_class), thawed = MIN(sheet_of(*page)->thawed, MOST_THAWED);
    if (!start) {
        unpack(*page, (unsigned char *)packed);
        return;
    }
    for (u32 i = 0; i < count; i++)
        *PAIRS(start + i) = packed[i];
    give_sheet(*page);
    *page = (u64)start << 32 | thawed << THAWED_SHIFT | size_class << ENTRY_BITS | FROZEN |
            granule_of(*page);
    frozen_pages++;
}

/* Returns the number of heads. */
static u32 thaw(u64 *page)
{
    u64 frozen = *page;
    *page = take_sheet(page, granule_of(frozen));
    sheet_of(*page)->thawed = (u32)frozen >> THAWED_SHIFT;
    u32 heads = unpack(*page, (const unsigned char *)PAIRS(frozen >> 32));
    give_block((u32)(frozen >> 32), frozen >> ENTRY_BITS & 31);
    frozen_pages--;
    return heads;
}

static void visit_all_heads(void (*visit)(cell *))
{
    for (u32 level = 0; level < level_count; level++) {
        u64 *pages = ((u64 **)level_array.items)[level];
        for (u64 *page = pages; page < pages + LEVEL_ENTRIES; page++) {
            if (!(*page & (READY | DOZING | FROZEN)))
                continue;
            bool frozen = *page & FROZEN;
            if (frozen)
                thaw(page);
            FOR_EACH_HEAD (head, *page)
                visit(head);
            if (frozen)
                freeze(page);
        }
    }
}
