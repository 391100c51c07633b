/* Remembers for which pairs of accesses it would be in vain to look for facts.

   A window holds, for a site in a context and the tag of an earlier access, the times of such
   accesses that give no new fact, and a guard that fails once that may have stopped being true.

   - A moving window points at fields of the frame that holds both accesses, such as the starts of
     its instance and of its iteration. It stays true from one iteration or instance to the next,
     as long as a frame at that depth is at the same place.
   - A fixed window holds two times, and lasts while that frame is in the same step, and in the same
     iteration unless it carries the dependence.

   Windows are a cache, in which a hash of site, context and tag finds a set of two. */

#define WINDOW_SETS (1u << 14)

typedef struct {
    u64 who; /* context | site */
    u32 tag, own_tag;
    const u64 *guard_at;
    u64 guard;
    const u32 *from_at, *until_at;
    u32 from;
    int margin;
    /* For earlier reads: a write from before this frame may tell more. For earlier writes: the
       frame that carries the site's repeated reads, while that is of the region `carrier`; see
       reads.c. */
    u32 frame;
    u32 carrier : 31, depends_on_depth : 1;
} window;

static window *windows;
static uint16_t used_sets[WINDOW_SETS];
static u32 used_set_count;
static const u64 no_guard;
static const u32 dawn = 0, doom = UINT32_MAX;

_Static_assert(2 * WINDOW_SETS * sizeof(window) <= HUGE_PAGE, "the windows fit one huge page");

static void forget_memos(void);

static void forget_windows(void)
{
    forget_memos();
    while (used_set_count) {
        window *set = windows + 2 * used_sets[--used_set_count];
        set[0].who = set[1].who = 0;
    }
}

INLINE window *windows_for(u64 who, u32 tag)
{
    u64 hash = (who + ((u64)tag << 14)) * 0x9e3779b97f4a7c15ul;
    return windows + 2 * (hash >> (64 - __builtin_ctz(WINDOW_SETS)));
}

INLINE bool is_about(const window *slot, u64 who, u32 tag)
{
    return slot->who == who && slot->tag == tag;
}

INLINE bool is_current(const window *slot)
{
    return *slot->guard_at == slot->guard;
}

INLINE long until_of(const window *slot)
{
    return (long)*slot->until_at - slot->margin;
}

INLINE void fix(window *slot, struct span span)
{
    slot->from = span.from;
    slot->margin = (int)(span.from - span.until);
    slot->from_at = slot->until_at = &slot->from;
}

INLINE void guard_by(window *slot, const u64 *guard)
{
    slot->guard_at = guard;
    slot->guard = *guard;
}

/* Which window of its set gives way to a new one: above all, one like it that is out of date. */
INLINE window *victim_in(window *set, u64 who, u32 tag)
{
    static u32 turn;
    if (!set[0].who)
        used_sets[used_set_count++] = (uint16_t)((set - windows) / 2);
    for (window *slot = set; slot < set + 2; slot++)
        if (!slot->who || (is_about(slot, who, tag) && !is_current(slot)))
            return slot;
    return &set[turn++ % 2];
}

INLINE bool covers(const window *slot, u32 kind, u64 who, u32 tag, u32 time, u32 write_time)
{
    return LIKELY(is_about(slot, who, tag) && is_current(slot) && *slot->from_at <= time &&
                  time < until_of(slot) &&
                  (kind != WAR || write_time >= FRAME(slot->frame)->start));
}

/* Finds a window that covers an access by `site` after one with that tag and time, or else the set
   where it would be. `write_time` is that of the cell's last write. */
INLINE bool find_window(window **found, u32 kind, u32 site, u32 tag, u32 time, u32 write_time)
{
    u64 who = S.__context | site;
    window *set = *found = windows_for(who, tag);
    if (covers(set, kind, who, tag, time, write_time))
        return true;
    if (!covers(set + 1, kind, who, tag, time, write_time))
        return false;
    *found = set + 1;
    return true;
}
