/* Whether events count: tracing is on, suspended for a signal handler, or stopped for good.

   Only the main thread is traced. Its state alone has a directory, which is what every hook looks
   at first. A hook marks the runtime busy while it works. A function that is entered then, or from
   a closed region or a batch, can only be a signal handler; it runs with tracing suspended, so that
   the interrupted hook or batch finds everything as it left it. */

#define POLL_TICKS (1u << 16)
#define SUSPENDING_FRAME UINT32_MAX /* the handle of the function that suspended tracing */

static volatile bool busy;
static u64 deadline; /* in nanoseconds of the monotonic clock, or 0 */
static struct {
    bool on, was_busy;
    struct __advise_state state;
} suspension;

static void cut_batch_short(void);

INLINE void begin(void)
{
    busy = true;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

INLINE void end(void)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    busy = false;
}

/* What is known so far is written at the end of the run. The shadow goes back to the program. */
RARE void stop(const char *reason, const char *advice)
{
    static struct __advise_state last_state;
    u64 mask = lock();
    last_state = S;
    run.state = &last_state;
    run.stopped = reason;
    S.__directory = 0;
    S.__lights = 0;
    for (struct unit *unit = units; unit; unit = unit->next)
        freeze_counters(unit);
    release_shadow();
    discard(&pool);
    discard(&plane_array);
    discard(&watch_array);
    discard(&segment_array);
    discard(&chapter_array);
    discard(&move_array);
    release(heap_blocks, heap_slots * sizeof *heap_blocks);
    if (advice)
        WARN("tracing stopped because ", reason, ", so the profile is partial", advice);
    unlock(mask);
}

RARE void stop_for_memory(void)
{
    stop("the shadow memory ran out", "; use a smaller input, or raise ADVISE_MAX_MEGABYTES");
}

RARE void stop_for_time(void)
{
    cut_batch_short();
    stop("ADVISE_MAX_SECONDS had passed", 0);
}

RARE void stop_for_switch(void)
{
    stop("the program switched stacks", "");
}

RARE void stop_for_jump(void)
{
    stop("a signal handler jumped out of the profiler", "");
}

/* Ends a hook that may have taken memory. */
INLINE void end_checked(void)
{
    if (UNLIKELY(exhausted))
        stop_for_memory();
    end();
}

/* The work that is due every so many ticks. Returns whether tracing goes on. */
RARE bool housekeep(void)
{
    if (!exhausted && !batch_lags && sweep_is_due())
        sweep();
    if (!exhausted)
        archive_if_due();
    cool_if_due(0);
    reserve_segments(2 * POLL_TICKS); /* one for each tick, and some hooks tick often */
    if (exhausted)
        stop_for_memory();
    else if (deadline && nanoseconds(CLOCK_MONOTONIC) >= deadline)
        stop_for_time();
    S.__limit = (u32)MIN(S.__clock + POLL_TICKS, next_sweep);
    return S.__directory;
}

void __advise_poll(void)
{
    if (!S.__directory) {
        S.__limit = UINT32_MAX;
        return;
    }
    begin();
    housekeep();
    end();
}

RARE u32 suspend(void)
{
    u64 mask = mask_signals(SIG_BLOCK, ~0ul);
    suspension.state = S;
    suspension.was_busy = busy;
    suspension.on = true;
    run.state = &suspension.state;
    S.__directory = 0;
    S.__lights = 0;
    S.__context = 0;
    mask_signals(SIG_SETMASK, mask);
    return SUSPENDING_FRAME;
}

RARE void resume(void)
{
    u64 mask = mask_signals(SIG_BLOCK, ~0ul);
    suspension.state.__work = S.__work;
    suspension.on = false;
    S = suspension.state;
    run.state = &S;
    mask_signals(SIG_SETMASK, mask);
}

/* A function from before the suspension is running, so the handler has left by longjmp. If it had
   interrupted a hook or a batch, that will never finish. */
RARE bool resume_after_jump(void)
{
    resume();
    if (suspension.was_busy || S.__plan)
        stop_for_jump();
    return S.__directory;
}

static __thread bool on_main_thread __attribute__((tls_model("initial-exec")));

INLINE void note_untraced(u32 region)
{
    unsigned char how = on_main_thread && run.stopped ? RAN_AFTER_STOP : RAN_ELSEWHERE;
    if (region < MOST_REGIONS && UNLIKELY(!(ran_untraced[region] & how))) {
        __atomic_fetch_or(&ran_untraced[region], how, __ATOMIC_RELAXED);
        if (!on_main_thread)
            run.threads = true;
    }
}

void __advise_threads(void)
{
    run.threads = true;
}

void __advise_switch(void)
{
    if (S.__directory)
        stop_for_switch();
}
