/* Moves the reads of planes into the cells: when their anchor ends, or when their bytes are about
   to change before that. Their RAW facts have been seen to. */

#define SETTLING_COST 64
#define FEWEST_JOINED_BYTES 16

/* The reads on their way, and in `slot` their tag for the latest writer. */
static struct {
    u64 who;
    u32 writer;
    window slot;
} settled;

static void start_settling(const struct plane *plane)
{
    settled.who = plane->who;
    settled.writer = 0;
}

static __attribute__((noinline)) void find_settled_tag(const cell *head)
{
    settled.writer = writer_of(head);
    u32 tag = INTERN(tags, struct tag, TAG(settled.writer)->object, (u32)settled.who,
                     (u32)(settled.who >> 32), 0)
              << 2;
    if (tag != bulk.reader.tag)
        end_bulk();
    settled.slot = (window){.own_tag = tag};
    bulk.slot = &settled.slot;
    bulk.reader = (struct reader){tag, 0, 0};
}

INLINE void add_present_read(cell *head, u32 unused)
{
    (void)unused;
    if (writer_of(head) != settled.writer)
        find_settled_tag(head);
    if (!note_read(head, bulk.reader))
        add_read_in_bulk(head);
}

static void add_present_reads(u64 *page, u64 address, u32 size, u32 joins)
{
    visit_heads(page, address, size, add_present_read, 0, joins ? same_past : 0);
}

static void add_past_read(cell *head, u32 time)
{
    if (writer_of(head) != settled.writer)
        find_settled_tag(head);
    u32 tag = settled.slot.own_tag;
    if (!head->reads) {
        head->read_time = time;
        head->read_tag = tag;
        return;
    }
    if (has_list(head) && !is_shared(head) && head->read_tag & LIST_ROOM)
        append_read(head, tag);
    else
        add_read(head, &(window){.own_tag = tag});
    if (!head->reads)
        return;
    const pair *first = PAIRS(list_of(head).start);
    pair *place = PAIRS(head->read_time - 1), *earlier;
    for (; (earlier = latest_read(first, place, tag)) && earlier->time > time; place = earlier)
        place->time = earlier->time;
    place->time = time;
}

static void add_past_reads(u64 *page, u64 address, u32 size, u32 time)
{
    visit_heads(page, address, size, add_past_read, time, 0);
}

static void settle_run(const struct plane *plane, u64 first, u64 count, u32 time)
{
    visit_pages(base_of(plane) + (first << shift_of(plane)), count << shift_of(plane),
                add_past_reads, time);
}

static void settle_displaced(void)
{
    prune_displaced();
    for (const struct displaced *read = DISPLACED(0); read < next_displaced; read++) {
        start_settling(PLANE(read->plane));
        u32 first = read->elements % 1024, count = (read->elements >> 10) % 1024;
        u32 step = read->elements >> 20, adjoining = step == 1 ? count : 1;
        for (; count; count -= adjoining, first += step)
            settle_run(PLANE(read->plane), first, adjoining, read->time);
        charge(habit_of(settled.who), 2);
    }
    next_displaced = DISPLACED(0);
}

/* None of its reads may be among the displaced. */
static void settle_plane(u32 id)
{
    const struct plane *plane = PLANE(id);
    long cost = SETTLING_COST;
    loosen(plane);
    start_settling(plane);
    for (u32 first = 0, next = 0; first < PLANE_ELEMENTS; first = next) {
        while (++next < PLANE_ELEMENTS && loose_times[next] == loose_times[first]) {
        }
        if (is_time(loose_times[first])) {
            settle_run(plane, first, next - first, loose_times[first]);
            cost++;
        }
    }
    charge(habit_of(plane->who), cost);
    give_times(id);
    remove_plane(id);
}

static void settle_all_planes(void)
{
    settle_displaced();
    for (u32 id = 1; id < plane_count; id++)
        if (PLANE(id)->who)
            settle_plane(id);
}

/* Where too many reads stay apart, the anchor was a bad choice. */
static __attribute__((noinline)) void make_room_for_displaced(void)
{
    prune_displaced();
    u64 count = (u64)(next_displaced - DISPLACED(0)), limit = (u64)(displaced_limit - DISPLACED(0));
    if (2 * count >= MOST_DISPLACED) {
        settle_displaced();
        for (u64 i = 0; i < count; i++)
            if (PLANE(DISPLACED(i)->plane)->who)
                settle_plane(DISPLACED(i)->plane);
    } else if (4 * count >= limit) {
        limit_displaced(MIN(MAX(2 * limit, 2 * count), MOST_DISPLACED));
    }
}

