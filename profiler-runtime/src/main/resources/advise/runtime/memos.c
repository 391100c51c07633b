/* What stands in for windows in a recursion, where a site meets times from many frames of one
   region, and from many steps of each.

   A spot tells the frame and the step of one time. A memo is a window without times. It holds for
   every frame at its place: for one earlier step, and on one side of the start of the iteration. */

#define SPOTS 512
#define MEMOS 2048

static struct spot {
    u32 time, frame, start, step;
} spots[SPOTS];

/* `guard` is the place, `from` the step, and the low bits of `tag` come from memo_key. */
static window memos[MEMOS];
static bool has_memos;

static void forget_memos(void)
{
    for (u32 i = 0; has_memos && i < MEMOS; i++)
        memos[i].who = spots[i % SPOTS].time = 0;
    has_memos = false;
}

INLINE u32 memo_key(u32 kind, u32 tag, const struct frame *frame, u32 time, u32 write_time)
{
    return tag + (time < frame->iteration_start) + 2 * (kind == WAR && write_time < frame->start);
}

INLINE window *memo_slot(u64 who, u32 key, u64 place, u32 step)
{
    u64 hash =
        (who + ((u64)key << 12) + place * 0x1000193 + ((u64)step << 22)) * 0x9e3779b97f4a7c15ul;
    return &memos[hash >> (64 - __builtin_ctz(MEMOS))];
}

INLINE window *find_memo(u64 who, u32 key, u64 place, u32 step)
{
    window *memo = memo_slot(who, key, place, step);
    return is_about(memo, who, key) && memo->guard == place && memo->from == step ? memo : 0;
}

static void add_memo(const window *slot, u32 key, u64 place, u32 step)
{
    *memo_slot(slot->who, key, place, step) =
        (window){slot->who, key, slot->own_tag,         &no_guard, place, &dawn, &dawn, step, 0,
                 0,         0,   slot->depends_on_depth};
}

INLINE void add_spot(u32 time, const struct frame *frame, u32 step)
{
    spots[time % SPOTS] = (struct spot){time, (u32)(frame - FRAME(0)), frame->start, step};
    has_memos = true;
}

/* The memo for an access after one with that tag and time, or null. */
INLINE window *memo_for(u32 kind, u64 who, u32 tag, u32 time, u32 write_time)
{
    const struct spot *spot = &spots[time % SPOTS];
    if (!has_memos || spot->time != time)
        return 0;
    const struct frame *frame = FRAME(spot->frame);
    if (frame->tenure >> 32 != spot->start)
        return 0;
    return find_memo(who, memo_key(kind, tag, frame, time, write_time), frame->place, spot->step);
}
