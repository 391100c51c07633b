/* Replays the events of a Java program through the hooks that traced C calls.

   Java numbers regions, sites and the rest as the runtime does: from 1, through the units in the
   order of loading. An address is a count of 8-byte cells that exist only in shadow. */

#define MOST_IDS (1u << 22)
#define MOST_DEPTH (1u << 26)
#define CELL_BYTES 8

/* An event is a kind in 6 bits, an id in 22 and a value in 36. These are the kinds. */
enum {
    EVENT_READ,
    EVENT_WRITE,
    EVENT_COUNT,
    EVENT_ENTER,
    EVENT_LEAVE,
    EVENT_LOOP,
    EVENT_ITERATE,
    EVENT_DONE,
    EVENT_LAND,
    EVENT_OUTSIDE,
    EVENT_SPEND,
    EVENT_DECLARE,
    EVENT_READ_RANGE, /* this and the next two are followed by a number of cells */
    EVENT_WRITE_RANGE,
    EVENT_ALLOCATE,
    EVENT_OPEN, /* a leaf that runs as a batch of the runtime's, in which these stand for the usual
                 */
    EVENT_ROW,
    EVENT_LIST,
    EVENT_FINISH,
    EVENT_END /* only from here */
};

static struct __advise_unit *java_units[MOST_REGIONS]; /* by region */
static struct __advise_plan *java_plans[MOST_REGIONS];
static unsigned long java_counters[MOST_IDS];
static unsigned java_frames[MOST_DEPTH]; /* the runtime's handles, by the depth of the call */

/* Of the leaf under way. */
static const struct __advise_plan *java_plan;
static unsigned long java_words[__advise_walk_words], *java_row;

static void open_leaf(const struct __advise_plan *plan, unsigned frame)
{
    memset(java_words, 0, sizeof java_words);
    java_plan = plan;
    java_row = plan->__width ? __advise_rows(frame) : 0;
    __advise_open_batch(java_words, plan, frame);
}

/* Most events of a run come here. Returns the first that is of another kind. */
static const u64 *fill_rows(const u64 *next, const u64 *last)
{
    unsigned long *row = java_row;
    for (; next < last; next++) {
        u64 event = *next;
        if ((event & 63) == EVENT_LIST) {
            __advise_list(row, (u32)event >> 6 & (MOST_IDS - 1),
                          (const void *)((event >> 28) * CELL_BYTES), CELL_BYTES);
        } else if (event == EVENT_ROW) {
            if (row && __advise_is_full(++row))
                row = __advise_drain(java_plan, java_words);
            __advise_next_row(java_words);
        } else {
            break;
        }
    }
    java_row = row;
    return next;
}

static void replay_events(const u64 *next, const u64 *last)
{
    static u32 depth;
    while (next < last) {
        u64 event = *next++, value = event >> 28;
        u32 id = event >> 6 & (MOST_IDS - 1);
        const void *address = (const void *)(value * CELL_BYTES);
        switch (event & 63) {
        case EVENT_READ:
            __advise_read(id, address, CELL_BYTES);
            break;
        case EVENT_WRITE:
            __advise_write(id, address, CELL_BYTES);
            break;
        case EVENT_COUNT:
            __advise_count(&java_counters[id], value);
            break;
        case EVENT_ENTER:
            __advise_calling((u32)value);
            java_frames[++depth % MOST_DEPTH] =
                __advise_enter(java_units[id], id - java_units[id]->__region);
            break;
        case EVENT_LEAVE:
            __advise_return(&java_frames[value % MOST_DEPTH]);
            depth = (u32)value - 1;
            break;
        case EVENT_LOOP:
            __advise_loop(java_frames[value % MOST_DEPTH], id);
            break;
        case EVENT_ITERATE:
            __advise_iterate(java_frames[value % MOST_DEPTH], id);
            break;
        case EVENT_DONE:
            __advise_done(java_frames[value % MOST_DEPTH], id);
            break;
        case EVENT_LAND:
            __advise_land(java_frames[value % MOST_DEPTH], id);
            depth = (u32)value;
            break;
        case EVENT_OUTSIDE:
            __advise_outside(id);
            break;
        case EVENT_SPEND:
            __advise_spend(id, (long)value);
            break;
        case EVENT_DECLARE:
            __advise_declare(id, address, CELL_BYTES);
            break;
        case EVENT_READ_RANGE:
            __advise_read(id, address, (long)*next++ * CELL_BYTES);
            break;
        case EVENT_WRITE_RANGE:
            __advise_write(id, address, (long)*next++ * CELL_BYTES);
            break;
        case EVENT_OPEN:
            open_leaf(java_plans[id], java_frames[value % MOST_DEPTH]);
            break;
        case EVENT_ROW:
        case EVENT_LIST:
            next = fill_rows(next - 1, last);
            break;
        case EVENT_FINISH:
            if (value)
                __advise_test_failed(java_words);
            __advise_finish(java_plan, java_words);
            break;
        case EVENT_END:
            if (S.__directory)
                cut_batch_short();
            break;
        case EVENT_ALLOCATE: /* like a block on the stack, an object is never freed */
            __advise_alloca(id, address, (long)*next++ * CELL_BYTES);
            break;
        }
    }
}
