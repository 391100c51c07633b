/* Takes bytes out of their planes before they change. */

/* Makes these bytes unknown in the plane. Returns false if it holds a read of them. */
static bool release_bytes(const struct plane *plane, u64 address, u64 size)
{
    u64 base = base_of(plane), end = base + (PLANE_ELEMENTS << shift_of(plane));
    if (address >= end || address + size <= base)
        return true;
    u32 first = (u32)(MAX(address, base) - base) >> shift_of(plane);
    u32 final = (u32)(MIN(address + size, end) - 1 - base) >> shift_of(plane);
    if (plane->closed)
        find_covered(plane);
    if (plane->packed)
        return plane->closed && next_covered(first, 0) > final;
    u32 *time = TIMES(plane->times) + first, *last = TIMES(plane->times) + final;
    for (; time <= last && !is_time(*time); time++)
        *time = UNKNOWN;
    return time > last;
}

/* Sees to the facts of a write of all its bytes. A later write time shows no more than an earlier.
 */
static void overwrite_closed(u32 id, u32 site)
{
    const struct plane *plane = PLANE(id);
    u64 page = *page_at(base_of(plane));
    u32 shift = shift_of(plane), base = base_of(plane) % PAGE_BYTES, object = UINT32_MAX, least = 0;
    const cell uniform[2] = {{.write_tag = uniform_tag(page) | RUN_BIT},
                             {.write_time = PAGE_BYTES}};
    const cell *head = is_ready(page) ? head_over(page, base) : uniform;
    find_covered(plane);
    for (u32 offset = is_ready(page) ? offset_of(head, page) : 0, read = 0;;
         head = cells_of(page) + (offset >> granule_of(page))) {
        read = next_covered(MAX(read, (MAX(offset, base) - base) >> shift), 0);
        offset += bytes_of(head);
        bool is_new = TAG(writer_of(head))->object != object || head->write_time < least;
        if (is_new && read < PLANE_ELEMENTS && base + (read << shift) < offset) {
            object = TAG(writer_of(head))->object;
            least = head->write_time;
            examine(WAR, site, tag_of_read(plane->who, object), plane->since, least);
        }
        if (offset >= base + (PLANE_ELEMENTS << shift))
            break;
    }
    give_times(id);
    remove_plane(id);
}

static __attribute__((noinline)) void release_in_page(const u64 *watch, u64 address, u32 size,
                                                      u32 site)
{
    u32 offset = address % PAGE_BYTES;
    FOR_EACH_WORD (word, offset, size)
        WATCH(*watch)->bytes[word] &= ~bits_in_word(word, offset, size);
    for (u32 id = WATCH(*watch)->planes, next; id; id = next) {
        const struct plane *plane = PLANE(id);
        next = plane->next_in_page;
        if (release_bytes(plane, address, size))
            continue;
        u32 *vain = &habit_of(plane->who)->vain_closings;
        if (!plane->closed) {
            settle_displaced();
            settle_plane(id);
        } else if (site && address <= base_of(plane) &&
                   base_of(plane) + (PLANE_ELEMENTS << shift_of(plane)) <= address + size) {
            *vain -= *vain > 0;
            overwrite_closed(id, site);
        } else {
            *vain += *vain < MOST_VAIN_CLOSINGS;
            settle_plane(id);
        }
    }
}

/* Comes before the site writes or frees these bytes, and outside any bulk. */
INLINE void before_write(u32 site, u64 address, u64 size)
{
    for (u64 part; size && live_planes; address += part, size -= part) {
        part = MIN(size, PAGE_BYTES - address % PAGE_BYTES);
        const u64 *watch = watch_of(entry_for(address));
        if (UNLIKELY(*watch) && is_watched(*watch, address % PAGE_BYTES, (u32)part))
            release_in_page(watch, address, (u32)part, site);
    }
}

/* The same before anything else renews or marks them. */
INLINE void before_change(u64 address, u64 size)
{
    before_write(0, address, size);
}
