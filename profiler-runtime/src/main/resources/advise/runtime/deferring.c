/* Reads that go to planes. Each adds to its site's credit, from which the work for planes is paid.
 */

#define FIRST_CREDIT 64
#define REFUSAL_COST 16

/* The bytes between two addresses in elements of that size; huge unless that comes out even. */
INLINE u64 elements_between(u64 from, u64 to, u32 shift)
{
    return (to - from) >> shift | (to - from) << (-shift & 63);
}

/* Each of these returns false where it takes more than the habit's plane as it is. They leave it to
   the caller to make room among the displaced. */
INLINE bool defer_element(const struct habit *habit, u64 index, u32 now)
{
    u32 *time = TIMES(habit->times) + index, entry = *time;
    if (UNLIKELY(entry == UNKNOWN))
        return false;
    *time = now;
    displace(habit->plane, index, 1, 1, entry, now);
    return true;
}

INLINE bool try_defer(const struct habit *habit, u64 who, u64 address, u64 size)
{
    u64 index = elements_between(habit->base, address, habit->shift);
    return LIKELY(habit->who == who && habit->size == size && index < PLANE_ELEMENTS) &&
           defer_element(habit, index, S.__clock);
}

/* Returns how many it has deferred, which is all up to the first that is unknown. */
INLINE u64 defer_elements(const struct habit *habit, u64 index, u64 count)
{
    u32 *times = TIMES(habit->times) + index, now = S.__clock, entry = times[0];
    if (count >= 4 && entry != UNKNOWN) {
        four_times four = {entry, entry, entry, entry};
        four_times strays = *(four_times *)(times + count - 4) ^ four;
        for (u64 i = 0; i + 4 < count; i += 4)
            strays |= *(four_times *)(times + i) ^ four;
        if (!(((two_words)strays)[0] | ((two_words)strays)[1])) {
            fill_times(times, count, now);
            displace(habit->plane, index, count, 1, entry, now);
            return count;
        }
    }
    u64 done = 0;
    while (done < count && (entry = times[done]) != UNKNOWN) {
        u64 first = done;
        do
            times[done++] = now;
        while (done < count && times[done] == entry);
        displace(habit->plane, index + first, done - first, 1, entry, now);
    }
    return done;
}

static __attribute__((noinline)) bool refuse(struct habit *habit)
{
    charge(habit, REFUSAL_COST);
    return false;
}

/* For any bytes, by a site with credit. Returns false if they must go to the cells, which they may
   even if a part has been deferred. A site keeps to the narrowest elements that it has needed. */
static __attribute__((noinline)) bool defer(struct habit *habit, u64 who, u64 address, u64 size)
{
    if (UNLIKELY(!habit->trusted)) {
        habit->trusted = true;
        habit->credit = MAX(habit->credit, FIRST_CREDIT << habit->strikes * 2 / 3);
    }
    u32 shift = (u32)__builtin_ctzl(address | size | (habit->who == who ? habit->size : 8));
    if (UNLIKELY(size >> shift > PLANE_ELEMENTS))
        return refuse(habit);
    make_room_if_due();
    for (u64 count = size >> shift, part; count; count -= part, address += part << shift) {
        u64 index = (address >> shift) % PLANE_ELEMENTS;
        part = MIN(count, PLANE_ELEMENTS - index);
        bool at_hand =
            habit->who == who && habit->shift == shift && habit->base == address - (index << shift);
        if (!at_hand && !turn_to(habit, who, address, shift))
            return refuse(habit);
        u64 done = defer_elements(habit, index, part);
        if (UNLIKELY(done < part)) {
            if (!check_bytes(PLANE(habit->plane), address + (done << shift),
                             (u32)(part - done) << shift))
                return refuse(habit);
            part = done;
        }
        make_room_if_due();
    }
    return true;
}

/* As `defer`, for what is likely to be one element of an open plane. */
INLINE bool defer_scalar(struct habit *habit, u64 who, u64 address, u64 size)
{
    if (UNLIKELY(!turn_quickly(habit, who, address, size, true) ||
                 !defer_element(habit, (address >> habit->shift) % PLANE_ELEMENTS, S.__clock)))
        return defer(habit, who, address, size);
    make_room_if_due();
    return true;
}

/* The same for a few elements that adjoin. */
INLINE bool defer_adjoining(struct habit *habit, u64 who, u64 address, u64 size)
{
    u64 index = (address >> habit->shift) % PLANE_ELEMENTS, count = size >> habit->shift;
    if (UNLIKELY(are_displaced_due() || index + count > PLANE_ELEMENTS ||
                 size & (habit->size - 1) ||
                 !turn_quickly(habit, who, address, habit->size, true) ||
                 defer_elements(habit, index, count) < count))
        return defer(habit, who, address, size);
    make_room_if_due();
    return true;
}

/* Defers the first of some spaced elements, as far as they are alike, and returns their number. */
INLINE u64 defer_spaced(struct habit *habit, u64 who, u64 address, u64 size, u64 step, u64 count)
{
    if (step & (size - 1) || step >> habit->shift >= PLANE_ELEMENTS ||
        !turn_quickly(habit, who, address, size, false))
        return 0;
    u64 index = (address >> habit->shift) % PLANE_ELEMENTS, gap = step >> habit->shift, done = 0;
    u32 *time = TIMES(habit->times) + index, entry = *time, now = S.__clock;
    if (entry == UNKNOWN)
        return 0;
    count = MIN(count, (u32)(PLANE_ELEMENTS - 1 - index) / (u32)gap + 1);
    for (; done < count && *time == entry; done++, time += gap)
        *time = now;
    displace(habit->plane, index, done, gap, entry, now);
    make_room_if_due();
    return done;
}

/* Counts a read by the site. Returns its habit if it should try planes. */
INLINE struct habit *habit_in_credit(u64 who, u64 reads)
{
    struct habit *habit = habit_of(who);
    return (habit->credit += (long)reads) > 0 ? habit : 0;
}
