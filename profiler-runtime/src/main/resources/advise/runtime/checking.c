/* The first read of an element of a plane sees to its RAW facts. Neighbours that would show nothing
   new are checked along with it. */

#define HEADS_PER_COST 4
enum { SECOND_CHECK = 2, LATE_CHECK = 8 }; /* of a plane, at which all of it is looked at */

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