/* Makes these bytes unknown in the plane. Returns false if it holds a read of them. */
static bool release_bytes(const struct plane *plane, u64 address, u64 size)
{
    u64 base = base_of(plane), end = base + (PLANE_ELEMENTS << shift_of(plane));
    if (address >= end || address + size <= base)
        return true;
    if (plane->packed)
        return false;
    u32 *time = TIMES(plane->times) + ((MAX(address, base) - base) >> shift_of(plane));
    u32 *last = TIMES(plane->times) + ((MIN(address + size, end) - 1 - base) >> shift_of(plane));
    for (; time <= last && !is_time(*time); time++)
        *time = UNKNOWN;
    return time > last;
}

static __attribute__((noinline)) void release_in_page(const u64 *watch, u64 address, u32 size)
{
    u32 offset = address % PAGE_BYTES;
    FOR_EACH_WORD (word, offset, size)
        WATCH(*watch)->bytes[word] &= ~bits_in_word(word, offset, size);
    for (u32 id = WATCH(*watch)->planes, next; id; id = next) {
        next = PLANE(id)->next_in_page;
        if (!release_bytes(PLANE(id), address, size)) {
            settle_displaced();
            settle_plane(id);
        }
    }
}

/* Comes before anything that writes, renews or marks these bytes, and outside any bulk. */
INLINE void before_change(u64 address, u64 size)
{
    for (u64 part; size && deepest_anchor; address += part, size -= part) {
        part = MIN(size, PAGE_BYTES - address % PAGE_BYTES);
        const u64 *watch = watch_of(entry_for(address));
        if (UNLIKELY(*watch) && is_watched(*watch, address % PAGE_BYTES, (u32)part))
            release_in_page(watch, address, (u32)part);
    }
}

static u64 covered[PLANE_ELEMENTS / 64 + 1]; /* a bit for each element that has been read */

INLINE void cover_run(u32 first, u32 count, u32 time)
{
    (void)time;
    FOR_EACH_WORD (word, first, count)
        covered[word] |= bits_in_word(word, first, count);
}

static void find_covered(const struct plane *plane)
{
    for (u32 word = 0; word <= PLANE_ELEMENTS / 64; word++)
        covered[word] = 0;
    if (plane->packed)
        return visit_packed(plane, cover_run);
    typedef int four_entries __attribute__((vector_size(16), may_alias));
    const four_entries *entries = (const four_entries *)TIMES(plane->times);
    for (u32 first = 0; first < PLANE_ELEMENTS; first += 16, entries += 4) {
        four_entries weights = {1, 2, 4, 8}, bits = {0};
#pragma GCC unroll 4
        for (u32 i = 0; i < 4; i++)
            bits |= (entries[i] > 0) & weights << 4 * i;
        covered[first / 64] |= (u64)(bits[0] | bits[1] | bits[2] | bits[3]) << first % 64;
    }
}

/* The first element from this one on whose bit differs from those of `flip`. */
INLINE u32 next_covered(u32 from, u64 flip)
{
    for (; from < PLANE_ELEMENTS; from = (from | 63) + 1) {
        u64 bits = (covered[from / 64] ^ flip) >> from % 64;
        if (bits)
            return from + (u32)__builtin_ctzl(bits);
    }
    return PLANE_ELEMENTS;
}

static void retire_plane(u32 id)
{
    const struct plane *plane = PLANE(id);
    find_covered(plane);
    start_settling(plane);
    for (u32 first = 0, end = 0; (first = next_covered(end, 0)) < PLANE_ELEMENTS;) {
        end = next_covered(first, UINT64_MAX);
        u64 bytes = (u64)(end - first) << shift_of(plane);
        visit_pages(base_of(plane) + (first << shift_of(plane)), bytes, add_present_reads,
                    bytes >= FEWEST_JOINED_BYTES);
    }
    give_times(id);
    remove_plane(id);
}

/* The top frame is the deepest anchor, and is about to end. */
static void retire_planes(void)
{
    u32 since = top == timed ? top->start : S.__clock;
    start_bulk();
    while (top->planes)
        retire_plane(top->planes);
    end_bulk();
    drop_orphans(since);
    deepest_anchor = top->outer_anchor;
}
