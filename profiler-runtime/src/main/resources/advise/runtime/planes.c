/* Planes hold the reads of bytes that were written before a long frame began, the anchor.

   While the anchor lasts, a second read by the same site in the same context can show no new RAW
   dependence. All that it changes is the time from which a later write would count. So a plane has
   just that time for each of some neighbouring elements, and the cells are left alone. When the
   anchor ends its times no longer differ, and the plane goes into the cells as ranges.

   Each page with planes has a watch, which tells a write whether it must look at them. */

#ifndef PLANE_SHIFT
#define PLANE_SHIFT 9
#endif
#define PLANE_ELEMENTS (1u << PLANE_SHIFT)
#define PLANE_CLASS (PLANE_SHIFT - 2u)
#define BITS_CLASS 2
#define PLANE_HINTS (1u << 14)
#define HABITS 1024

/* In place of a time: an element is unknown, or it is unread but its reading shows nothing new. */
#define UNKNOWN 0u
#define CHECKED UINT32_MAX

struct plane {
    u64 who;   /* context | site; 0 while it is free */
    u64 key;   /* the first address, plus the logarithm of an element's size */
    u32 times; /* a block of the pool, or the first of a chain if it is packed */
    u32 tag;   /* of one of its reads */
    u32 anchor, since;
    u32 next, previous; /* the ring of the anchor's planes */
    u32 next_in_page;
    u32 visits, turn;      /* for stowing.c */
    uint16_t checks, debt; /* for deferring.c; the debt is charged at its end */
    bool packed;
    bool closed; /* then it is packed too, with bits for times; see retiring.c */
} __attribute__((aligned(64)));

typedef u64 word_of_bits __attribute__((may_alias));

struct watch {
    u32 planes;
    u64 bytes[PAGE_BYTES / 64]; /* a bit for each that may not be unknown */
};

/* What a site did last, and whether planes have paid for it; see deferring.c. */
static struct habit {
    u64 who, base;
    long credit;
    u32 size, shift, times, plane;
    u32 strikes, vain_closings;
    bool trusted;
} __attribute__((aligned(64))) habits[HABITS];

static struct array plane_array, watch_array;
static u32 plane_count = 1, free_planes, live_planes, open_planes, watch_count = 1, free_watches;
static u32 plane_hints[PLANE_HINTS];

#define PLANE(id) ((struct plane *)plane_array.items + (id))
#define WATCH(id) ((struct watch *)watch_array.items + (id))
#define BITS(start) ((word_of_bits *)PAIRS(start))
#define TIMES(start) ((u32 *)PAIRS(start))

INLINE bool is_time(u32 entry)
{
    return (int)entry > 0;
}

INLINE u32 shift_of(const struct plane *plane)
{
    return plane->key & 3;
}

INLINE u64 base_of(const struct plane *plane)
{
    return plane->key & ~3ul;
}

INLINE u64 key_for(u64 address, u32 shift)
{
    return (address & -((u64)PLANE_ELEMENTS << shift)) | shift;
}

INLINE bool is_open_for(const struct plane *plane, u64 who, u64 key)
{
    return plane->who == who && plane->key == key && !plane->packed;
}

INLINE struct habit *habit_of(u64 who)
{
    return &habits[((u32)who + (u32)(who >> 32) * 37) % HABITS];
}

/* The plane's times are about to move. */
INLINE void break_habit(u32 id)
{
    struct habit *habit = habit_of(PLANE(id)->who);
    if (habit->plane == id)
        habit->who = 0;
}

INLINE u32 *hint_for(u64 who, u64 address, u32 shift)
{
    return &plane_hints[((who * 0x9e3779b97f4a7c15ul >> 40) + (address >> shift >> PLANE_SHIFT)) %
                        PLANE_HINTS];
}

/* Returns 0 if there is none. */
static u32 find_plane(u64 who, u64 key, bool closed)
{
    u64 watch = *watch_of(entry_for(key));
    u32 id = watch ? WATCH(watch)->planes : 0;
    while (id && (PLANE(id)->who != who || PLANE(id)->key != key || PLANE(id)->closed != closed))
        id = PLANE(id)->next_in_page;
    return id;
}

/* For bytes within one page. */
INLINE u64 bits_in_word(u32 word, u32 offset, u32 size)
{
    u32 first = MAX(offset, 64 * word) % 64, last = MIN(offset + size - 1, 64 * word + 63) % 64;
    return UINT64_MAX << first & UINT64_MAX >> (63 - last);
}

