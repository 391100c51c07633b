/* What the profile is made of: dependences, how each access relates to each loop around it, and
   the calls that left traced code. All are keyed by static sites, never by context. */

enum { RAW, WAR, WAW, CARRIED = 4, ACROSS_MARK = 8 };

struct dependence {
    u32 region, kind, object, from_site, to_site, from_step, to_step;
    u32 distance; /* the least, or 0 */
    u32 exposed;
};

enum { EXPOSED = 1, LIVE_OUT_OF_LAST = 2, LIVE_OUT_OF_ANY = 4 };

struct usage {
    u32 loop, site, object;
    u32 flags;
};

/* Loop 0 stands for the whole run, and target 0 for a callee that is named or not recognized. */
struct outside_call {
    u32 loop, call, target;
};

/* What a run saw of an annotation; see marks.c. The kinds are those of Observation.java. */
enum {
    REACHED,
    REACHED_FURTHER,
    TESTED,
    SKIPPED,
    MARK_READ,
    CHANGED,
    KEPT,
    RESULT_ELSEWHERE,
    RESULT_OLD
};

struct observation {
    u32 kind, call, argument, object, loop, write_site, read_site;
};

static struct table dependences, usages, outside_calls, observations;

/* `site` reads bytes whose writer's tag has marks. Returns whether one is of a statement. */
RARE bool note_marked_read(const struct tag *writer, u32 site)
{
    bool across = false;
    for (const struct mark *mark = MARK(writer->mark); mark->call; mark = MARK(mark->rest)) {
        if (!mark->lasting && !CALL(mark->call)->active)
            continue;
        INTERN(observations, struct observation, MARK_READ, mark->call, mark->argument,
               writer->object, 0, writer->site, site);
        across |= mark->lasting;
    }
    return across;
}

static void note_usage(u32 loop, const struct tag *tag, u32 flags)
{
    u32 number = INTERN(usages, struct usage, loop, tag->site, tag->object);
    ENTRY(usages, struct usage, number)->flags |= flags;
}

/* The tag of an access being made now. What a quiet loop reads is always exposed in it. */
INLINE u32 tag_for(u32 object, u32 site)
{
    u32 context = (u32)(S.__context >> 32);
    u32 value = INTERN(tags, struct tag, object, site, context, 0) << 2;
    struct tag *tag = TAG(value);
    if (UNLIKELY(!tag->function)) {
        tag->function =
            timed->region && current_step(timed) == OWN_STEP ? timed->function : IN_QUIET_STEP;
        tag->loops = CONTEXT(context)->loops;
        u64 bit = 1;
        for (u32 set = tag->loops; set; set = LOOP_SET(set)->rest, bit <<= 1) {
            bool quiet = REGION(LOOP_SET(set)->loop)->shape & __advise_quiet;
            note_usage(LOOP_SET(set)->loop, tag, quiet ? EXPOSED : 0);
            tag->exposed |= quiet ? bit : 0;
        }
    }
    return value;
}

static void note_outside_call(u64 context, u32 call, u32 target)
{
    static struct table noted;
    u32 set = CONTEXT(context >> 32)->loops, count = noted.count;
    if (INTERN(noted, struct outside_call, set, call, target) != count)
        return;
    for (; set; set = LOOP_SET(set)->rest)
        INTERN(outside_calls, struct outside_call, LOOP_SET(set)->loop, call, target);
    INTERN(outside_calls, struct outside_call, 0, call, target);
}

/* The times around an earlier access for which its facts are the same. While `moving`, they are
   those between two fields of a frame, whatever values these take later. */
struct span {
    u32 from, until;
    bool moving;
};

INLINE void narrow(struct span *span, u32 from, u32 until)
{
    *span = (struct span){MAX(span->from, from), MIN(span->until, until), false};
}

/* A read of a value from that time is exposed in the loops that began later. Returns whether that
   could come out otherwise in the same context, because a loop is entered once more. */
INLINE bool note_exposure(struct tag *reader, u32 time)
{
    bool depends_on_depth = false;
    u64 bit = 1;
    for (u32 set = reader->loops; set; set = LOOP_SET(set)->rest, bit <<= 1) {
        if (reader->exposed & bit)
            continue;
        const struct region *loop = REGION(LOOP_SET(set)->loop);
        if (loop->shape & __advise_quiet)
            continue;
        if (FRAME(loop->innermost)->start > time) {
            note_usage(LOOP_SET(set)->loop, reader, EXPOSED);
            reader->exposed |= bit;
        } else {
            depends_on_depth |= loop->recursive;
        }
    }
    return depends_on_depth;
}

/* A read of bytes that are still fresh. */
static void note_initial_read(struct tag *reader, const struct tag *fresh)
{
    note_exposure(reader, 0);
    note_usage(0, reader, EXPOSED);
    if (UNLIKELY(fresh->mark))
        note_marked_read(fresh, reader->site);
}

/* Whether an inner instance of an active loop held that time, and has ended. If not, narrows the
   span to the gap between such instances. */
static bool in_ended_instance(const struct region *loop, u32 time, struct span *span)
{
    const pair *ended = PAIRS(loop->ended.start);
    u32 low = 0, high = loop->ended.count;
    while (low < high) {
        u32 middle = low + (high - low) / 2;
        if (ended[middle].tag <= time)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < loop->ended.count && ended[low].time <= time)
        return true;
    narrow(span, low ? ended[low - 1].tag : 0,
           low < loop->ended.count ? ended[low].time : UINT32_MAX);
    return false;
}

/* A value written at that time, and read now, is live out of the writer's loops that have ended.
   A write in a frame's own code lay in no inner instance of a loop that is still active. */
INLINE void note_live_out(struct tag *writer, u32 time, u32 step, struct span *span)
{
    u64 bit = 1;
    for (u32 set = writer->loops; set; set = LOOP_SET(set)->rest, bit <<= 1) {
        if (writer->live_out & bit)
            continue;
        u32 id = LOOP_SET(set)->loop;
        const struct region *loop = REGION(id);
        if (loop->outermost && FRAME(loop->outermost)->start <= time &&
            !(loop->recursive && in_ended_instance(loop, time, step ? span : &(struct span){0})))
            continue;
        if (!loop->recursive && loop->last_from <= time && time < loop->last_until) {
            if (!(writer->live_out_of_last & bit))
                note_usage(id, writer, LIVE_OUT_OF_LAST);
            writer->live_out_of_last |= bit;
            narrow(span, loop->last_from, loop->last_until);
        } else {
            note_usage(id, writer, LIVE_OUT_OF_ANY);
            writer->live_out |= bit;
        }
    }
}
