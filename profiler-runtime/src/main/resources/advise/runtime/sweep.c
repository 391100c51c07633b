/* Keeps the clock within 31 bits, and the log of segments no larger than the shadow.

   A sweep marks the times that cells still hold, and replaces every time by the number of marked
   times before it. That keeps the order of any marked time and any border. Segments that hold no
   marked time are dropped. */

#ifndef SWEEP_TICKS
#define SWEEP_TICKS (1u << 28)
#endif
#define ARCHIVE_DISCOUNT 3 /* so many packed segments count as one */
#define FEWEST_SEGMENTS_TO_SWEEP (1ul << 20)

struct marks {
    u64 bits;
    u64 before;
};

/* Most spells of time have no mark, and so their words are never touched. */
#define SPELL_WORDS 64
#define SPELL_TICKS (64 * SPELL_WORDS)

struct spell {
    u32 before;
    bool marked;
};

static struct marks *marks;
static struct spell *spells;
static u32 sweeps;
static u64 next_sweep = SWEEP_TICKS, segments_after_sweep;

static bool sweep_is_due(void)
{
    drop_ended_chapters();
    u64 shadow = (sheet_bytes + pool.bytes) / sizeof(cell) + frozen_heads +
                 plane_count * PLANE_ELEMENTS / 8ul;
    return S.__clock >= next_sweep ||
           segment_count + (u64)chapter_count * CHAPTER_MOVES / ARCHIVE_DISCOUNT +
                   ended_since_sweep >
               2 * segments_after_sweep + shadow + FEWEST_SEGMENTS_TO_SWEEP;
}

INLINE void mark(u32 time)
{
    marks[time / 64].bits |= 1ul << time % 64;
    spells[time / SPELL_TICKS].marked = true;
}

INLINE u32 rank(u32 time)
{
    if (time == UINT32_MAX)
        return time;
    const struct spell *spell = &spells[time / SPELL_TICKS];
    if (!spell->marked)
        return spell->before;
    const struct marks *word = &marks[time / 64];
    return (u32)word->before + (u32)__builtin_popcountl(word->bits & ((1ul << time % 64) - 1));
}

static void count_marks(u64 spell_count)
{
    u32 before = 0;
    for (u64 i = 0; i < spell_count; i++) {
        spells[i].before = before;
        for (u64 word = i * SPELL_WORDS; spells[i].marked && word < (i + 1) * SPELL_WORDS; word++) {
            marks[word].before = before;
            before += (u32)__builtin_popcountl(marks[word].bits);
        }
    }
}

static u32 mark_and_keep(u32 time)
{
    mark(time);
    return time;
}

static u32 renumber(u32 time)
{
    return rank(time);
}

static void mark_cell(cell *head)
{
    mark(head->write_time);
    if (has_list(head)) {
        struct block list = list_of(head);
        for (u32 i = 0; i < list.count; i++)
            mark(PAIRS(list.start + i)->time);
    } else if (head->read_tag) {
        mark(head->read_time);
    }
}

static void renumber_cell(cell *head)
{
    head->write_time = rank(head->write_time);
    if (is_shared(head)) { /* only once, for all its holders */
        if (PAIRS(head->read_time)->tag == sweeps)
            return;
        PAIRS(head->read_time)->tag = sweeps;
    }
    if (has_list(head)) {
        struct block list = list_of(head);
        for (pair *read = PAIRS(list.start); read < PAIRS(list.start + list.count); read++)
            read->time = rank(read->time);
    } else if (head->read_tag) {
        head->read_time = rank(head->read_time);
    }
}

/* A leaf's iterations can no longer be found by subtraction, so those that matter are logged. */
static void log_leaf_iterations(void)
{
    for (u32 time = timed->dense_from; time < S.__clock && !exhausted; time++) {
        u64 later = marks[time / 64].bits >> time % 64;
        reserve_segments(1);
        if (later & 1)
            log_segment(time, OWN_STEP, iteration_at(timed, time));
        else if (!later)
            time |= 63;
    }
    timed->iteration = iteration_at(timed, S.__clock);
    timed->dense_from = S.__clock;
}

