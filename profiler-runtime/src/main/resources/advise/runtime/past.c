/* Where an earlier time lies: in which frame, and in which of its segments. */

/* The deepest frame, up to `frame`, that had begun by that time. */
INLINE struct frame *frame_at(struct frame *frame, u32 time)
{
    for (int near = 0; near < 6; near++, frame--)
        if (frame->start <= time)
            return frame;
    struct frame *low = FRAME(0);
    for (u64 count = (u64)(frame - low) + 1; count > 1; count -= count / 2)
        low += low[count / 2].start <= time ? count / 2 : 0;
    return low;
}

/* Most lookups are for the recent past, or like the one before. For the others, iterations of like
   cost make a guess by proportion land close, and the search spreads out from there. */
static const struct segment *search_log(const struct segment *low, const struct segment *end,
                                        u32 time)
{
    const struct segment *high = end; /* low starts by that time, and high after it */
    if (high - low > 8 && time >= high[-8].start) {
        low = high - 8;
    } else if (high - low > 8) {
        high -= 8;
        const struct segment *guess =
            low + (u64)(high - low) * (time - low->start) / (high->start - low->start);
        long reach = 1;
        if (guess->start <= time) {
            for (low = guess; reach < high - low && low[reach].start <= time; reach *= 2)
                low += reach;
            high = low + MIN(reach, high - low);
        } else {
            for (high = guess; reach < high - low && high[-reach].start > time; reach *= 2)
                high -= reach;
            low = high - MIN(reach, high - low);
        }
    }
    for (u64 count = (u64)(high - low); count > 1; count -= count / 2)
        low += low[count / 2].start <= time ? count / 2 : 0;
    return low;
}

INLINE struct stretch segment_at(struct frame *frame, u32 time)
{
    const struct segment *first = SEGMENT(frame->first_segment), *found = SEGMENT(frame->hint);
    const struct segment *end = SEGMENT(end_of_log(frame));
    if (UNLIKELY(chapter_count) && first != end && time < first->start) {
        const struct chapter *chapter = chapter_at(frame, time);
        if (chapter)
            return look_up_in(chapter, time);
    }
    if (first == end || time < first->start)
        return (struct stretch){frame->start, first == end ? frame->until : first->start, OWN_STEP,
                                0};
    if (found->start > time || (found + 1 < end && found[1].start <= time)) {
        found = search_log(first, end, time);
        frame->hint = frame->first_segment + (u32)(found - first);
    }
    return (struct stretch){found->start, found + 1 == end ? frame->until : found[1].start,
                            found->step, found->iteration};
}

/* The step of this frame in which every access with that tag was made, or MANY_STEPS if it takes
   the log to tell. Sites of the frame's own function all count as own code. */
INLINE u32 evident_step(const struct frame *frame, struct tag *tag)
{
    if (frame->shape != __advise_open || !frame->region)
        return OWN_STEP;
    if (REGION(frame->function)->recursive)
        return tag->function == frame->function ? MANY_STEPS : REGION(frame->region)->only_step;
    if (tag->function == frame->function)
        return OWN_STEP;
    if (tag->evident_in != frame->region) {
        const struct context *context = CONTEXT(tag->context);
        while (context->outer && context->region != frame->region)
            context = CONTEXT(context->outer);
        tag->evident_in = frame->region;
        tag->evident_step = context->region == frame->region ? context->step : 0;
    }
    return tag->evident_step ? tag->evident_step : REGION(frame->region)->only_step;
}

/* A time before which a loop's iterations are `count` or more before its current one. */
static u32 start_of_recent(const struct frame *frame, u32 count)
{
    const struct segment *first = SEGMENT(frame->first_segment);
    const struct segment *recent = SEGMENT(end_of_log(frame)) - 1;
    long reach = 1;
    for (; reach <= recent - first && (u32)frame->iteration - recent[-reach].iteration < count;
         reach *= 2)
        recent -= reach;
    while (reach /= 2)
        if (reach <= recent - first && (u32)frame->iteration - recent[-reach].iteration < count)
            recent -= reach;
    return recent == first ? frame->start : recent->start;
}
