/* The stack of active functions and loops, and the clock.

   The clock ticks when a frame is pushed or popped and when an iteration starts. A frame's past
   is a row of segments, each a stretch of time in one iteration and one step: the frame's own
   code, a call, or an inner loop. Closed inner loops count as own code, since the site tells which
   it was. A leaf logs nothing: each of its ticks is an iteration.

   No dependence has both ends within a quiet region, so the clock stands still there, and its frame
   only counts. The deepest frame that is not quiet is the timed one.

   Frame 0 stands for everything outside the traced functions. */

enum { OWN_STEP, CALL_STEP, LOOP_STEP, IN_OWN_CODE }; /* the low two bits of a step */
#define MANY_STEPS UINT32_MAX

struct frame {
    u32 start;
    u32 until;           /* the start of the frame above, or UINT32_MAX */
    u32 iteration_start; /* UINT32_MAX in a leaf; 0 if it is quiet, or popped */
    u32 previous_iteration_start;
    u32 own_since;  /* this iteration has been in own code from then on */
    u32 dense_from; /* in a leaf, the time of iteration number `iteration` */
    u64 place;      /* context << 32 | current step, or region << 2 | IN_OWN_CODE; 0 once popped */
    u64 stamp;      /* the same, but with the start of the iteration for the context */
    u64 tenure;     /* the same, but with the start of the instance */
    u32 region, function, shape;
    u32 call;                /* that entered a function */
    u32 outer_instance;      /* the next frame of the same region, or 0 */
    u32 first_segment, hint; /* the hint is the segment last looked up */
    u64 iteration, work_at_iteration;
    u64 calls;     /* that this iteration or call has made: a bit for each number modulo 64 */
    u64 inherited; /* iterations that were counted before a fork, + 1 */
};

struct segment {
    u32 start, step, iteration;
};

static struct array frame_array, segment_array;
static struct frame *top, *timed, *last_frame;
static u32 top_index, segment_count;
static u64 ended_since_sweep;
static bool
    batch_lags;     /* the clock has passed iterations of the top frame that are not played yet */
static u64 episode; /* counts the entries into quiet code */

#define FRAME(index) ((struct frame *)frame_array.items + (index))
#define SEGMENT(index) ((struct segment *)segment_array.items + (index))

#define QUIET_POLL 0xffffu

static u32 pending_count; /* see pending.c */

static void forget_windows(void);
static void play_pending(void);

INLINE u32 context_of(const struct frame *frame)
{
    return (u32)(frame->place >> 32);
}

/* `since` is when its iteration began, or a leaf. */
INLINE void set_step(struct frame *frame, u64 context, u32 since, u32 step)
{
    frame->place = context | step;
    frame->stamp = (u64)since << 32 | step;
    frame->tenure = (u64)frame->start << 32 | step;
}

INLINE u32 current_step(const struct frame *frame)
{
    return (frame->place & 3) == IN_OWN_CODE ? OWN_STEP : (u32)frame->place;
}

INLINE u64 iteration_at(const struct frame *frame, u32 clock)
{
    return frame->iteration + (frame->shape == __advise_leaf ? clock - frame->dense_from : 0);
}

/* The times of a frame's current iteration begin here. */
INLINE u32 present_of(const struct frame *frame)
{
    return MIN(frame->iteration_start, S.__clock);
}

static void find_frames(u64 timed_index)
{
    top = FRAME(top_index);
    timed = FRAME(timed_index);
    last_frame = FRAME(frame_array.bytes / sizeof *top - 1);
}

static void start_frames(void)
{
    reserve(&frame_array, sizeof *top);
    find_frames(0);
    *top = (struct frame){.until = UINT32_MAX, .place = IN_OWN_CODE, .stamp = 1};
    S.__clock = 1;
}

/* Quiet code moves no clock, so it asks for housekeeping by its counts. */
INLINE void poll_by(u64 count)
{
    if (UNLIKELY(!(count & QUIET_POLL)))
        S.__limit = 0;
}

/* Housekeeping has made room. */
INLINE void log_segment(u32 start, u32 step, u64 iteration)
{
    *SEGMENT(segment_count++) = (struct segment){start, step, (u32)iteration};
}

INLINE void reserve_segments(u64 count)
{
    reserve(&segment_array, (segment_count + count) * sizeof(struct segment));
}

INLINE void start_step(u32 now, u32 step)
{
    set_step(top, S.__context, top->iteration_start, step);
    log_segment(now, step, top->iteration);
}