INLINE void log_if_marked(struct segment segment, u32 end)
{
    reserve_segments(1);
    if (rank(segment.start) < rank(end) || end == UINT32_MAX)
        log_segment(rank(segment.start), segment.step, segment.iteration);
}

/* What stays of the archive goes back into the log. */
static void renumber_segments(void)
{
    struct array old = segment_array;
    const struct segment *log = old.items;
    const struct chapter *chapter = CHAPTER(0);
    u32 old_count = segment_count;
    segment_array = (struct array){0};
    segment_count = 0;
    for (struct frame *frame = FRAME(0); frame <= timed && !exhausted; frame++) {
        u32 first = frame->first_segment, end = frame == timed ? old_count : frame[1].first_segment;
        frame->first_segment = frame->hint = segment_count;
        for (; chapter < CHAPTER(chapter_count) && belongs_to(chapter, frame) && !exhausted;
             chapter++) {
            const unsigned char *in = MOVES(chapter->offset);
            struct segment segment = chapter->first, next;
            for (u32 i = 0; i < CHAPTER_MOVES; i++, segment = next) {
                next = after_move(segment, &in);
                log_if_marked(segment, next.start);
            }
        }
        for (u32 i = first; i < end && !exhausted; i++)
            log_if_marked(log[i], i + 1 < end ? log[i + 1].start : UINT32_MAX);
    }
    chapter_count = move_bytes = 0;
    discard(&old);
}

static void renumber_frame(struct frame *frame)
{
    frame->start = rank(frame->start);
    frame->until = rank(frame->until);
    frame->iteration_start = rank(frame->iteration_start);
    frame->own_since = rank(frame->own_since);
    frame->dense_from = rank(frame->dense_from);
    frame->previous_iteration_start = rank(MIN(frame->previous_iteration_start, S.__clock));
    set_step(frame, frame->place & ~(u64)UINT32_MAX,
             frame->shape == __advise_leaf ? frame->start : frame->iteration_start,
             (u32)frame->place);
}

static void renumber_region(struct region *region)
{
    region->last_from = rank(region->last_from);
    region->last_until = rank(region->last_until);
    pair *ended = PAIRS(region->ended.start);
    u32 kept = 0;
    for (u32 i = 0; i < region->ended.count; i++) {
        pair times = {rank(ended[i].time), rank(ended[i].tag)};
        if (times.time < times.tag)
            ended[kept++] = times;
    }
    region->ended.count = kept;
}

static void sweep(void)
{
    u64 spell_count = S.__clock / SPELL_TICKS + 2, words = spell_count * SPELL_WORDS;
    u64 bytes = words * sizeof *marks + spell_count * sizeof *spells;
    marks = try_resize(0, 0, bytes);
    if (!marks)
        return;
    spells = (struct spell *)(marks + words);
    /* Fresh cells keep time 0, and a leaf that ends next finds its last iteration a tick back. */
    mark(0);
    mark(S.__clock - 1);
    mark(S.__clock);
    settle_displaced();
    visit_all_heads(mark_cell);
    change_all_times(mark_and_keep);
    count_marks(spell_count);

    sweeps++;
    visit_all_heads(renumber_cell);
    change_all_times(renumber);
    if (timed->shape == __advise_leaf)
        log_leaf_iterations();
    renumber_segments();
    for (struct frame *frame = FRAME(0); frame <= timed; frame++)
        renumber_frame(frame);
    for (u32 id = 1; id < region_count; id++)
        renumber_region(REGION(id));
    S.__clock = rank(S.__clock);
    release(marks, bytes);
    forget_windows();

    segments_after_sweep = segment_count;
    ended_since_sweep = 0;
    next_sweep = (u64)S.__clock + SWEEP_TICKS;
    if (next_sweep > INT_MAX - (1u << 29))
        exhaust();
}
