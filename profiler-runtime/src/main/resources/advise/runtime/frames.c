/* The stack of active functions and loops, and the clock.

   The clock ticks when a frame is pushed or popped and when an iteration starts. A frame's past
   is a row of segments, each a stretch of time in one iteration and one step: the frame's own
   code, a call, or an inner loop. Closed inner loops count as own code, since the site tells which
   it was. A leaf logs nothing: each of its ticks is an iteration.

   Frame 0 stands for everything outside the traced functions. */

enum { OWN_STEP, CALL_STEP, LOOP_STEP, IN_OWN_CODE }; /* the low two bits of a step */
#define MANY_STEPS UINT32_MAX

struct frame {
    u32 start;
    u32 until; /* the start of the frame above, or UINT32_MAX */
    u32 iteration_start, previous_iteration_start;
    u32 own_since;  /* this iteration has been in own code from then on */
    u32 dense_from; /* in a leaf, the time of iteration number `iteration` */
    u64 place;      /* context << 32 | current step, or region << 2 | IN_OWN_CODE; 0 once popped */
    u64 stamp;      /* the same, but with the start of the iteration for the context */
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
static struct frame *top;
static u32 top_index, segment_count;
static u64 ended_since_sweep;

#define FRAME(index) ((struct frame *)frame_array.items + (index))
#define SEGMENT(index) ((struct segment *)segment_array.items + (index))

static u32 batch_width; /* the columns of the top frame's batch, or 0; see batches.c */

static void forget_windows(void);
static void finish_batch(bool test_failed);

INLINE u32 context_of(const struct frame *frame)
{
    return (u32)(frame->place >> 32);
}

INLINE void set_step(struct frame *frame, u32 step)
{
    frame->place = (frame->place & ~(u64)UINT32_MAX) | step;
    frame->stamp = (u64)frame->iteration_start << 32 | step;
}

INLINE u32 current_step(const struct frame *frame)
{
    return (frame->place & 3) == IN_OWN_CODE ? OWN_STEP : (u32)frame->place;
}

INLINE u64 iteration_at(const struct frame *frame, u32 clock)
{
    return frame->iteration + (frame->shape == __advise_leaf ? clock - frame->dense_from : 0);
}

static void start_frames(void)
{
    reserve(&frame_array, sizeof *top);
    top = FRAME(0);
    *top = (struct frame){.until = UINT32_MAX, .place = IN_OWN_CODE, .stamp = 1};
    S.__clock = 1;
}

INLINE void log_segment(u32 start, u32 step, u64 iteration)
{
    reserve(&segment_array, (segment_count + 1ul) * sizeof(struct segment));
    *SEGMENT(segment_count++) = (struct segment){start, step, (u32)iteration};
}

RARE void note_new_step(struct region *region, u32 step)
{
    if (region->only_step)
        forget_windows();
    region->only_step = region->only_step ? MANY_STEPS : step;
}

INLINE void start_step(u32 now, u32 step)
{
    struct region *region = REGION(top->region);
    if (UNLIKELY(region->only_step != step && region->only_step != MANY_STEPS))
        note_new_step(region, step);
    set_step(top, step);
    log_segment(now, step, top->iteration);
}

RARE void add_frames(void)
{
    grow(&frame_array, (top_index + 2ul) * sizeof *top);
    top = FRAME(top_index);
    forget_windows();
}

/* `step` is how the top frame reaches the new one. */
INLINE void push(u32 id, u32 step, u32 context)
{
    if (UNLIKELY((top_index + 2ul) * sizeof *top > frame_array.bytes))
        add_frames();
    struct region *region = REGION(id);
    u32 now = ++S.__clock;
    top->until = now;
    if (step != OWN_STEP && top_index)
        start_step(now, step);

    struct frame *frame = top + 1;
    frame->start = frame->iteration_start = frame->own_since = frame->dense_from = now;
    frame->until = UINT32_MAX;
    frame->place = (u64)context << 32 | id << 2 | IN_OWN_CODE;
    frame->stamp = (u64)now << 32 | id << 2 | IN_OWN_CODE;
    frame->hint = segment_count;
    frame->region = id;
    frame->function = region->function;
    frame->shape = region->shape;
    frame->outer_instance = region->innermost;
    frame->first_segment = segment_count;
    frame->iteration = frame->inherited = frame->calls = 0;
    top = frame;
    S.__context = (u64)context << 32;
    region->tally.instances++;
    region->innermost = ++top_index;
    if (!frame->outer_instance) {
        region->outermost = top_index;
        region->work_at_entry = S.__work;
    } else if (UNLIKELY(!region->recursive)) {
        region->recursive = true;
        forget_windows();
    }
}

INLINE void pop(struct region *region)
{
    u32 now = ++S.__clock;
    region->innermost = top->outer_instance;
    if (!region->innermost) {
        region->outermost = 0;
        region->tally.work += S.__work - region->work_at_entry;
    }
    segment_count = top->first_segment;
    top->place = top->stamp = 0;
    top--;
    top_index--;
    top->until = UINT32_MAX;
    S.__context = top->place & ~(u64)UINT32_MAX;
    if (current_step(top) != OWN_STEP) {
        set_step(top, top->region << 2 | IN_OWN_CODE);
        top->own_since = now;
        log_segment(now, OWN_STEP, top->iteration);
    }
}

/* The steps of a recursive function say nothing, since it may be in several at once. */
INLINE u32 context_within(struct last_entry *last, u32 step, u32 loop)
{
    if (UNLIKELY(last->from != top->place)) {
        bool telling = step != OWN_STEP && !REGION(top->function)->recursive;
        last->context =
            context_after(context_of(top), telling ? top->region : 0, telling ? step : 0, loop);
        last->from = top->place;
    }
    return last->context;
}

INLINE void push_function(u32 id)
{
    u32 number = S.__call;
    struct call *call = CALL(number);
    u32 step = number << 2 | CALL_STEP;
    call->after |= top->calls;
    top->calls |= 1ull << number % 64;
    push(id, step, context_within(&call->entry, step, 0));
    top->call = number;
    call->instances++;
    if (!call->active++)
        call->work_at_entry = S.__work;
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
    u32 step = loop->shape == __advise_open ? id << 2 | LOOP_STEP : OWN_STEP;
    push(id, step, context_within(&loop->entry, step, id));
}

INLINE void count_iteration_work(struct tally *tally, u64 work)
{
    tally->longest_iteration = MAX(tally->longest_iteration, work);
    tally->iteration_squares += (unsigned __int128)work * work;
}

INLINE void start_iteration(void)
{
    u32 now = ++S.__clock;
    if (top->shape == __advise_leaf)
        return;
    if (top->iteration)
        count_iteration_work(&REGION(top->region)->tally, S.__work - top->work_at_iteration);
    top->work_at_iteration = S.__work;
    top->calls = 0;
    top->previous_iteration_start = top->iteration_start;
    top->iteration_start = top->own_since = now;
    top->stamp = (u64)now << 32 | (u32)top->place;
    log_segment(now, OWN_STEP, ++top->iteration);
}

INLINE void count_instance(struct tally *tally, const struct frame *frame, u64 iterations)
{
    u64 counted = frame->inherited ? frame->inherited - 1 : 0;
    tally->iterations += iterations - MIN(counted, iterations);
    tally->most_iterations = MAX(tally->most_iterations, iterations);
    tally->empty_instances += !iterations && !frame->inherited;
}

/* Keeps the times of an instance that ends within another of the same loop, as pairs of start and
   end. It replaces those within it. */
static void note_inner_instance(struct region *loop)
{
    struct block *ended = &loop->ended;
    while (ended->count && PAIRS(ended->start + ended->count - 1)->__time >= top->start)
        ended->count--;
    if ((!ended->start || ended->count == capacity_of(ended->size_class)) && !enlarge(ended))
        return;
    *PAIRS(ended->start + ended->count++) = (pair){top->start, S.__clock + 1};
    ended_since_sweep++;
}

/* After a failed test, the iteration under way was none. */
INLINE void pop_loop(bool test_failed)
{
    if (batch_width)
        finish_batch(test_failed);
    struct region *loop = REGION(top->region);
    u64 iterations = iteration_at(top, S.__clock);
    iterations -= test_failed && iterations;
    count_instance(&loop->tally, top, iterations);
    if (iterations) {
        loop->last_until = S.__clock + 1;
        if (top->shape == __advise_leaf)
            loop->last_from = S.__clock - test_failed;
        else
            loop->last_from = test_failed ? top->previous_iteration_start : top->iteration_start;
        if (top->shape != __advise_leaf && !test_failed)
            count_iteration_work(&loop->tally, S.__work - top->work_at_iteration);
    }
    if (UNLIKELY(!loop->first_ended))
        loop->first_ended = S.__work + 1;
    if (top->outer_instance)
        note_inner_instance(loop);
    else
        loop->ended.count = 0;
    pop(loop);
}

static __attribute__((noinline)) void pop_down_to(u32 index)
{
    while (top_index > index) {
        if (top->region == top->function)
            pop_function();
        else
            pop_loop(false);
    }
}
