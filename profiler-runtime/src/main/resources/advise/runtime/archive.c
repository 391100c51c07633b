/* The older segments of a long log, packed.

   Few moves lead from one segment to the next, so each is stored once, and a chapter is a segment
   and the numbers of the moves after it. Its last move leads to the next chapter, or to the log. */

#ifndef CHAPTER_MOVES
#define CHAPTER_MOVES 64
#endif
#define UNPACKED_SEGMENTS (CHAPTER_MOVES * CHAPTER_MOVES * CHAPTER_MOVES / 8)

struct move {
    u32 ticks, step, iterations;
};

/* They are in the order of time. Those of a frame that has ended stay until others are added. */
struct chapter {
    struct segment first;
    u32 frame, frame_start;
    u32 offset;
};

static struct table moves;
static struct array chapter_array, move_array;
static u32 chapter_count, move_bytes, segments_after_archiving;

#define CHAPTER(index) ((struct chapter *)chapter_array.items + (index))
#define MOVES(offset) ((unsigned char *)move_array.items + (offset))

INLINE bool belongs_to(const struct chapter *chapter, const struct frame *frame)
{
    return FRAME(chapter->frame) == frame && chapter->frame_start == frame->start;
}

/* For a time before the frame's log. Returns null if the frame has no chapters. */
static const struct chapter *chapter_at(const struct frame *frame, u32 time)
{
    const struct chapter *low = CHAPTER(0);
    for (u32 count = chapter_count; count > 1; count -= count / 2)
        low += low[count / 2].first.start <= time ? count / 2 : 0;
    return belongs_to(low, frame) ? low : 0;
}

INLINE struct segment after_move(struct segment segment, const unsigned char **in)
{
    const struct move *move = ENTRY(moves, struct move, unpack_difference(in));
    return (struct segment){segment.start + move->ticks, move->step,
                            segment.iteration + move->iterations};
}

static struct stretch look_up_in(const struct chapter *chapter, u32 time)
{
    const unsigned char *in = MOVES(chapter->offset);
    struct segment found = chapter->first, next;
    while ((next = after_move(found, &in)).start <= time)
        found = next;
    return (struct stretch){found.start, next.start, found.step, found.iteration};
}

static void add_chapter(const struct frame *frame, struct segment last, const struct segment *next)
{
    reserve(&chapter_array, (chapter_count + 1ul) * sizeof(struct chapter));
    reserve(&move_array, (u64)move_bytes + CHAPTER_MOVES * MOST_DIFFERENCE_BYTES);
    *CHAPTER(chapter_count++) =
        (struct chapter){last, (u32)(frame - FRAME(0)), frame->start, move_bytes};
    unsigned char *out = MOVES(move_bytes);
    for (const struct segment *end = next + CHAPTER_MOVES; next < end; last = *next++)
        out = pack_difference(out, INTERN(moves, struct move, next->start - last.start, next->step,
                                          next->iteration - last.iteration));
    move_bytes = (u32)(out - MOVES(0));
}

static void drop_ended_chapters(void)
{
    for (; chapter_count; move_bytes = CHAPTER(--chapter_count)->offset) {
        const struct chapter *last = CHAPTER(chapter_count - 1);
        if (FRAME(last->frame) <= timed && belongs_to(last, FRAME(last->frame)))
            break;
    }
}

/* Returns the first segment that stays in the log. */
static u32 archive_frame(const struct frame *frame, u32 first, u32 end)
{
    while (end - first > UNPACKED_SEGMENTS + CHAPTER_MOVES && !exhausted) {
        const struct frame *latest = chapter_count ? FRAME(CHAPTER(chapter_count - 1)->frame) : 0;
        if (latest > frame)
            break;
        if (latest == frame)
            add_chapter(frame, *SEGMENT(first), SEGMENT(first + 1));
        else
            add_chapter(frame, (struct segment){frame->start, OWN_STEP, 0}, SEGMENT(first));
        first += CHAPTER_MOVES - (latest != frame);
    }
    return first;
}

static void archive_if_due(void)
{
    segments_after_archiving = MIN(segments_after_archiving, segment_count);
    if (segment_count <= 2ul * segments_after_archiving + UNPACKED_SEGMENTS)
        return;
    drop_ended_chapters();
    u32 kept = 0;
    for (struct frame *frame = FRAME(0); frame <= timed; frame++) {
        u32 end = end_of_log(frame), first = archive_frame(frame, frame->first_segment, end);
        frame->first_segment = frame->hint = kept;
        while (first < end)
            *SEGMENT(kept++) = *SEGMENT(first++);
    }
    segment_count = segments_after_archiving = kept;
    shrink(&segment_array, 2ul * kept * sizeof(struct segment) + LARGEST_STEP);
}
