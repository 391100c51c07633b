/* Turns a pair of accesses into facts, and into a window for the pairs that are like it. */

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
        u32 distance = (u32)frame->iteration - segment.iteration;
        if (!dependence->distance || distance < dependence->distance)
            dependence->distance = distance;
        border = segment.end;
    }
    if (dependence->distance > 1) {
        span->until = slot->from = MIN(span->until, border);
        slot->until_at = &slot->from;
    }
}

/* Records the facts of an access by `site` after one in that frame and step, and narrows the slot
   and the span to where they hold. Returns whether that is wherever the frame's place and the step
   are the same. */
INLINE bool relate(u32 kind, u32 site, u32 time, u32 write_time, struct frame *frame, u32 step,
                   bool carried, window *slot, struct span *span)
{
    struct tag *earlier = TAG(slot->tag);
    bool across = kind == RAW && UNLIKELY(earlier->mark) && note_marked_read(earlier, site);
    bool general = !earlier->mark;
    if (frame->region) {
        u32 number = INTERN(dependences, struct dependence, frame->region,
                            kind | carried * CARRIED | across * ACROSS_MARK, earlier->object,
                            earlier->site, site, step, current_step(frame));
        struct dependence *dependence = ENTRY(dependences, struct dependence, number);
        if (carried && dependence->distance != 1 && frame->shape == __advise_leaf)
            note_leaf_distance(dependence, time, slot);
        else if (carried && dependence->distance != 1)
            note_distance(dependence, frame, time, slot, span);
        if (carried && kind == WAR && !(dependence->exposed |= write_time < frame->start))
            slot->frame = (u32)(frame - FRAME(0));
        general &= !carried || dependence->distance == 1;
    }
    if (kind == RAW) {
        struct span live = {0, UINT32_MAX, true};
        note_live_out(earlier, time, step, &live);
        if (!live.moving)
            narrow(span, live.from, live.until);
        slot->depends_on_depth = note_exposure(TAG(slot->own_tag), time);
        general &= live.moving && !(slot->depends_on_depth && current_step(frame) != OWN_STEP);
    }
    return general;
}

/* Fills the slot for an earlier access in that frame, and sees to the facts. */
INLINE void place_window(u32 kind, u32 site, struct frame *frame, u32 time, u32 write_time,
                         window *slot)
{
    const u32 *iteration_start =
        frame->shape == __advise_leaf ? &S.__clock : &frame->iteration_start;
    bool carried = time < *iteration_start;
    slot->from_at = carried ? &frame->start : iteration_start;
    slot->until_at = carried ? iteration_start : &frame->until;

    u32 step = evident_step(frame, TAG(slot->tag));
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

    const window *memo = 0;
    u32 key = 0;
    if (frame->shape != __advise_leaf && REGION(frame->function)->recursive) {
        add_spot(time, frame, step);
        key = memo_key(kind, slot->tag, frame, time, write_time);
        memo = find_memo(slot->who, key, frame->place, step);
    }
    if (memo) {
        slot->own_tag = memo->own_tag;
        slot->depends_on_depth = memo->depends_on_depth;
        if (carried && kind == WAR && write_time >= frame->start)
            slot->frame = (u32)(frame - FRAME(0));
    } else {
        slot->own_tag = slot->own_tag ? slot->own_tag : tag_for(TAG(slot->tag)->object, site);
        if (relate(kind, site, time, write_time, frame, step, carried, slot, &span) && key)
            add_memo(slot, key, frame->place, step);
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

#define FEWEST_WINDOW_TICKS 16

/* In a recursion a window would be in vain for a short stretch of time, so a memo is tried alone.
 */
INLINE window *recall_memo(u32 kind, u64 who, u32 tag, struct frame *frame, u32 time,
                           u32 write_time)
{
    if (frame->shape == __advise_leaf || !REGION(frame->function)->recursive)
        return 0;
    struct stretch stretch = {frame->start, frame->until, evident_step(frame, TAG(tag)), 0};
    if (stretch.step == MANY_STEPS)
        stretch = segment_at(frame, time);
    if (MIN(stretch.end, S.__clock) - stretch.start >= FEWEST_WINDOW_TICKS)
        return 0;
    add_spot(time, frame, stretch.step);
    return find_memo(who, memo_key(kind, tag, frame, time, write_time), frame->place, stretch.step);
}

INLINE window *learn(u32 kind, u32 site, u32 tag, u32 time, u32 write_time, window *set)
{
    u64 who = S.__context | site;
    struct frame *holder = TAG(tag)->site ? frame_at(timed, time) : 0;
    window *memo = holder && has_memos ? recall_memo(kind, who, tag, holder, time, write_time) : 0;
    if (memo)
        return memo;
    const window *like = is_about(&set[0], who, tag) ? &set[0] : &set[1];
    bool known = is_about(like, who, tag);
    u32 own_tag = known ? like->own_tag : 0;
    u32 frame = known && kind == RAW ? like->frame : 0, carrier = frame ? like->carrier : 0;
    window *slot = victim_in(set, who, tag);
    *slot = (window){who, tag, own_tag, &no_guard, 0, &dawn, &doom, 0, 0, frame, carrier, false};
    if (holder) {
        place_window(kind, site, holder, time, write_time, slot);
        return slot;
    }
    slot->own_tag = own_tag ? own_tag : tag_for(TAG(tag)->object, site);
    if (kind == RAW)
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

/* Sees to the facts of a write by `site` after an access with that tag and time. */
INLINE window *examine(u32 kind, u32 site, u32 tag, u32 time, u32 write_time)
{
    window *found = memo_for(kind, S.__context | site, tag, time, write_time);
    return found || find_window(&found, kind, site, tag, time, write_time)
               ? found
               : learn_write(kind, site, tag, time, write_time, found);
}
