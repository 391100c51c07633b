/* The times that planes have overwritten.

   Such a read matters only until it falls into one class with the read that displaced it; see
   pruning.c. For nearly all that happens with the anchor's next iteration, long before the log of
   them is full. */

#ifndef FIRST_DISPLACED
#define FIRST_DISPLACED 1024u
#endif
#define MOST_DISPLACED (128 * FIRST_DISPLACED)

struct displaced {
    u32 plane;
    u32 elements; /* the first, their number, and the step from one to the next, in 10 bits each */
    u32 time, by;
};

/* There is room for one plane's elements beyond the limit. */
static struct array displaced_array;
static struct displaced *next_displaced, *displaced_limit;

#define DISPLACED(index) ((struct displaced *)displaced_array.items + (index))

static void limit_displaced(u64 count)
{
    u64 used = (u64)(next_displaced - DISPLACED(0));
    reserve(&displaced_array, (count + PLANE_ELEMENTS) * sizeof(struct displaced));
    next_displaced = DISPLACED(used);
    displaced_limit = DISPLACED(count);
}

/* `entry` is what these elements had until now. Returns the next free place. */
INLINE struct displaced *note_displaced(struct displaced *next, u32 plane, u64 first, u64 count,
                                        u64 step, u32 entry, u32 now)
{
    *next = (struct displaced){plane, (u32)(first | count << 10 | step << 20), entry, now};
    return next + (entry < now);
}

INLINE void displace(u32 plane, u64 first, u64 count, u64 step, u32 entry, u32 now)
{
    next_displaced = note_displaced(next_displaced, plane, first, count, step, entry, now);
}

INLINE bool are_displaced_due(void)
{
    return UNLIKELY(next_displaced >= displaced_limit);
}

INLINE bool is_in_one_step(struct frame *frame, const struct displaced *read)
{
    if (evident_step(frame, TAG(PLANE(read->plane)->tag)) != MANY_STEPS)
        return true;
    struct stretch earlier = segment_at(frame, read->time);
    return read->by < earlier.end || earlier.step == segment_at(frame, read->by).step;
}

static void prune_displaced(void)
{
    struct class class = {0};
    bool evident = false;
    struct displaced *kept = DISPLACED(0), *end = next_displaced;
    for (const struct displaced *read = kept; read < end; read++) {
        if (UNLIKELY(read->by - class.from >= class.length)) {
            find_class(&class, read->by);
            evident = !class.stepped ||
                      (contexts.count < MOST_PATHS && !REGION(class.frame->function)->recursive);
        }
        if (read->time < class.from || (!evident && !is_in_one_step(class.frame, read)))
            *kept++ = *read;
    }
    next_displaced = kept;
}

/* After the planes of an anchor that began at that time have been removed. */
static void drop_orphans(u32 since)
{
    struct displaced *kept = next_displaced, *end = kept;
    while (kept > DISPLACED(0) && kept[-1].by >= since)
        kept--;
    for (const struct displaced *read = kept; read < end; read++)
        if (PLANE(read->plane)->who && !PLANE(read->plane)->closed)
            *kept++ = *read;
    next_displaced = kept;
}
