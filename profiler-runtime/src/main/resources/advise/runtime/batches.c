/* The hooks for a leaf that reports its accesses at its end, or when its rows are full.

   A leaf that writes gets its frame only then, and a quiet one needs none. */

#ifndef MOST_HELD_ROWS
#define MOST_HELD_ROWS (1u << 28) /* each takes a tick, and sweep.c leaves room for that */
#endif

static u32 open_width; /* of the batch whose frame is on top, or 0 */

unsigned long *__advise_rows(unsigned frame)
{
    if (UNLIKELY(!S.__directory && frame) && begin_unusually(frame, 0))
        end();
    return (S.__directory ? listed_rows : ignored_rows) + FIRST_ROW - 1;
}

INLINE void count_iterations(const struct __advise_plan *plan, u64 count)
{
    plan->__unit->__counters[plan->__counter] += count;
    S.__work += count * plan->__cost;
}

/* Plays the next rows of the top frame, which are taken. */
static void play(u64 from, u64 until, bool ends, bool test_failed)
{
    struct rows rows = {from, until, until - 1 - test_failed, ends,
                        !ends && until < MOST_HELD_ROWS};
    origin = S.__clock + 1 - (u32)from;
    batch_lags = true;
    play_columns(&rows);
    S.__clock = origin + (u32)until - 1;
    batch_lags = !ends && held_columns;
    open_width = ends ? 0 : open_width;
}

static void cut_batch_short(void)
{
    if (!open_width)
        return;
    for (u32 k = 0; k < open_width; k++)
        columns[k].count = MIN(columns[k].count, rows_taken);
    play(rows_taken, rows_taken, true, false);
}

static void open_frame(const struct __advise_plan *plan, const u64 *batch, u32 id)
{
    push_batch(batch, id);
    open_width = plan->__width;
    held_columns = UINT64_MAX >> (64 - open_width);
}

/* Walks alone may have more rows than the clock has room for. Returns whether tracing goes on. */
static bool take_rows(const struct __advise_plan *plan, const u64 *batch, bool ends)
{
    u64 from = rows_taken, until = batch[__advise_rows_word];
    u64 lists = take_columns(plan, batch, from, ends);
    while (UNLIKELY(until - rows_taken > MAX(MOST_HELD_ROWS, BATCH_ROWS) + 2)) {
        play(rows_taken, rows_taken + MOST_HELD_ROWS, false, false);
        rows_taken += MOST_HELD_ROWS;
        if (!housekeep())
            return false;
    }
    play(rows_taken, until, ends, batch[__advise_failed_word]);
    FOR_EACH_COLUMN (k, lists)
        clear_listed((u32)k, until - from);
    return true;
}

/* Begins a hook, with the leaf's frame on top if it needs one. */
INLINE bool begin_batch(const struct __advise_plan *plan, const u64 *batch, u32 id)
{
    u32 frame = (u32)batch[__advise_frame_word];
    if (S.__lights) { /* perhaps in a light function */
        begin();
        return true;
    }
    if (S.__directory && UNLIKELY(open_width)) {
        begin();
        if (top->region == id)
            return true;
        stop_for_jump();
        end();
    }
    if (!begin_before(frame, id))
        return false;
    if (!(REGION(id)->shape & __advise_quiet))
        open_frame(plan, batch, id);
    return true;
}

/* Where nothing is traced, the counters still tell how the work is spread. */
unsigned long *__advise_drain(const struct __advise_plan *plan, const unsigned long *batch)
{
    u32 id = plan->__unit->__region + plan->__loop;
    count_iterations(plan, BATCH_ROWS);
    if (!begin_batch(plan, batch, id))
        return ignored_rows + FIRST_ROW;
    if (open_width)
        take_rows(plan, batch, false);
    else
        read_quietly(plan, batch, REGION(id), id, false);
    rows_taken = batch[__advise_rows_word];
    if (!exhausted && (S.__clock >= S.__limit || rows_taken / BATCH_ROWS % 128 == 0))
        housekeep();
    end_checked();
    return listed_rows + FIRST_ROW;
}

INLINE u64 rows_drained(const struct __advise_plan *plan, u64 rows)
{
    for (u32 k = 0; k < plan->__width; k++)
        if (plan->__columns[k].__kind == __advise_listed)
            return (rows - 1) / BATCH_ROWS * BATCH_ROWS;
    return 0;
}

INLINE void finish_quietly(const struct __advise_plan *plan, const u64 *batch, u32 id)
{
    struct region *loop = REGION(id);
    poll_by(++loop->tally.instances);
    loop->tally.work += S.__work - batch[__advise_work_word];
    end_instance(loop, 0, batch[__advise_rows_word] - batch[__advise_failed_word]);
    read_quietly(plan, batch, loop, id, true);
}

static __attribute__((noinline)) void finish_anyhow(const struct __advise_plan *plan,
                                                    const u64 *batch)
{
    u32 id = plan->__unit->__region + plan->__loop;
    u64 rows = batch[__advise_rows_word], iterations = rows - batch[__advise_failed_word];
    count_iterations(plan,
                     iterations - (UNLIKELY(rows > BATCH_ROWS) ? rows_drained(plan, rows) : 0));
    if (begin_batch(plan, batch, id)) {
        if (!open_width)
            finish_quietly(plan, batch, id);
        else if (take_rows(plan, batch, true))
            pop_loop(batch[__advise_failed_word]);
        rows_taken = 0;
        end_checked();
    }
    S.__plan = 0;
}

static __attribute__((noinline)) void finish_short(const struct __advise_plan *plan,
                                                   const u64 *batch)
{
    u64 rows = batch[__advise_rows_word];
    u32 id = plan->__unit->__region + plan->__loop, frame = (u32)batch[__advise_frame_word];
    bool quiet = S.__lights || (S.__directory && frame && REGION(id)->shape & __advise_quiet);
    if (rows > (quiet ? BATCH_ROWS : FEWEST_GROUPED_ROWS - 1))
        return finish_anyhow(plan, batch);
    if (S.__lights)
        begin();
    else if (!S.__directory || !frame || !begin_usually(frame, REGION(id)->parent))
        return finish_anyhow(plan, batch);
    count_iterations(plan, rows - batch[__advise_failed_word]);
    if (quiet)
        finish_quietly(plan, batch, id);
    else
        finish_few(plan, batch, id);
    if (S.__lights)
        offer_repeat(plan, batch, REGION(id)->entry.context);
    end_checked();
    S.__plan = 0;
}

/* While the plan is set, a signal handler is not traced. */
void __advise_finish(const struct __advise_plan *plan, const unsigned long *batch)
{
    if (!S.__lights || !is_repeated(plan, batch))
        return finish_short(plan, batch);
    struct tally *tally = &REGION(plan->__unit->__region + plan->__loop)->tally;
    u64 iterations = repeat.rows - repeat.failed;
    count_iterations(plan, iterations);
    tally->instances++;
    tally->iterations += iterations;
    tally->work += S.__work - batch[__advise_work_word];
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    S.__plan = 0;
}
