/* What becomes of planes when their anchor ends, and their times no longer differ.

   Mostly their runs go into the cells. But many short runs would cut the heads into pieces, and
   the bytes may never be touched again. Such a plane is closed instead: it keeps a bit for each
   element, and one time. */

#ifndef FEWEST_CLOSED_RUNS
#define FEWEST_CLOSED_RUNS 6
#endif
#define MOST_VAIN_CLOSINGS 32

static bool may_close = true; /* not where cells go stale; see focus.c */

static u64 covered[PLANE_ELEMENTS / 64 + 1]; /* a bit for each element that has been read */

INLINE void cover_run(u32 first, u32 count, u32 time)
{
    (void)time;
    FOR_EACH_WORD (word, first, count)
        covered[word] |= bits_in_word(word, first, count);
}

static void find_covered(const struct plane *plane)
{
    for (u32 word = 0; word <= PLANE_ELEMENTS / 64; word++)
        covered[word] = 0;
    if (plane->closed) {
        for (u32 word = 0; word * 64 < PLANE_ELEMENTS; word++)
            covered[word] = BITS(plane->times)[word];
        return;
    }
    if (plane->packed)
        return visit_packed(plane, cover_run);
    typedef int four_entries __attribute__((vector_size(16), may_alias));
    const four_entries *entries = (const four_entries *)TIMES(plane->times);
    for (u32 first = 0; first < PLANE_ELEMENTS; first += 16, entries += 4) {
        four_entries weights = {1, 2, 4, 8}, bits = {0};
#pragma GCC unroll 4
        for (u32 i = 0; i < 4; i++)
            bits |= (entries[i] > 0) & weights << 4 * i;
        covered[first / 64] |= (u64)(bits[0] | bits[1] | bits[2] | bits[3]) << first % 64;
    }
}

/* The first element from this one on whose bit differs from those of `flip`. */
INLINE u32 next_covered(u32 from, u64 flip)
{
    for (; from < PLANE_ELEMENTS; from = (from | 63) + 1) {
        u64 bits = (covered[from / 64] ^ flip) >> from % 64;
        if (bits)
            return from + (u32)__builtin_ctzl(bits);
    }
    return PLANE_ELEMENTS;
}

INLINE u32 unread_elements(void)
{
    u32 unread = PLANE_ELEMENTS;
    for (u32 word = 0; word * 64 < PLANE_ELEMENTS; word++)
        unread -= (u32)__builtin_popcountl(covered[word]);
    return unread;
}

INLINE bool has_many_runs(void)
{
    u32 runs = 0;
    for (u32 end = 0; runs < FEWEST_CLOSED_RUNS && (end = next_covered(end, 0)) < PLANE_ELEMENTS;
         runs++)
        end = next_covered(end, UINT64_MAX);
    return runs == FEWEST_CLOSED_RUNS;
}

/* A site has at most one closed plane for the same bytes. Returns false if this cannot be it. */
static bool close_plane(u32 id)
{
    struct plane *plane = PLANE(id);
    struct habit *habit = habit_of(plane->who);
    if (!may_close || habit->vain_closings >= MOST_VAIN_CLOSINGS || !has_many_runs())
        return false;
    if (find_plane(plane->who, plane->key, true)) {
        habit->vain_closings++;
        return false;
    }
    u32 block = take_block(BITS_CLASS);
    if (!block)
        return false;
    for (u32 word = 0; word * 64 < PLANE_ELEMENTS; word++)
        BITS(block)[word] = covered[word];
    give_times(id);
    leave_anchor(id);
    plane->times = block;
    plane->since = S.__clock;
    plane->debt = 0;
    plane->closed = plane->packed = true;
    return true;
}

static void retire_plane(u32 id)
{
    const struct plane *plane = PLANE(id);
    spare_planes(plane->packed);
    find_covered(plane);
    charge_debt(plane, unread_elements());
    if (close_plane(id))
        return;
    start_settling(plane);
    for (u32 first = 0, end = 0; (first = next_covered(end, 0)) < PLANE_ELEMENTS;) {
        end = next_covered(first, UINT64_MAX);
        u64 bytes = (u64)(end - first) << shift_of(plane);
        visit_pages(base_of(plane) + (first << shift_of(plane)), bytes, add_present_reads,
                    bytes >= FEWEST_JOINED_BYTES);
    }
    give_times(id);
    remove_plane(id);
}

/* The top frame is the deepest anchor, and is about to end. */
static void retire_planes(void)
{
    u32 since = top == timed ? top->start : S.__clock;
    start_bulk();
    while (top->planes)
        retire_plane(top->planes);
    end_bulk();
    drop_orphans(since);
    deepest_anchor = top->outer_anchor;
}
