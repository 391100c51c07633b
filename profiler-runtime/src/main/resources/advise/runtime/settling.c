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

/* Of a read that has been checked. */
static u32 tag_of_read(u64 who, u32 object)
{
    return INTERN(tags, struct tag, object, (u32)who, (u32)(who >> 32), 0) << 2;
}

static __attribute__((noinline)) void find_settled_tag(const cell *head)
{
    settled.writer = writer_of(head);
    u32 tag = tag_of_read(settled.who, TAG(settled.writer)->object);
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
    charge_debt(plane, PLANE_ELEMENTS);
    give_times(id);
    remove_plane(id);
}

static void settle_all_planes(void)
{
    settle_displaced();
    for (u32 id = 1; id < plane_count; id++)
        if (PLANE(id)->who && !PLANE(id)->closed)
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

INLINE void make_room_if_due(void)
{
    if (are_displaced_due())
        make_room_for_displaced();
}
