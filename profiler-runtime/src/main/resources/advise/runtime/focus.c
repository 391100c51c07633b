/* Tracing only within chosen loops.

   Between them the runtime rests: its state is set aside, and the thread's own has no directory.
   So every hook returns at once, and every function of a focused unit runs as its plain copy.

   The shadow stays, and goes stale. Old times do no harm, since they lie before the start of the
   loop. Old names would, so the stack's are dropped whenever its layout may differ, and
   focus_heap.c follows the heap's blocks all the time. */

#define CYCLES_PER_NANOSECOND 3
#define TICKS_PER_READING 200000
#define EXACT_READINGS 256
#define STACK_GAP_PAGES 256

static struct __advise_state set_aside;
static struct focused_loop {
    struct focused_loop *next;
    u32 region;
} * focused_loops;
static u32 focused_count;

/* Untraced code has no counters, so its share is measured. The CPU clock costs a system call, so
   it is read only now and then, and the time since goes to the side that has just run. */
static struct {
    u64 outside, read_at, next_tick, readings;
} cpu_time;

INLINE u64 ticks(void)
{
#ifdef __x86_64__
    return __builtin_ia32_rdtsc();
#else
    return nanoseconds(CLOCK_MONOTONIC) * CYCLES_PER_NANOSECOND;
#endif
}

INLINE void note_time(bool outside)
{
    if (LIKELY(ticks() < cpu_time.next_tick))
        return;
    u64 now = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    cpu_time.outside += outside ? now - cpu_time.read_at : 0;
    cpu_time.read_at = now;
    if (++cpu_time.readings > EXACT_READINGS)
        cpu_time.next_tick = ticks() + TICKS_PER_READING;
}

static void put_focus(void)
{
    bool outside = run.state == &set_aside;
    u64 since = outside ? nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_time.read_at : 0;
    put((cpu_time.outside + since) * CYCLES_PER_NANOSECOND);
    put(focused_count);
    for (const struct focused_loop *loop = focused_loops; loop; loop = loop->next)
        put(loop->region);
}

static void rest(void)
{
    if (!S.__directory)
        return;
    begin();
    set_aside = S;
    run.state = &set_aside;
    S.__directory = 0;
    resting = true;
    end();
}

/* Returns false on another thread, after tracing has stopped, and in a signal handler that has
   interrupted a hook. */
static bool wake(void)
{
    if (!resting || busy)
        return false;
    begin();
    resting = false;
    S = set_aside;
    run.state = &S;
    end();
    if (UNLIKELY(exhausted))
        stop_for_memory();
    if (UNLIKELY(last_adopted != last_unit))
        adopt_listed_units();
    return S.__directory;
}

/* The runtime's own handler for the child runs between these, and must find it awake. */
static __thread bool woken_for_fork __attribute__((tls_model("initial-exec")));

static void wake_for_fork(void)
{
    woken_for_fork = wake();
}

static void rest_after_fork(void)
{
    if (woken_for_fork)
        rest();
}

static void rest_in_child(void)
{
    cpu_time.outside = cpu_time.read_at = 0;
    rest_after_fork();
}

void __advise_focus_on(struct __advise_unit *unit, const unsigned *loops, unsigned count)
{
    if (!run.focused && S.__directory && !top_index) {
        int saved = errno;
        run.focused = true;
        may_close = false;
        rest();
        pthread_atfork(wake_for_fork, rest_after_fork, rest_in_child);
        cpu_time.read_at = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
        errno = saved;
    }
    u64 mask = lock();
    for (u32 i = 0; run.focused && unit->__number && i < count; i++) {
        struct focused_loop *loop = keep(sizeof *loop);
        if (loop) {
            *loop = (struct focused_loop){focused_loops, unit->__region + loops[i]};
            focused_loops = loop;
            focused_count++;
        }
    }
    unlock(mask);
}

static void leave_focus(void)
{
    rest();
    note_time(false);
}

void __advise_after_jump(unsigned frame)
{
    if (frame || !run.focused || !on_main_thread ||
        !(S.__directory || (suspension.on && resume_after_jump())))
        return;
    begin();
    pop_down_to(0);
    end();
    leave_focus();
}

unsigned __advise_focus(unsigned frame, struct __advise_unit *unit, unsigned function)
{
    if (frame)
        return 0;
    if (UNLIKELY(S.__directory)) /* a longjmp to a file that we did not compile */
        __advise_after_jump(0);
    if (resting)
        note_time(true);
    return wake() ? __advise_enter(unit, function) : 0;
}

void __advise_unfocus(const unsigned *opened)
{
    if (*opened) {
        __advise_return(opened);
        leave_focus();
    }
}

/* Forgets the pages from here on, in one direction, up to a long stretch that has no names. */
static void forget_stack(u64 address, u64 step)
{
    for (u32 gap = 0; gap < STACK_GAP_PAGES; address += step) {
        u64 *page = page_at(address);
        gap = *page ? 0 : gap + 1;
        if (*page)
            reset_in_page(page, address, PAGE_BYTES, FOREIGN_TAG);
    }
}

/* The same code with its frame at the same place has all its variables at the same places. */
__attribute__((noinline)) int __advise_stack_moved(const unsigned *opened, int steady)
{
    static u64 last_code, last_top, last_frame;
    u64 code = (u64)__builtin_return_address(0), stack_top = (u64)__builtin_frame_address(0);
    if (!*opened || !S.__directory ||
        (steady && code == last_code && stack_top == last_top && (u64)opened == last_frame))
        return false;
    begin();
    if (last_top) {
        u64 page = last_top & -(u64)PAGE_BYTES;
        forget_stack(page, PAGE_BYTES);
        forget_stack(page - PAGE_BYTES, -(u64)PAGE_BYTES);
    }
    last_code = code;
    last_top = stack_top;
    last_frame = (u64)opened;
    end_checked();
    return true;
}
