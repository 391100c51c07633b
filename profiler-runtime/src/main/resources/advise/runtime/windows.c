/* Turns a pair of accesses into facts, and remembers for which other pairs that would be in vain.

   A window holds, for a site in a context and the tag of an earlier access, the times of such
   accesses that give no new fact, and a guard that fails once that may have stopped being true.

   - A moving window points at fields of the frame that holds both accesses, such as the starts of
     its instance and of its iteration. It stays true from one iteration or instance to the next,
     as long as a frame at that depth is at the same place.
   - A fixed window holds two times, and lasts while that frame is in the same step, and in the same
     iteration unless it carries the dependence.

   Windows are a cache, in which a hash of site, context and tag finds a set of two. */

#define WINDOW_SETS (1u << 14)

typedef struct {
    u64 who; /* context | site */
    u32 tag, own_tag;
    const u64 *guard_at;
    u64 guard;
    const u32 *from_at, *until_at;
    u32 from;
    int margin;
    /* For earlier reads: a write from before this frame may tell more. For earlier writes: the
       frame that carries the site's repeated reads, while that is of the region `carrier`; see
       reads.c. */
    u32 frame;
    u32 carrier : 31, depends_on_depth : 1;
} window;

static window *windows;
static uint16_t used_sets[WINDOW_SETS];
static u32 used_set_count;
static const u64 no_guard;
static const u32 dawn = 0, doom = UINT32_MAX;

_Static_assert(2 * WINDOW_SETS * sizeof(window) <= HUGE_PAGE, "the windows fit one huge page");

static void forget_windows(void)
{
    while (used_set_count) {
        window *set = windows + 2 * used_sets[--used_set_count];
        set[0].who = set[1].who = 0;
    }
}

INLINE window *windows_for(u64 who, u32 tag)
{
    u64 hash = (who + ((u64)tag << 14)) * 0x9e3779b97f4a7c15ul;
    return windows + 2 * (hash >> (64 - __builtin_ctz(WINDOW_SETS)));
}

INLINE bool is_about(const window *slot, u64 who, u32 tag)
{
    return slot->who == who && slot->tag == tag;
}

INLINE bool is_current(const window *slot)
{
    return *slot->guard_at == slot->guard;
}

INLINE long until_of(const window *slot)
{
    return (long)*slot->until_at - slot->margin;
}

INLINE void fix(window *slot, struct span span)
{
    slot->from = span.from;
    slot->margin = (int)(span.from - span.until);
    slot->from_at = slot->until_at = &slot->from;
}

INLINE void guard_by(window *slot, const u64 *guard)
{
    slot->guard_at = guard;
    slot->guard = *guard;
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
    slot->margin = (int)MIN(dependence->distance - 1, INT_MAX);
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
        span->until = slot->from = MIN(span->until, border);
        slot->until_at = &slot->from;
    }
}

/* Records the facts of an access by `site` after one with that tag and time, and fills the slot. */
INLINE void relate(u32 kind, u32 site, u32 time, u32 write_time, window *slot)
{
    struct tag *earlier = TAG(slot->tag);
    struct frame *frame = frame_at(timed, time);
    const u32 *iteration_start =
        frame->shape == __advise_leaf ? &S.__clock : &frame->iteration_start;
    bool carried = time < *iteration_start;
    slot->from_at = carried ? &frame->start : iteration_start;
    slot->until_at = carried ? iteration_start : &frame->until;

    u32 step = evident_step(frame, earlier);
    if (step == MANY_STEPS && time >= frame->own_since) {
        step = OWN_STEP;
        slot->from_at = &frame->own_since;
    }
    struct span span = {*slot->from_at, MIN(*slot->until_at, S.__clock + 1), true};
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
            slot->frame = (u32)(frame - FRAME(0));
    }

    if (kind == RAW) {
        note_live_out(earlier, time, step, &span);
        slot->depends_on_depth = note_exposure(TAG(slot->own_tag), time);
    }
    if (slot->depends_on_depth && current_step(frame) != OWN_STEP) {
        span.moving = false;
        guard_by(slot, top == timed ? &top->stamp : &episode);
    } else {
        guard_by(slot, span.moving ? &frame->place : carried ? &frame->tenure : &frame->stamp);
    }
    if (!span.moving)
        fix(slot, span);
}

/* Which window of its set gives way to a new one: above all, one like it that is out of date. */
INLINE window *victim_in(window *set, u64 who, u32 tag)
{
    static u32 turn;
    if (!set[0].who)
        used_sets[used_set_count++] = (uint16_t)((set - windows) / 2);
    for (window *slot = set; slot < set + 2; slot++)
        if (!slot->who || (is_about(slot, who, tag) && !is_current(slot)))
            return slot;
    return &set[turn++ % 2];
}

INLINE window *learn(u32 kind, u32 site, u32 tag, u32 time, u32 write_time, window *set)
{
    u64 who = S.__context | site;
    const window *like = is_about(&set[0], who, tag) ? &set[0] : &set[1];
    bool known = is_about(like, who, tag);
    u32 own_tag = known ? like->own_tag : tag_for(TAG(tag)->object, site);
    u32 frame = known && kind == RAW ? like->frame : 0, carrier = frame ? like->carrier : 0;
    window *slot = victim_in(set, who, tag);
    *slot = (window){who, tag, own_tag, &no_guard, 0, &dawn, &doom, 0, 0, frame, carrier, false};
    if (TAG(tag)->site)
        relate(kind, site, time, write_time, slot);
    else if (kind == RAW)
        note_initial_read(TAG(slot->own_tag), TAG(tag));
    return slot;
}

static __attribute__((noinline)) window *learn_read(u32 site, u32 tag, u32 time, window *set)
{
    return learn(RAW, site, tag, time, 0, set);
}

static __attribute__((noinline)) window *learn_write(u32 kind, u32 site, u32 tag, u32 time,
                                                     u32 write_time, window *set)
{
    return learn(kind, site, tag, time, write_time, set);
}

INLINE bool covers(const window *slot, u32 kind, u64 who, u32 tag, u32 time, u32 write_time)
{
    return LIKELY(is_about(slot, who, tag) && is_current(slot) && *slot->from_at <= time &&
                  time < until_of(slot) &&
                  (kind != WAR || write_time >= FRAME(slot->frame)->start));
}

/* Finds a window that covers an access by `site` after one with that tag and time, or else the set
   where it would be. `write_time` is that of the cell's last write. */
INLINE bool find_window(window **found, u32 kind, u32 site, u32 tag, u32 time, u32 write_time)
{
    u64 who = S.__context | site;
    window *set = *found = windows_for(who, tag);
    if (covers(set, kind, who, tag, time, write_time))
        return true;
    if (!covers(set + 1, kind, who, tag, time, write_time))
        return false;
    *found = set + 1;
    return true;
}

/* Sees to the facts of a write by `site` after an access with that tag and time. */
INLINE window *examine(u32 kind, u32 site, u32 tag, u32 time, u32 write_time)
{
    window *found;
    return find_window(&found, kind, site, tag, time, write_time)
               ? found
               : learn_write(kind, site, tag, time, write_time, found);
}
