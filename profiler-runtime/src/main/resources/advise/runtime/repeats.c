/* A quiet leaf that runs again and again in one episode, such as the distance from one point to
   many. While each of its walks reads what it read last time, or what follows that, an instance
   only moves the ends of those ranges. They are read when that stops, or when the episode ends. */

#define MOST_REPEATED_WALKS 8
#define MOST_VAIN_TRIES 3
#define REPEAT_PAUSE 15 /* instances, after those */

static struct {
    const struct __advise_plan *plan; /* null if there is none */
    u64 rows, failed, reached, context, inner_context;
    struct repeated_walk {
        u64 latest, bytes, done; /* two entries, and what an instance adds if it moves on */
    } walks[MOST_REPEATED_WALKS];
    u32 tries, pause;
} repeat;

INLINE bool is_repeated(const struct __advise_plan *plan, const u64 *batch)
{
    if (plan != repeat.plan ||
        (batch[__advise_rows_word] ^ repeat.rows) | (batch[__advise_failed_word] ^ repeat.failed) |
            (batch[__advise_reached_word] ^ repeat.reached) | (S.__context ^ repeat.context))
        return false;
    const u64 *entry = batch + __advise_walk_words, *end = entry + plan->__width;
    for (struct repeated_walk *walk = repeat.walks; entry < end; entry++, walk++) {
        if (*entry != walk->latest && *entry - walk->latest != walk->bytes)
            return false;
        walk->latest = *entry;
    }
    repeat.tries = 0;
    return true;
}

static void end_repeat(void)
{
    const struct __advise_plan *plan = repeat.plan;
    if (!plan)
        return;
    u64 context = S.__context;
    S.__context = repeat.inner_context;
    for (u32 k = 0; k < plan->__width; k++) {
        const struct repeated_walk *walk = &repeat.walks[k];
        u64 size = size_in(walk->done);
        if (walk->latest != walk->done)
            read_contiguous(plan->__unit->__site + plan->__columns[k].__site,
                            address_in(walk->done) + size, size,
                            (walk->latest - walk->done) / size);
    }
    S.__context = context;
    repeat.plan = 0;
}

/* For an instance whose reads have been seen to. */
static __attribute__((noinline)) void start_repeat(const struct __advise_plan *plan,
                                                   const u64 *batch, u64 inner_context)
{
    end_repeat();
    if (++repeat.tries > MOST_VAIN_TRIES) {
        repeat.tries = MOST_VAIN_TRIES - 1;
        repeat.pause = REPEAT_PAUSE;
        return;
    }
    u64 rows = batch[__advise_rows_word], reached = batch[__advise_reached_word];
    if (plan->__width > MOST_REPEATED_WALKS || rows == batch[__advise_failed_word])
        return;
    for (u32 k = 0; k < plan->__width; k++) {
        const struct __advise_column *planned = &plan->__columns[k];
        if (!is_plain_walk(planned))
            return;
        u64 entry = batch[__advise_walk_words + k], count = rows_of_walk(batch, k);
        repeat.walks[k] =
            (struct repeated_walk){entry, (u64)planned->__step * count * size_in(entry), entry};
    }
    repeat.plan = plan;
    repeat.rows = rows;
    repeat.failed = batch[__advise_failed_word];
    repeat.reached = reached;
    repeat.context = S.__context;
    repeat.inner_context = inner_context;
    await_end_of_episode();
}

INLINE void offer_repeat(const struct __advise_plan *plan, const u64 *batch, u64 inner_context)
{
    if (repeat.pause)
        repeat.pause--;
    else
        start_repeat(plan, batch, inner_context);
}
