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

/* A segment and its end, which the next one's start or the frame's `until` gives. */
struct stretch {
    u32 start, end, step, iteration;
};

/* Most lookups are for the recent past. For the others, iterations of like cost make a guess by
   proportion land close, and the search spreads out from there. */
static struct stretch segment_at(const struct frame *frame, u32 time)
{
    const struct segment *low = SEGMENT(frame->first_segment);
    const struct segment *end = SEGMENT(frame == top ? segment_count : frame[1].first_segment);
    if (low == end || time < low->start)
        return (struct stretch){frame->start, low == end ? frame->until : low->start, OWN_STEP, 0};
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
    return (struct stretch){low->start, low + 1 == end ? frame->until : low[1].start, low->step,
                            low->iteration};
}

/* The step of this frame in which every access with that tag was made, or MANY_STEPS if it takes
   the log to tell. Sites of the frame's own function all count as own code. */
INLINE u32 evident_step(const struct frame *frame, const struct tag *tag)
{
    if (frame->shape != __advise_open || !frame->region)
        return OWN_STEP;
    if (tag->function != frame->function)
        return REGION(frame->region)->only_step;
    return REGION(frame->function)->recursive ? MANY_STEPS : OWN_STEP;
}

/* The time from which on a loop's iterations are fewer than `count` before its current one. */
static u32 start_of_recent(const struct frame *frame, u32 count)
{
    const struct segment *first = SEGMENT(frame->first_segment);
    const struct segment *recent =
        SEGMENT(frame == top ? segment_count : frame[1].first_segment) - 1;
    long reach = 1;
    for (; reach <= recent - first && (u32)frame->iteration - recent[-reach].iteration < count;
         reach *= 2)
        recent -= reach;
    while (reach /= 2)
        if (reach <= recent - first && (u32)frame->iteration - recent[-reach].iteration < count)
            recent -= reach;
    return recent->start;
}