#define FOR_EACH_WORD(word, offset, size)                                                          \
    for (u32 word = (offset) / 64; word <= ((offset) + (size)-1) / 64; word++)

INLINE bool is_watched(u64 watch, u32 offset, u32 size)
{
    u64 found = 0;
    FOR_EACH_WORD (word, offset, size)
        found |= WATCH(watch)->bytes[word] & bits_in_word(word, offset, size);
    return found;
}

static struct watch *take_watch(u64 address)
{
    u64 *id = watch_of(entry_for(address));
    if (!*id && free_watches) {
        *id = free_watches;
        free_watches = WATCH(*id)->planes;
        *WATCH(*id) = (struct watch){0};
    } else if (!*id) {
        reserve(&watch_array, (watch_count + 1ul) * sizeof(struct watch));
        *id = watch_count++;
    }
    return WATCH(*id);
}

/* Anchors are chained from the deepest down. */
static void make_anchor(u32 index)
{
    u32 *link = &deepest_anchor;
    while (*link > index)
        link = &FRAME(*link)->outer_anchor;
    if (*link == index)
        return;
    FRAME(index)->outer_anchor = *link;
    *link = index;
    due_index = MAX(due_index, index);
}

/* Returns a plane with no times yet. */
static u32 add_plane(u64 who, u64 key, u32 anchor, u32 since)
{
    reserve(&plane_array, (plane_count + 1ul) * sizeof(struct plane));
    u32 id = free_planes ? free_planes : plane_count++;
    free_planes = PLANE(id)->next;
    live_planes++;
    make_anchor(anchor);
    struct watch *watch = take_watch(key);
    u32 *ring = &FRAME(anchor)->planes, next = *ring ? *ring : id;
    u32 previous = *ring ? PLANE(next)->previous : id;
    *PLANE(id) =
        (struct plane){who, key, .anchor = anchor, .since = since, next, previous, watch->planes};
    PLANE(next)->previous = PLANE(previous)->next = watch->planes = id;
    *ring = next;
    return id;
}

static void leave_anchor(u32 id)
{
    const struct plane *plane = PLANE(id);
    u32 *ring = &FRAME(plane->anchor)->planes;
    PLANE(plane->next)->previous = plane->previous;
    PLANE(plane->previous)->next = plane->next;
    if (*ring == id)
        *ring = plane->next == id ? 0 : plane->next;
}

/* Its times must have been given back. */
static void remove_plane(u32 id)
{
    struct plane *plane = PLANE(id);
    u64 *watch = watch_of(entry_for(plane->key));
    u32 *link = &WATCH(*watch)->planes;
    while (*link != id)
        link = &PLANE(*link)->next_in_page;
    *link = plane->next_in_page;
    if (!WATCH(*watch)->planes) {
        WATCH(*watch)->planes = free_watches;
        free_watches = (u32)*watch;
        *watch = 0;
    }
    if (!plane->closed)
        leave_anchor(id);
    live_planes--;
    *plane = (struct plane){.next = free_planes};
    free_planes = id;
}

/* The costs are in reads, each of which a plane makes cheaper by about as much. A site that runs
   out of credit waits, each time twice as long, before it tries again. */
#ifndef FIRST_WAIT
#define FIRST_WAIT 128l
#endif
#define MOST_STRIKES 9
#define DEBT_WAIT 8
#define MOST_CREDIT (1l << 16)

static void charge(struct habit *habit, long cost)
{
    if (!habit->trusted)
        return;
    if (habit->credit >= MOST_CREDIT)
        habit->strikes = 0;
    habit->credit = MIN(habit->credit, MOST_CREDIT) - cost;
    if (habit->credit <= 0) {
        habit->credit = -(FIRST_WAIT << habit->strikes);
        habit->strikes += habit->strikes < MOST_STRIKES;
        habit->trusted = false;
    }
}

/* The checking of a plane is charged only at its end, as far as it was in vain. */
static void charge_debt(const struct plane *plane, u32 vain_elements)
{
    struct habit *habit = habit_of(plane->who);
    long cost = (long)plane->debt * vain_elements / PLANE_ELEMENTS;
    if (habit->trusted)
        charge(habit, cost);
    else
        habit->credit -= DEBT_WAIT * cost;
}
