/* Drops the reads of a list that no later write could tell from another.

   Two reads with one tag give the same facts if they lie in one class, which is a frame and a side
   of the start of its iteration, and in the same step. The newer one gives the smaller distance,
   and is kept. */

struct class {
    struct frame *frame;
    u32 from, length;
    u64 name;     /* no other class has it, in this pruning or any other */
    bool stepped; /* whether it may have several steps */
};

INLINE void find_class(struct class *class, u32 time)
{
    struct frame *frame = frame_at(time < class->from ? class->frame : timed, time);
    u32 present = present_of(frame);
    class->frame = frame;
    class->from = time < present ? frame->start : present;
    class->length = (time < present ? present : frame->until) - class->from;
    class->name = (class->name & ~(u64)UINT32_MAX) | class->from;
    class->stepped = frame->shape == __advise_open && frame->region;
}

/* For tags that are met in more steps than they remember. */
RARE bool is_step_kept(const struct class *class, pair read, u32 step, const pair *kept,
                       const pair *end)
{
    for (; kept < end; kept++)
        if (kept->tag == read.tag && kept->time - class->from < class->length &&
            segment_at(class->frame, kept->time).step == step)
            return true;
    return false;
}

/* Remembers the step, and returns whether the tag has been met in it. */
INLINE bool meet_step(struct tag *tag, u32 step)
{
    for (u32 i = 0; i < MIN(tag->step_count, KEPT_STEPS); i++)
        if (tag->steps[i] == step)
            return true;
    if (tag->step_count++ < KEPT_STEPS)
        tag->steps[tag->step_count - 1] = step;
    return false;
}

/* Works from the newest read back, gathering those that stay at the end. Returns their number. */
static u32 prune(pair *reads, u32 count)
{
    static u64 prunings;
    if (UNLIKELY(++prunings > UINT32_MAX)) {
        for (u32 number = 0; number < tags.count; number++)
            TAG(number << 2)->met_in = 0;
        prunings = 1;
    }
    struct class class = {.name = prunings << 32};
    struct stretch segment = {0};
    pair *end = reads + count, *kept = end;
    for (pair *next = end; next > reads;) {
        pair read = *--next;
        if (read.time - class.from >= class.length)
            find_class(&class, read.time);
        struct tag *tag = TAG(read.tag);
        if (tag->met_in != class.name) {
            /* Its step is only looked up if there is another to compare. */
            tag->met_in = class.name;
            tag->step_count = 0;
            tag->steps[0] = read.time;
        } else if (!class.stepped || evident_step(class.frame, tag) != MANY_STEPS) {
            continue;
        } else {
            if (!tag->step_count) {
                segment = segment_at(class.frame, tag->steps[0]);
                meet_step(tag, segment.step);
            }
            if (read.time - segment.start >= segment.end - segment.start)
                segment = segment_at(class.frame, read.time);
            if (meet_step(tag, segment.step) ||
                (tag->step_count > KEPT_STEPS + 1 &&
                 is_step_kept(&class, read, segment.step, kept, end)))
                continue;
        }
        *--kept = read;
    }
    count = (u32)(end - kept);
    for (u32 i = 0; kept > reads && i < count; i++)
        reads[i] = kept[i];
    return count;
}
