/* Pushes and pops frames. What is needed only now and then, such as a new context, is prepared
   apart, so that the usual push calls nothing. */

/* Of the function that began the episode, whose frame counts the work of its own light calls. */
static u64 light_work_at_entry;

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
INLINE void push(struct region *region, u32 id, u32 handle, u32 step, u64 context)
{
    struct frame *frame = top + 1;
    frame->place = context | id << 2 | IN_OWN_CODE;
    frame->name = (u64)handle << 32 | id;
    frame->function = region->function;
    frame->shape = region->shape;
    frame->outer_instance = region->innermost;
    frame->iteration = frame->inherited = 0;
    frame->made = S.__made;
    S.__made = 0;
    region->tally.instances++;
    if (top != timed) {
        poll_by(region->tally.instances);
    } else {
        u32 now = ++S.__clock;
        if (step != OWN_STEP && top_index)
            start_step(now, step);
        if (frame->shape & __advise_quiet) {
            episode++;
            light_work_at_entry = LIGHT_FUNCTION(id)->__work;
            S.__lights = light_array.items;
        } else {
            start_time(frame, now);
        }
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
    S.__made = frame->made;
    S.__context = top->place & ~(u64)UINT32_MAX;
    if (frame == timed) {
        segment_count = frame->first_segment;
        frame->place = frame->stamp = frame->tenure = frame->iteration_start = 0;
        timed = top;
        top->until = UINT32_MAX;
    } else if (top != timed) {
        return;
    } else {
        LIGHT_FUNCTION(frame->region)->__work = light_work_at_entry;
        S.__lights = 0;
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
        settle_all_planes();
        region->recursive = true;
        forget_windows();
    }
}

INLINE void push_function(struct region *region, u32 id)
{
    u32 number = S.__call;
    struct call *call = CALL(number);
    call->after |= S.__made;
    S.__made |= 1ull << number % 64;
    call->instances++;
    if (!call->active++)
        call->work_at_entry = S.__work;
    top[1].call = number;
    push(region, id, top_index + 1, number << 2 | CALL_STEP, call->entry.context);
}

/* Whether it takes finish_reads to pop the top frame. */
INLINE bool is_due(void)
{
    return UNLIKELY(top_index == due_index);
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
    S.__work_at_lap = S.__work;
    push(loop, id, top->handle, step, loop->entry.context);
}
