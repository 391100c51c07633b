/* The reads of an episode of quiet code. Neither their order nor their number matters, so each site
   only sets bits for 64 neighbouring elements. Those are played when the site moves on, or when the
   episode ends, and elements that adjoin are then one range. */

#define PENDING_SITES 128
#define PENDING_BITS 64
#define MOST_IDLE_EPISODES 16
#define PENDING_PAUSE 30

static struct pending {
    u64 who; /* 0 while it is free */
    u64 base, bits;
    unsigned char size, shift;
    bool gathered;       /* more than the first read */
    unsigned char idle;  /* episodes in a row that gathered nothing */
    unsigned char pause; /* reads that are therefore made at once */
} pendings[PENDING_SITES];

static struct pending *taken_pendings[PENDING_SITES];
static u32 pending_count;

INLINE struct pending *pending_for(u32 site)
{
    return &pendings[(site + (S.__context >> 32) * 37) % PENDING_SITES];
}

INLINE bool may_pend(u64 size, u64 count)
{
    return size - 1 < SMALL_BYTES && !(size & (size - 1)) && count <= PENDING_BITS;
}

INLINE u64 low_bits(u64 count)
{
    return UINT64_MAX >> (PENDING_BITS - count);
}

/* For at most PENDING_BITS elements. Returns false where it takes pend_anew. */
INLINE bool try_pend(u32 site, u64 address, u64 size, u64 count)
{
    struct pending *pending = pending_for(site);
    u64 index = elements_between(pending->base, address, pending->shift);
    if (UNLIKELY(pending->who != (S.__context | site) || pending->size != size ||
                 index > PENDING_BITS - count))
        return false;
    pending->bits |= low_bits(count) << index;
    return pending->gathered = true;
}

INLINE bool is_paused(u32 site)
{
    struct pending *pending = pending_for(site);
    bool paused = pending->pause;
    pending->pause -= paused;
    return paused;
}

/* Finds the bytes of the lowest run of bits, and returns the other bits. */
INLINE u64 take_run(const struct pending *pending, u64 bits, u64 *address, u64 *bytes)
{
    u64 first = (u64)__builtin_ctzl(bits), rest = bits & (bits + (bits & -bits));
    *bytes = (PENDING_BITS - (u64)__builtin_clzl(bits ^ rest) - first) << pending->shift;
    *address = pending->base + (first << pending->shift);
    return rest;
}

/* The context may have changed since. */
static void play_bits(const struct pending *pending)
{
    u64 context = S.__context, size = pending->size;
    u32 site = (u32)pending->who;
    S.__context = pending->who - site;
    u64 bits = pending->bits, address, bytes;
    for (struct habit *habit; bits && (habit = habit_in_credit(pending->who, 1));) {
        u64 rest = take_run(pending, bits, &address, &bytes);
        if (!defer_adjoining(habit, pending->who, address, bytes))
            break;
        bits = rest;
    }
    start_bulk();
    while (bits) {
        bits = take_run(pending, bits, &address, &bytes);
        read_run_in_bulk(site, address, size, bytes);
    }
    end_bulk();
    S.__context = context;
}

static void play_pending(void)
{
    while (pending_count) {
        struct pending *pending = taken_pendings[--pending_count];
        play_bits(pending);
        pending->who = 0;
        pending->idle = pending->gathered ? 0 : MIN(pending->idle + 1, MOST_IDLE_EPISODES);
        pending->pause = pending->idle == MOST_IDLE_EPISODES ? PENDING_PAUSE : 0;
    }
}

INLINE void await_end_of_episode(void)
{
    due_index = (u32)(timed - FRAME(0)) + 1;
}

/* Moves the base so that the bits reach these elements too, if they can. */
INLINE bool slide(struct pending *pending, u64 address, u64 count)
{
    u64 size = pending->size, below = (u64)__builtin_ctzl(pending->bits);
    u64 above = (u64)__builtin_clzl(pending->bits);
    if (elements_between(address, pending->base, pending->shift) <= above) {
        pending->base -= above * size;
        pending->bits <<= above;
    } else if (elements_between(pending->base, address, pending->shift) <=
               PENDING_BITS - count + below) {
        pending->base += below * size;
        pending->bits >>= below;
    } else {
        return false;
    }
    return true;
}

static __attribute__((noinline)) void pend_anew(u32 site, u64 address, u64 size, u64 count)
{
    struct pending *pending = pending_for(site);
    u64 who = S.__context | site;
    if (pending->who == who && pending->size == size && slide(pending, address, count) &&
        try_pend(site, address, size, count))
        return;
    if (pending->who) {
        play_bits(pending);
    } else {
        taken_pendings[pending_count++] = pending;
        await_end_of_episode();
    }
    *pending = (struct pending){who,
                                address,
                                low_bits(count),
                                .size = (unsigned char)size,
                                .shift = (unsigned char)__builtin_ctzl(size),
                                .idle = pending->idle};
    __builtin_prefetch(cell_for(address), 1);
}
