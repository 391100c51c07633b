/* Reads that go to planes. Each adds to its site's credit, from which the work for planes is paid.
 */

#ifndef LONG_WORK
#define LONG_WORK (1u << 16)
#endif
#define FIRST_CREDIT 64
#define REFUSAL_COST 16
#define PLANE_COST 16
#define HEADS_PER_COST 4
#define MANY_VISITS 16
#define MOST_PREFETCHED 20
#define MANY_PLANES 1024                   /* which do not fit the cache */
enum { SECOND_CHECK = 2, LATE_CHECK = 8 }; /* of a plane, at which all of it is looked at */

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

/* Sees to the facts of a read of the head. Returns its window, or null if it cannot be deferred. */
INLINE const window *check_head(const cell *head, u32 site, u32 since)
{
    if (head->write_time >= since || TAG(writer_of(head))->mark)
        return 0;
    const window *slot = window_for_read(head, site);
    return slot->depends_on_depth ? 0 : slot;
}

/* Makes the unknown elements within these bytes of the plane's page checked. */
static void note_checked(const struct plane *plane, u32 low, u32 high)
{
    u32 shift = shift_of(plane), base = base_of(plane) % PAGE_BYTES;
    u32 first = (MAX(low, base) - base + (1u << shift) - 1) >> shift;
    u32 end = MIN((high - base) >> shift, PLANE_ELEMENTS), *times = TIMES(plane->times), i = first;
    if (first >= end)
        return;
    for (; i + 4 <= end; i += 4)
        *(four_times *)(times + i) |= *(four_times *)(times + i) == UNKNOWN;
    for (; i < end; i++)
        times[i] = times[i] == UNKNOWN ? CHECKED : times[i];
    struct watch *watch = WATCH(*watch_of(entry_for(plane->key)));
    low = base + (first << shift);
    FOR_EACH_WORD (word, low, (end - first) << shift)
        watch->bytes[word] |= bits_in_word(word, low, (end - first) << shift);
}

/* For the members of an array of structs: checks all heads of the plane that the cover holds.
   Returns how many it has looked at. */
static u32 check_alike(const struct plane *plane, u64 page, const struct cover *cover)
{
    u32 base = base_of(plane) % PAGE_BYTES, end = base + (PLANE_ELEMENTS << shift_of(plane));
    u32 heads = 0;
    for (u32 offset = offset_of(head_over(page, base), page), low = offset; offset < end; heads++) {
        const cell *head = cells_of(page) + (offset >> granule_of(page));
        bool alike = is_covered(head, cover) && head->write_time < plane->since;
        u32 high = offset;
        offset += bytes_of(head);
        if (alike && offset < end)
            continue;
        if (alike || high > low)
            note_checked(plane, low, alike ? offset : high);
        low = offset;
    }
    return heads;
}

/* Checks these bytes of the plane, and goes on as long as that can show nothing new. */
static __attribute__((noinline)) bool check_bytes(struct plane *plane, u64 address, u32 size)
{
    u64 page = *page_at(address);
    u32 offset = address % PAGE_BYTES, site = (u32)plane->who, heads = 0, low = 0,
        high = PAGE_BYTES;
    const window *slot = 0;
    if (is_ready(page)) {
        const cell *head = head_over(page, offset);
        u32 granule = granule_of(page), base = base_of(plane) % PAGE_BYTES, shift = shift_of(plane);
        for (low = high = offset_of(head, page); high < offset + size;) {
            if (!(slot = check_head(head, site, plane->since)))
                return false;
            high += bytes_of(head);
            head = cells_of(page) + (high >> granule);
        }
        struct cover cover = {slot->tag, *slot->from_at, length_of(slot)};
        if (++plane->checks == SECOND_CHECK || plane->checks == LATE_CHECK)
            heads = check_alike(plane, page, &cover);
        const u32 *times = TIMES(plane->times);
        while ((high - base) >> shift < PLANE_ELEMENTS && is_covered(head, &cover) &&
               head->write_time < plane->since && times[(high - base) >> shift] == UNKNOWN) {
            heads++;
            high += bytes_of(head);
            head = cells_of(page) + (high >> granule);
        }
    } else if (!(slot = check_head(&(cell){.write_tag = uniform_tag(page)}, site, plane->since))) {
        return false;
    }
    plane->tag = slot->own_tag;
    plane->debt = (uint16_t)MIN(plane->debt + heads / HEADS_PER_COST, UINT16_MAX);
    charge(habit_of(plane->who), 2);
    note_checked(plane, low, high);
    return true;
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
    if (UNLIKELY(!id || plane->who != who || plane->key != key || plane->packed)) {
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
    if (are_displaced_due())
        make_room_for_displaced();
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
        if (are_displaced_due())
            make_room_for_displaced();
    }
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
    if (UNLIKELY(plane->who != who || plane->key != key_for(address, shift) || plane->packed))
        return false;
    plane->visits += id != habit->plane;
    if (scattered)
        look_around(plane, address);
    habit->base = plane->key - shift;
    habit->times = plane->times;
    habit->plane = id;
    return true;
}

/* As `defer`, for what is likely to be one element of an open plane. */
INLINE bool defer_scalar(struct habit *habit, u64 who, u64 address, u64 size)
{
    if (UNLIKELY(!turn_quickly(habit, who, address, size, true) ||
                 !defer_element(habit, (address >> habit->shift) % PLANE_ELEMENTS, S.__clock)))
        return defer(habit, who, address, size);
    if (are_displaced_due())
        make_room_for_displaced();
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
    if (are_displaced_due())
        make_room_for_displaced();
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
    if (are_displaced_due())
        make_room_for_displaced();
    return done;
}

/* Counts a read by the site. Returns its habit if it should try planes. */
INLINE struct habit *habit_in_credit(u64 who, u64 reads)
{
    struct habit *habit = habit_of(who);
    return (habit->credit += (long)reads) > 0 ? habit : 0;
}
