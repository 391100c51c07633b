/* Packs the heads of a page into blocks of the pool, and unpacks them. Nothing is lost.

   A head is five words, mostly close to those of one of the two heads before it. It is packed as
   a byte that names that head and the words that differ, and then those differences, seven bits to
   a byte. A short list of the head's own follows, by its differences to the list before. Other
   lists stay where they are. */

enum { HEAD_WORDS = 5, SECOND_LAST = 1 << HEAD_WORDS, MOST_PACKED_READS = 32 };
enum { MOST_PACKED_BYTES = 1 + MOST_DIFFERENCE_BYTES * (HEAD_WORDS + 2 * MOST_PACKED_READS) };

/* A frozen entry has the first block's start in its upper half, and below that these and the class.
 */
enum { THAWED_SHIFT = ENTRY_BITS + 5, MOST_THAWED = UINT32_MAX >> THAWED_SHIFT };

#define LINK_CLASS 7u

typedef struct {
    u32 at[HEAD_WORDS];
} words;

static u64 frozen_pages, frozen_heads;
static pair packed[PAGE_BYTES * MOST_PACKED_BYTES / sizeof(pair) + (2 << LINK_CLASS)];

/* `like` is the list before, and becomes this one. */
static unsigned char *pack_list(unsigned char *out, struct block list, pair *like)
{
    for (const pair *read = PAIRS(list.start); read < PAIRS(list.start + list.count); read++) {
        out = pack_difference(pack_difference(out, read->tag - like->tag), read->time - like->time);
        *like++ = *read;
    }
    give_block(list.start, list.size_class);
    return out;
}

static const unsigned char *unpack_list(const unsigned char *in, cell *head, pair *like)
{
    u32 count = head->read_tag & LIST_ROOM, size_class = class_for(count);
    u32 start = take_block(size_class);
    for (u32 i = 0; i < count; i++) {
        like[i].tag += unpack_difference(&in);
        like[i].time += unpack_difference(&in);
        if (LIKELY(start))
            *PAIRS(start + i) = like[i];
    }
    set_list(head, (struct block){start, count, size_class});
    return in;
}

/* Returns the end of the bytes, and leaves only followers. */
static unsigned char *pack(u64 page)
{
    unsigned char *out = (unsigned char *)packed;
    words last = {0}, second_last = {0};
    pair last_list[MOST_PACKED_READS] = {0};
    u64 count = 0;
    FOR_EACH_HEAD (head, page) {
        struct block list = list_of(head);
        bool listed = has_list(head) && !is_shared(head) && list.count <= MOST_PACKED_READS;
        if (listed) /* no real list is at 0 */
            *head = (cell){head->write_time, head->write_tag, {{0, LIST_BIT | list.count}}};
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
        if (listed)
            out = pack_list(out, list, last_list);
        second_last = last;
        last = now;
        head->write_tag = 0;
        count++;
    }
    frozen_heads += count;
    return out;
}

/* Returns the number of heads. */
static u32 unpack(u64 page)
{
    const unsigned char *in = (const unsigned char *)packed;
    pair last_list[MOST_PACKED_READS] = {0};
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
        if (has_list(head) && !head->read_time)
            in = unpack_list(in, head, last_list);
        if (now.at[1])
            head[1].write_time = now.at[1];
        head += (now.at[1] ? now.at[1] : 1u << (now.at[0] & 3)) >> granule;
        second_last = last;
        last = now;
    }
    frozen_heads -= count;
    return count;
}

/* Blocks of one class, which each start with the next. So all that is given back can serve again.
 */
static void give_chain(u32 start, u32 size_class)
{
    for (u32 next; start; start = next) {
        next = PAIRS(start)->time;
        give_block(start, size_class);
    }
}

/* Stores so many packed pairs. Returns 0 if there is no room. */
static u32 store_chain(u32 count, u32 size_class)
{
    u32 each = capacity_of(size_class) - 1, next = 0;
    for (u32 link = (count + each - 1) / each; link--;) {
        u32 start = take_block(size_class);
        if (!start) {
            give_chain(next, size_class);
            return 0;
        }
        PAIRS(start)->time = next;
        for (u32 i = 0; i < each; i++)
            *PAIRS(start + 1 + i) = packed[link * each + i];
        next = start;
    }
    return next;
}

static void load_chain(u32 start, u32 size_class)
{
    for (pair *next = packed; start; start = PAIRS(start)->time)
        for (u32 i = 1; i < capacity_of(size_class); i++)
            *next++ = *PAIRS(start + i);
}

/* For a page with a sheet, which it keeps if the pool has no room. */
static void freeze(u64 *page)
{
    u64 bytes = (u64)(pack(*page) - (unsigned char *)packed);
    u32 count = (u32)((bytes + sizeof(pair) - 1) / sizeof(pair));
    u32 size_class = MIN(class_for(count + 1), LINK_CLASS), start = store_chain(count, size_class);
    if (!start) {
        unpack(*page);
        return;
    }
    u32 thawed = MIN(sheet_of(*page)->thawed, MOST_THAWED);
    give_sheet(*page);
    *page = (u64)start << 32 | thawed << THAWED_SHIFT | size_class << ENTRY_BITS | FROZEN |
            granule_of(*page);
    frozen_pages++;
}

/* Returns the number of heads. */
static u32 thaw(u64 *page)
{
    u64 frozen = *page;
    u32 start = (u32)(frozen >> 32), size_class = frozen >> ENTRY_BITS & 31;
    load_chain(start, size_class);
    give_chain(start, size_class);
    frozen_pages--;
    *page = take_sheet(page, granule_of(frozen));
    sheet_of(*page)->thawed = (u32)frozen >> THAWED_SHIFT;
    return unpack(*page);
}

static void visit_all_heads(void (*visit)(cell *))
{
    for (u32 level = 0; level < level_count; level++) {
        u64 *pages = ((u64 **)level_array.items)[level];
        for (u64 *page = pages; page < pages + LEVEL_ENTRIES * ENTRY_WORDS; page += ENTRY_WORDS) {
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
