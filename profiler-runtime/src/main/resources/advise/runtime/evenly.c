/* Reads evenly spaced elements at the present time, in the cheapest way that is open to their site.
 */

static __attribute__((noinline)) void read_spaced(u32 site, u64 address, u64 size, long step,
                                                  u64 count)
{
    u64 who = S.__context | site;
    struct habit *habit = habit_in_credit(who, count);
    if (step < 0) {
        address += (u64)step * (count - 1);
        step = -step;
    }
    while (habit && habit->credit > 0 && count) {
        u64 done = defer_spaced(habit, who, address, size, (u64)step, count);
        if (!done && !defer_scalar(habit, who, address, size))
            break;
        count -= MAX(done, 1);
        address += MAX(done, 1) * (u64)step;
    }
    start_bulk();
    for (; count--; address += (u64)step)
        read_piece_in_bulk(site, address, size);
    end_bulk();
}

INLINE void read_as_range(u32 site, u64 address, u64 size, u64 count)
{
    read_range(site, address, size * count,
               count == 1 ? is_whole(address, size) : size * count >= FEWEST_JOINED_BYTES);
}

static __attribute__((noinline)) void read_elsewhere(u32 site, u64 address, u64 size, u64 count,
                                                     struct habit *habit)
{
    if (!defer_adjoining(habit, S.__context | site, address, size * count))
        read_as_range(site, address, size, count);
}

/* Calls nothing while the site stays within its plane. */
static __attribute__((noinline)) void read_adjoining(u32 site, u64 address, u64 size, u64 count)
{
    u64 who = S.__context | site, bytes = size * count;
    struct habit *habit = habit_in_credit(who, 1);
    if (!habit)
        return read_as_range(site, address, size, count);
    u64 index = elements_between(habit->base, address, habit->shift);
    u64 elements = elements_between(0, bytes, habit->shift);
    if (habit->who != who || index >= PLANE_ELEMENTS || elements > PLANE_ELEMENTS - index ||
        !(elements == 1 ? defer_element(habit, index, S.__clock)
                        : defer_elements(habit, index, elements) == elements))
        return read_elsewhere(site, address, size, count, habit);
    make_room_if_due();
}

INLINE void read_contiguous(u32 site, u64 address, u64 size, u64 count)
{
    if (top == timed)
        read_adjoining(site, address, size, count);
    else if (LIKELY(count <= PENDING_BITS && try_pend(site, address, size, count)))
        return;
    else if (may_pend(size, count) && !is_paused(site))
        pend_anew(site, address, size, count);
    else
        read_adjoining(site, address, size, count);
}

INLINE void read_evenly(u32 site, u64 first, u64 size, long step, u64 count)
{
    count = step ? count : 1;
    if (count > 1 && (u64)MAX(step, -step) != size)
        read_spaced(site, first, size, step, count);
    else
        read_contiguous(site, first + (u64)MIN(step, 0) * (count - 1), size, count);
}
