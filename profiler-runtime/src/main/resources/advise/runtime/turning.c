/* Turns a site's habit to the plane of an address, which is opened if need be. */

#ifndef LONG_WORK
#define LONG_WORK (1u << 16)
#endif
#define PLANE_COST 16
#define MANY_VISITS 16
#define MOST_PREFETCHED 20
#define MANY_PLANES 1024 /* which do not fit the cache */

INLINE bool is_long(const struct region *region)
{
    return S.__work - region->work_at_entry >= LONG_WORK ||
           (region->tally.instances > 1 &&
            region->tally.work >= (region->tally.instances - 1) * LONG_WORK);
}

/* The deepest frame that has lasted long or is likely to, and is not within one of its own region.
   Of quiet frames only the outermost has a time. */
static u32 choose_anchor(void)
{
    u32 index = (u32)(timed - FRAME(0)) + (top != timed);
    for (; index; index--) {
        const struct region *region = REGION(FRAME(index)->region);
        index = region->outermost;
        if (is_long(region))
            break;
    }
    return index;
}

static u32 open_plane(struct habit *habit, u64 who, u64 address, u32 shift)
{
    u32 anchor = choose_anchor(), since = FRAME(anchor) > timed ? S.__clock : FRAME(anchor)->start;
    u64 page = *page_at(address);
    if (!anchor || (is_ready(page) && head_over(page, address % PAGE_BYTES)->write_time >= since))
        return 0;
    u32 block = take_block(PLANE_CLASS);
    if (!block)
        return 0;
    if (!displaced_limit)
        limit_displaced(FIRST_DISPLACED);
    u32 id = add_plane(who, key_for(address, shift), anchor, since);
    PLANE(id)->times = block;
    fill_times(TIMES(block), PLANE_ELEMENTS, UNKNOWN);
    PLANE(id)->debt = PLANE_COST / 2;
    charge(habit, PLANE_COST / 2);
    take_turn(id);
    return id;
}

/* Returns 0 if the read cannot be deferred. */
static __attribute__((noinline)) u32 find_or_open_plane(struct habit *habit, u64 who, u64 address,
                                                        u32 shift)
{
    u32 id = find_plane(who, key_for(address, shift), false);
    if (id && PLANE(id)->packed) {
        charge(habit, STOWING_COST);
        id = reopen(id) ? id : 0;
    } else if (!id) {
        id = open_plane(habit, who, address, shift);
    }
    return *hint_for(who, address, shift) = id;
}

/* Turns the habit to the plane of that address. Returns false if there is none. */
INLINE bool turn_to(struct habit *habit, u64 who, u64 address, u32 shift)
{
    u64 key = key_for(address, shift);
    u32 id = *hint_for(who, address, shift);
    struct plane *plane = PLANE(id);
    if (UNLIKELY(!id || !is_open_for(plane, who, key))) {
        if (!(id = find_or_open_plane(habit, who, address, shift)))
            return false;
        plane = PLANE(id);
    }
    plane->visits++;
    habit->who = who;
    habit->base = key - shift;
    habit->size = 1u << shift;
    habit->shift = shift;
    habit->times = plane->times;
    habit->plane = id;
    return true;
}

/* The members of a struct are read by several sites, whose planes can be waited for together. */
static __attribute__((noinline)) void prefetch_planes(u64 address)
{
    u32 id = WATCH(*watch_of(entry_for(address)))->planes;
    for (u32 left = MOST_PREFETCHED; id && left; left--, id = PLANE(id)->next_in_page) {
        const struct plane *plane = PLANE(id);
        u64 index = (address - base_of(plane)) >> shift_of(plane);
        if (index < PLANE_ELEMENTS && !plane->packed)
            __builtin_prefetch(TIMES(plane->times) + index + 2, 1);
    }
    __asm__ volatile(""); /* or gcc drops the call as one without effect */
}

INLINE void look_around(const struct plane *plane, u64 address)
{
    static u64 last;
    if (plane->visits > MANY_VISITS && open_planes > MANY_PLANES &&
        address - last + SMALL_BYTES / 2 > SMALL_BYTES) {
        last = address;
        prefetch_planes(address);
    }
}

/* Turns the habit to the plane of an element like its last, if a hint leads there. */
INLINE bool turn_quickly(struct habit *habit, u64 who, u64 address, u64 size, bool scattered)
{
    if (UNLIKELY(habit->who != who || habit->size != size || address & (size - 1)))
        return false;
    u32 shift = habit->shift, id = *hint_for(who, address, shift);
    struct plane *plane = PLANE(id);
    if (UNLIKELY(!is_open_for(plane, who, key_for(address, shift))))
        return false;
    plane->visits += id != habit->plane;
    if (scattered)
        look_around(plane, address);
    habit->base = plane->key - shift;
    habit->times = plane->times;
    habit->plane = id;
    return true;
}
