/* Packs the planes that a site has passed through and not come back to.

   A packed plane is the number of its runs of equal times, and for each run the difference to the
   time before. The lowest bit of that says whether a gap and a length follow; else they are 0
   and 1. */

#ifndef RECENT_PLANES
#define RECENT_PLANES 256
#endif
#define FEW_VISITS 3
#define SPARED_BY_REOPENING 8
#define CHAIN_CLASS 3
#define STOWING_COST 24
#define OPEN_BYTES (16ul << 20) /* and so many times the watched pages: */
#define OPEN_RATIO 2

#ifndef MOST_SPARED_PLANES
#define MOST_SPARED_PLANES 8192
#endif

/* So many may stay open. It grows as packed planes are needed again, or are retired. */
static u32 spared_planes;

INLINE void spare_planes(u32 more)
{
    spared_planes = MIN(spared_planes + more, MOST_SPARED_PLANES);
}

static u32 loose_times[PLANE_ELEMENTS]; /* of the plane that was last copied */

static unsigned char *pack_times(const u32 *times)
{
    unsigned char *out = (unsigned char *)packed + sizeof(uint16_t);
    u32 before = 0, runs = 0;
    for (u32 next = 0, end = 0; next < PLANE_ELEMENTS;) {
        u32 first = next, time = times[next];
        while (++next < PLANE_ELEMENTS && times[next] == time) {
        }
        if (!is_time(time))
            continue;
        bool more = next != end + 1;
        out = pack_difference(out, (time - before) * 2 + more);
        if (more)
            out = pack_difference(pack_difference(out, first - end), next - first);
        before = time;
        end = next;
        runs++;
    }
    ((unsigned char *)packed)[0] = (unsigned char)runs;
    ((unsigned char *)packed)[1] = (unsigned char)(runs >> 8);
    return out;
}

typedef u64 two_words __attribute__((vector_size(16), may_alias, aligned(8)));
typedef u32 four_times __attribute__((vector_size(16), may_alias, aligned(4)));

INLINE void fill_times(u32 *times, u64 count, u32 time)
{
    if (count < 4) {
        times[0] = times[count / 2] = times[count - 1] = time;
        return;
    }
    four_times four = {time, time, time, time};
    for (u64 i = 0; i + 4 < count; i += 4)
        *(four_times *)(times + i) = four;
    *(four_times *)(times + count - 4) = four;
}

/* Visits the runs of a packed plane, which must not pack anything. */
INLINE void visit_packed(const struct plane *plane, void (*visit)(u32 first, u32 count, u32 time))
{
    load_chain(plane->times, CHAIN_CLASS);
    const unsigned char *in = (const unsigned char *)packed + sizeof(uint16_t);
    for (u32 runs = in [-2] | in [-1] << 8, next = 0, time = 0; runs; runs--) {
        u32 word = unpack_difference(&in);
        time = (time + word / 2) & INT_MAX;
        next += word & 1 ? unpack_difference(&in) : 0;
        u32 count = word & 1 ? unpack_difference(&in) : 1;
        visit(next, count, time);
        next += count;
    }
}

INLINE void loosen_run(u32 first, u32 count, u32 time)
{
    fill_times(loose_times + first, count, time);
}

INLINE void copy_times(u32 *to, const u32 *from)
{
    for (u32 i = 0; i < PLANE_ELEMENTS; i += 4)
        *(four_times *)(to + i) = *(const four_times *)(from + i);
}

static void loosen(const struct plane *plane)
{
    if (!plane->packed)
        return copy_times(loose_times, TIMES(plane->times));
    fill_times(loose_times, PLANE_ELEMENTS, UNKNOWN);
    if (!plane->closed)
        return visit_packed(plane, loosen_run);
    for (u32 i = 0; i < PLANE_ELEMENTS; i++)
        loose_times[i] = BITS(plane->times)[i / 64] >> i % 64 & 1 ? plane->since : UNKNOWN;
}

static void give_times(u32 id)
{
    const struct plane *plane = PLANE(id);
    break_habit(id);
    if (plane->closed)
        give_block(plane->times, BITS_CLASS);
    else if (plane->packed)
        give_chain(plane->times, CHAIN_CLASS);
    else
        give_block(plane->times, PLANE_CLASS);
    open_planes -= !plane->packed;
}

/* Gives the plane these times, packed, if there is room. */
static void stow(u32 id, const u32 *times)
{
    u64 bytes = (u64)(pack_times(times) - (unsigned char *)packed);
    u32 chain = store_chain((u32)((bytes + sizeof(pair) - 1) / sizeof(pair)), CHAIN_CLASS);
    if (!chain)
        return;
    give_times(id);
    PLANE(id)->times = chain;
    PLANE(id)->packed = true;
}

/* A plane that has just been opened takes the turn of an older one, which may be packed for it. */
static void take_turn(u32 id)
{
    static u32 recent[RECENT_PLANES], turn;
    turn = (turn + 1) % RECENT_PLANES;
    u32 older = recent[turn];
    const struct plane *plane = PLANE(older);
    bool crowded = ++open_planes * PLANE_ELEMENTS * sizeof(u32) >
                   OPEN_BYTES + (u64)OPEN_RATIO * PAGE_BYTES * watch_count;
    if (older != id && plane->who && !plane->packed && plane->turn == turn &&
        (crowded || (plane->visits <= FEW_VISITS && open_planes > spared_planes))) {
        charge(habit_of(plane->who), STOWING_COST);
        stow(older, TIMES(plane->times));
    }
    recent[turn] = id;
    PLANE(id)->turn = turn;
}

/* Unpacks a plane, for good unless planes are crowded. Returns false if there is no room. */
static bool reopen(u32 id)
{
    struct plane *plane = PLANE(id);
    u32 block = take_block(PLANE_CLASS);
    if (!block)
        return false;
    loosen(plane);
    give_times(id);
    copy_times(TIMES(block), loose_times);
    plane->times = block;
    plane->packed = false;
    plane->checks = 0;
    spare_planes(SPARED_BY_REOPENING);
    plane->visits += FEW_VISITS;
    take_turn(id);
    return true;
}

static void change_all_times(u32 (*change)(u32))
{
    for (u32 id = 1; id < plane_count; id++) {
        struct plane *plane = PLANE(id);
        if (!plane->who)
            continue;
        plane->since = change(plane->since);
        if (plane->closed)
            continue;
        loosen(plane);
        bool changed = false;
        for (u32 *time = loose_times; time < loose_times + PLANE_ELEMENTS; time++) {
            u32 before = *time;
            *time = is_time(before) ? change(before) : before;
            changed |= *time != before;
        }
        if (changed && plane->packed)
            stow(id, loose_times);
        else if (changed)
            copy_times(TIMES(plane->times), loose_times);
    }
}