INLINE void end_step(u32 now)
{
    set_step(top, S.__context, top->iteration_start, top->region << 2 | IN_OWN_CODE);
    top->own_since = now;
    log_segment(now, OWN_STEP, top->iteration);
}

RARE void add_frames(void)
{
    u64 timed_index = (u64)(timed - FRAME(0));
    grow(&frame_array, (top_index + 2ul) * sizeof *top);
    find_frames(timed_index);
    forget_windows();
}

INLINE void start_time(struct frame *frame, u32 now)
{
    top->until = now;
    frame->start = frame->own_since = frame->dense_from = now;
    frame->iteration_start = frame->shape == __advise_leaf ? UINT32_MAX : now;
    frame->until = UINT32_MAX;
    frame->stamp = frame->tenure = (u64)now << 32 | (u32)frame->place;
    frame->first_segment = frame->hint = segment_count;
    timed = frame;
}

/* `step` is how the top frame reaches the new one. The push must be prepared. */
INLINE void push(struct region *region, u32 id, u32 step, u64 context)
{
    struct frame *frame = top + 1;
    frame->place = context | id << 2 | IN_OWN_CODE;
    frame->region = id;
    frame->function = region->function;
    frame->shape = region->shape;
    frame->outer_instance = region->innermost;
    frame->iteration = frame->inherited = frame->calls = 0;
    region->tally.instances++;
    if (top != timed) {
        poll_by(region->tally.instances);
    } else {
        u32 now = ++S.__clock;
        if (step != OWN_STEP && top_index)
            start_step(now, step);
        if (frame->shape & __advise_quiet)
            episode++;
        else
            start_time(frame, now);
    }
    top = frame;
    S.__context = context;
    region->innermost = ++top_index;
    if (!frame->outer_instance) {
        region->outermost = top_index;
        region->work_at_entry = S.__work;
    }
}

INLINE void pop(struct region *region)
{
    struct frame *frame = top;
    region->innermost = frame->outer_instance;
    if (!region->innermost) {
        region->outermost = 0;
        region->tally.work += S.__work - region->work_at_entry;
    }
    top = frame - 1;
    top_index--;
    S.__context = top->place & ~(u64)UINT32_MAX;
    if (frame == timed) {
        segment_count = frame->first_segment;
        frame->place = frame->stamp = frame->tenure = frame->iteration_start = 0;
        timed = top;
        top->until = UINT32_MAX;
    } else if (top != timed) {
        return;
    }
    u32 now = ++S.__clock;
    if (current_step(top) != OWN_STEP)
        end_step(now);
}

/* The steps of a recursive function say nothing, since it may be in several at once, and those of
   a quiet one are never asked for. */
static __attribute__((noinline)) void find_entry(struct last_entry *last, u32 step, u32 loop)
{
    struct region *from = REGION(top->region);
    bool logged = step != OWN_STEP && top == timed && top_index;
    if (logged && from->only_step != step && from->only_step != MANY_STEPS) {
        if (from->only_step)
            forget_windows();
        from->only_step = from->only_step ? MANY_STEPS : step;
    }
    bool telling = logged && !REGION(top->function)->recursive;
    u32 context =
        context_after(context_of(top), telling ? top->region : 0, telling ? step : 0, loop);
    *last = (struct last_entry){top->place, (u64)context << 32};
}

INLINE u64 context_within(struct last_entry *last, u32 step, u32 loop)
{
    if (UNLIKELY(last->from != top->place))
        find_entry(last, step, loop);
    return last->context;
}

/* Whether a push needs none of the work that is done only now and then. */
INLINE bool is_prepared(const struct region *region, const struct last_entry *last)
{
    return LIKELY(top != last_frame && last->from == top->place &&
                  (region->recursive || !region->innermost));
}

static __attribute__((noinline)) void prepare(struct region *region, struct last_entry *last,
                                              u32 step, u32 loop)
{
    if (top == last_frame)
        add_frames();
    context_within(last, step, loop);
    if (region->innermost && !region->recursive) {
        region->recursive = true;
        forget_windows();
    }
}

INLINE void push_function(struct region *region, u32 id)
{
    u32 number = S.__call;
    struct call *call = CALL(number);
    call->after |= top->calls;
    top->calls |= 1ull << number % 64;
    call->instances++;
    if (!call->active++)
        call->work_at_entry = S.__work;
    top[1].call = number;
    push(region, id, number << 2 | CALL_STEP, call->entry.context);
}

