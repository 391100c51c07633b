/* Turns a pair of accesses into facts, and remembers for which other pairs that would be in vain.

   A window holds, for a site in a context and the tag of an earlier access, the times of such
   accesses that give no new fact, and a guard that fails once that may have stopped being true.

   - A moving window points at fields of the frame that holds both accesses, such as the starts of
     its instance and of its iteration. It stays true from one iteration or instance to the next,
     as long as a frame at that depth is at the same place.
   - A fixed window holds two times, and lasts while that frame is in the same iteration and step.

   Windows are a cache. Each site has a slot for the one that it made last, which can be fetched
   before the cell is; those that it displaces are found by a hash. */

#define WINDOW_COUNT ((u32)__advise_window_count)

typedef struct __advise_window window;

static window *windows; /* by site, then as many by hash */
static const unsigned long no_guard;
static const u32 dawn = 0, doom = UINT32_MAX;

_Static_assert(2 * WINDOW_COUNT * sizeof(window) <= HUGE_PAGE, "the windows fit one huge page");

static void forget_windows(void)
{
    for (u32 i = 0; i < 2 * WINDOW_COUNT; i++)
        windows[i].__who = 0;
}

INLINE void fix(window *slot, struct span span)
{
    slot->__from = span.from;
    slot->__margin = (int)(span.from - span.until);
    slot->__from_at = slot->__until_at = &slot->__from;
}

INLINE void guard_by(window *slot, const unsigned long *guard)
{
    slot->__guard_at = guard;
    slot->__guard = *guard;
}

INLINE window *hashed_window(u64 who, u32 tag)
{
    u64 hash = (who + ((u64)tag << 14)) * 0x9e3779b97f4a7c15ul;
    return windows + WINDOW_COUNT + (hash >> (64 - __builtin_ctz(WINDOW_COUNT)));
}

INLINE void copy_window(window *to, const window *from)
{
    *to = *from;
    if (from->__from_at == &from->__from)
        to->__from_at = &to->__from;
    if (from->__until_at == &from->__from)
        to->__until_at = &to->__from;
}

/* These lower the least distance if need be, and end the window where later times could lower it
   further. */
INLINE void note_leaf_distance(struct dependence *dependence, u32 time, window *slot)
{
    u32 distance = time >= top->dense_from
                       ? S.__clock - time
                       : (u32)iteration_at(top, S.__clock) - segment_at(top, time).iteration;
    if (!dependence->distance || distance < dependence->distance)
        dependence->distance = distance;
    slot->__margin = (int)MIN(dependence->distance - 1, INT_MAX);
}

/* What is far enough in this iteration is so in all later ones, so the window can go on moving. */
INLINE void note_distance(struct dependence *dependence, struct frame *frame, u32 time,
                          window *slot, struct span *span)
{
    u32 border = dependence->distance ? start_of_recent(frame, dependence->distance) : 0;
    if (time >= border) {
        struct stretch segment = segment_at(frame, time);
        dependence->distance = (u32)frame->iteration - segment.iteration;
        border = segment.end;
    }
    if (dependence->distance > 1) {
        span->until = slot->__from = MIN(span->until, border);
        slot->__until_at = &slot->__from;
    }
}

/* Records the facts of an access by `site` after one with that tag and time, and fills the slot. */
INLINE void relate(u32 kind, u32 site, u32 time, u32 write_time, window *slot)
{
    struct tag *earlier = TAG(slot->__tag);
    struct frame *frame = frame_at(top, time);
    const u32 *iteration_start =
        frame->shape == __advise_leaf ? &S.__clock : &frame->iteration_start;
    bool carried = time < *iteration_start;
    slot->__from_at = carried ? &frame->start : iteration_start;
    slot->__until_at = carried ? iteration_start : &frame->until;

    u32 step = evident_step(frame, earlier);
    if (step == MANY_STEPS && time >= frame->own_since) {
        step = OWN_STEP;
        slot->__from_at = &frame->own_since;
    }
    struct span span = {*slot->__from_at, MIN(*slot->__until_at, S.__clock + 1), true};
    if (step == MANY_STEPS) {
        struct stretch segment = segment_at(frame, time);
        step = segment.step;
        narrow(&span, segment.start, segment.end);
    }

    bool across = kind == RAW && UNLIKELY(earlier->mark) && note_marked_read(earlier, site);
    if (frame->region) {
        u32 number = INTERN(dependences, struct dependence, frame->region,
                            kind | carried * CARRIED | across * ACROSS_MARK, earlier->object,
                            earlier->site, site, step, current_step(frame));
        struct dependence *dependence = ENTRY(dependences, struct dependence, number);
        if (carried && dependence->distance != 1 && frame->shape == __advise_leaf)
            note_leaf_distance(dependence, time, slot);
        else if (carried && dependence->distance != 1)
            note_distance(dependence, frame, time, slot, &span);
        if (carried && kind == WAR && !(dependence->exposed |= write_time < frame->start))
            slot->__floor_at = &frame->start;
    }

    const struct frame *guard = frame;
    if (kind == RAW) {
        note_live_out(earlier, time, step, &span);
        if (note_exposure(TAG(slot->__own_tag), time) && current_step(frame) != OWN_STEP) {
            span.moving = false;
            guard = top;
        }
    }
    guard_by(slot, span.moving ? &guard->place : &guard->stamp);
    if (!span.moving)
        fix(slot, span);
}

INLINE bool covers(const window *known, u32 kind, u64 who, u32 tag, u32 time, u32 write_time)
{
    return __advise_covers(known, who, tag, time) &&
           (kind != WAR || write_time >= *known->__floor_at);
}

static __attribute__((noinline)) u32 learn(u32 kind, u32 site, u32 tag, u32 time, u32 write_time,
                                           const window *hashed)
{
    u64 who = S.__context | site;
    window *slot = __advise_window_for(site, kind == WAR);
    const window *like = slot->__who == who && slot->__tag == tag ? slot : hashed;
    bool known = like->__who == who && like->__tag == tag;
    u32 own_tag = known ? like->__own_tag : tag_for(TAG(tag)->object, site);
    if (slot->__who)
        copy_window(hashed_window(slot->__who, slot->__tag), slot);
    *slot = (window){who, tag, own_tag, &no_guard, 0, &dawn, &doom, &dawn, 0, 0};
    if (TAG(tag)->site)
        relate(kind, site, time, write_time, slot);
    else if (kind == RAW)
        note_initial_read(TAG(own_tag), TAG(tag));
    return own_tag;
}

/* Finds a window that covers an access by `site` after one with that tag and time, or else where
   the hashed one would be. `write_time` is that of the cell's last write. */
INLINE bool find_window(const window **found, u32 kind, u32 site, u32 tag, u32 time, u32 write_time)
{
    u64 who = S.__context | site;
    *found = __advise_window_for(site, kind == WAR);
    if (LIKELY(covers(*found, kind, who, tag, time, write_time)))
        return true;
    *found = hashed_window(who, tag);
    return covers(*found, kind, who, tag, time, write_time);
}

/* Sees to the facts of such an access, and returns its tag. */
INLINE u32 examine(u32 kind, u32 site, u32 tag, u32 time, u32 write_time)
{
    const window *known;
    return find_window(&known, kind, site, tag, time, write_time)
               ? known->__own_tag
               : learn(kind, site, tag, time, write_time, known);
}
