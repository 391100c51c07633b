/* The iterations of the top frame, and what a loop keeps of an instance that ends. */

INLINE void count_iteration_work(struct tally *tally, u64 work)
{
    tally->longest_iteration = MAX(tally->longest_iteration, work);
    tally->iteration_squares += (unsigned __int128)work * work;
}

/* Moves what a light loop has counted for itself to its frame. */
INLINE void take_laps(void)
{
    if (!S.__laps)
        return;
    struct tally *tally = &REGION(top->region)->tally;
    top->iteration += S.__laps;
    top->work_at_iteration = S.__work_at_lap;
    if (!(top->shape & __advise_leaf)) {
        tally->longest_iteration = MAX(tally->longest_iteration, S.__longest_lap);
        tally->iteration_squares += S.__lap_squares;
    }
    S.__laps = S.__longest_lap = S.__lap_squares = 0;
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
    S.__made = 0;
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
    if (is_due())
        finish_reads();
    take_laps();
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
        if (is_due())
            finish_reads();
        if (top->region == top->function)
            pop_function();
        else
            pop_loop(false);
    }
}