/* Whether popping the top frame ends an episode whose reads are yet to be played. */
INLINE bool ends_pending(void)
{
    return pending_count && top - 1 == timed;
}

INLINE void pop_function(void)
{
    struct call *call = CALL(top->call);
    if (!--call->active)
        call->work += S.__work - call->work_at_entry;
    if (call->last_ran) /* perhaps a callback, after which untraced code goes on */
        call->last_ran = S.__work + 1;
    S.__call = call->outer;
    pop(REGION(top->region));
}

INLINE void push_loop(u32 id)
{
    struct region *loop = REGION(id);
    u32 step = (loop->shape & ~__advise_quiet) == __advise_open ? id << 2 | LOOP_STEP : OWN_STEP;
    if (!is_prepared(loop, &loop->entry))
        prepare(loop, &loop->entry, step, id);
    push(loop, id, step, loop->entry.context);
}

INLINE void count_iteration_work(struct tally *tally, u64 work)
{
    tally->longest_iteration = MAX(tally->longest_iteration, work);
    tally->iteration_squares += (unsigned __int128)work * work;
}

INLINE void start_iteration(void)
{
    struct frame *frame = top;
    if (frame->shape == __advise_leaf) {
        S.__clock++;
        return;
    }
    if (frame->iteration++ && !(frame->shape & __advise_leaf))
        count_iteration_work(&REGION(frame->region)->tally, S.__work - frame->work_at_iteration);
    frame->work_at_iteration = S.__work;
    frame->calls = 0;
    if (frame != timed) {
        poll_by(frame->iteration);
        return;
    }
    u32 now = ++S.__clock;
    frame->previous_iteration_start = frame->iteration_start;
    frame->iteration_start = frame->own_since = now;
    frame->stamp = (u64)now << 32 | (u32)frame->place;
    log_segment(now, OWN_STEP, frame->iteration);
}

/* `inherited` is as in a frame. */
INLINE void count_instance(struct tally *tally, u64 inherited, u64 iterations)
{
    u64 counted = inherited ? inherited - 1 : 0;
    tally->iterations += iterations - MIN(counted, iterations);
    tally->most_iterations = MAX(tally->most_iterations, iterations);
    tally->empty_instances += !iterations && !inherited;
}

INLINE void end_instance(struct region *loop, u64 inherited, u64 iterations)
{
    count_instance(&loop->tally, inherited, iterations);
    if (UNLIKELY(!loop->first_ended))
        loop->first_ended = S.__work + 1;
}

/* Keeps the times of an instance that ends within another of the same loop, as pairs of start and
   end. It replaces those within it. */
static void note_inner_instance(struct region *loop)
{
    struct block *ended = &loop->ended;
    while (ended->count && PAIRS(ended->start + ended->count - 1)->time >= top->start)
        ended->count--;
    if ((!ended->start || ended->count == capacity_of(ended->size_class)) && !enlarge(ended))
        return;
    *PAIRS(ended->start + ended->count++) = (pair){top->start, S.__clock + 1};
    ended_since_sweep++;
}

INLINE void note_last_iteration(struct region *loop, bool test_failed)
{
    loop->last_until = S.__clock + 1;
    if (top->shape == __advise_leaf)
        loop->last_from = S.__clock - test_failed;
    else
        loop->last_from = test_failed ? top->previous_iteration_start : top->iteration_start;
}

/* After a failed test, the iteration under way was none. */
INLINE void pop_loop(bool test_failed)
{
    if (ends_pending())
        play_pending();
    struct region *loop = REGION(top->region);
    u64 iterations = iteration_at(top, S.__clock);
    iterations -= test_failed && iterations;
    end_instance(loop, top->inherited, iterations);
    if (iterations && !(top->shape & __advise_leaf) && !test_failed)
        count_iteration_work(&loop->tally, S.__work - top->work_at_iteration);
    if (top == timed) {
        if (iterations)
            note_last_iteration(loop, test_failed);
        if (top->outer_instance)
            note_inner_instance(loop);
        else
            loop->ended.count = 0;
    }
    pop(loop);
}

static __attribute__((noinline)) void pop_down_to(u32 index)
{
    while (top_index > index) {
        if (ends_pending())
            play_pending();
        if (top->region == top->function)
            pop_function();
        else
            pop_loop(false);
    }
}
