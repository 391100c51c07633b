/* The hooks for functions and loops.

   Each takes the handle of its function's frame, and from that and the loop's depth knows where
   the stack should stand. So after a goto or longjmp the next hook puts things right. */

static bool adopt(struct __advise_unit *unit);

/* Whether a function of that shape can only have been entered by a signal. */
INLINE bool interrupts(u32 shape)
{
    return busy || S.__plan || top->shape & ~(shape & __advise_quiet);
}

static __attribute__((noinline)) u32 prepare_and_enter(u32 id)
{
    u32 handle = 0;
    if (S.__clock < S.__limit || housekeep()) {
        prepare(REGION(id), &CALL(S.__call)->entry, S.__call << 2 | CALL_STEP, 0);
        push_function(REGION(id), id);
        handle = top_index;
    }
    end();
    return handle;
}

static __attribute__((noinline)) u32 enter_unusually(struct __advise_unit *unit, u32 index)
{
    bool interrupted = S.__directory && interrupts((u32)unit->__regions[index].__shape);
    u32 handle = interrupted ? suspend() : 0;
    if (!adopt(unit)) {
        note_untraced(unit->__region + index);
        return handle;
    }
    begin();
    return prepare_and_enter(unit->__region + index);
}

unsigned __advise_enter(struct __advise_unit *unit, unsigned index)
{
    if (UNLIKELY(!S.__directory || unit->__number - 1 >= adopted_count || busy))
        return enter_unusually(unit, index);
    u32 id = unit->__region + index;
    struct region *region = REGION(id);
    if (UNLIKELY(interrupts(region->shape)))
        return enter_unusually(unit, index);
    begin();
    if (UNLIKELY(S.__clock >= S.__limit) || !is_prepared(region, &CALL(S.__call)->entry))
        return prepare_and_enter(id);
    push_function(region, id);
    u32 handle = top_index;
    end();
    return handle;
}

RARE bool begin_unusually(u32 frame, u32 region)
{
    if (!frame || frame == SUSPENDING_FRAME || !on_main_thread ||
        !(S.__directory || (suspension.on && resume_after_jump()))) {
        note_untraced(region);
        return false;
    }
    begin();
    if (frame > top_index || (region && FRAME(frame)->region != REGION(region)->function))
        stop_for_switch();
    else if (S.__clock < S.__limit || housekeep())
        return true;
    end();
    return false;
}

/* Begins a hook that finds the top frame where it expects it. */
INLINE bool begin_usually(u32 frame, u32 region)
{
    if (UNLIKELY(!S.__directory || S.__clock >= S.__limit))
        return false;
    begin();
    if (LIKELY(top->name == ((u64)frame << 32 | region)))
        return true;
    end();
    return false;
}

static __attribute__((noinline)) void return_unusually(u32 frame)
{
    if (frame == SUSPENDING_FRAME) {
        resume();
    } else if (S.__directory && frame == top_index && frame) {
        begin();
        finish_reads();
        pop_function();
        end();
    } else if (frame && (S.__directory || suspension.on) && begin_unusually(frame, 0)) {
        pop_down_to(frame - 1);
        end();
    }
}

void __advise_return(const unsigned *frame)
{
    if (UNLIKELY(!S.__directory || *frame != top_index || !*frame || is_due()))
        return return_unusually(*frame);
    begin();
    pop_function();
    end();
}

/* Returns whether the region was not active, and has been entered. */
static bool land(u32 frame, u32 id)
{
    const struct region *region = REGION(id);
    u32 index = frame + region->depth;
    if (index <= top_index && FRAME(index)->region == id) {
        pop_down_to(index);
        return false;
    }
    land(frame, region->parent);
    push_loop(id);
    start_iteration();
    return true;
}

void __advise_land(unsigned frame, unsigned region)
{
    if (UNLIKELY(S.__plan) && S.__directory)
        stop_for_jump();
    if (begin_usually(frame, region)) {
        end();
    } else if (S.__directory && frame && top->handle == frame &&
               top[-1].name == ((u64)frame << 32 | region)) {
        begin(); /* a break, or the end of a do */
        pop_loop(false);
        end();
    } else if (begin_unusually(frame, region)) {
        land(frame, region);
        end();
    }
}

/* Begins a hook with the loop's parent on top, unless the loop is not traced. */
INLINE bool begin_before(u32 frame, u32 loop)
{
    if (UNLIKELY(!S.__directory || !frame || !begin_usually(frame, REGION(loop)->parent))) {
        if (!begin_unusually(frame, loop))
            return false;
        land(frame, REGION(loop)->parent);
    }
    return true;
}

void __advise_loop(unsigned frame, unsigned loop)
{
    if (begin_before(frame, loop)) {
        push_loop(loop);
        end();
    }
}

static __attribute__((noinline)) void iterate_unusually(u32 frame, u32 loop)
{
    if (begin_unusually(frame, loop)) {
        if (!land(frame, loop))
            start_iteration();
        end();
    }
}

void __advise_iterate(unsigned frame, unsigned loop)
{
    if (UNLIKELY(!begin_usually(frame, loop)))
        return iterate_unusually(frame, loop);
    start_iteration();
    end();
}

void __advise_long_lap(unsigned frame, unsigned loop)
{
    if (S.__directory) {
        begin();
        take_laps();
        end();
    }
    S.__laps = S.__limit = 0;
    __advise_iterate(frame, loop);
    S.__work_at_lap = S.__work;
}

void __advise_done(unsigned frame, unsigned loop)
{
    if (UNLIKELY(!begin_usually(frame, loop))) {
        if (!begin_unusually(frame, loop))
            return;
        land(frame, loop);
    }
    pop_loop(true);
    end();
}
