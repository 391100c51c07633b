/* The stack of active functions and loops, and the clock.

   The clock ticks when a frame is pushed or popped and when an iteration starts. A frame's past
   is a row of segments, each a stretch of time in one iteration and one step: the frame's own
   code, a call, or an inner loop. Closed inner loops count as own code, since the site tells which
   it was. A leaf logs nothing: each of its ticks is an iteration.

   No dependence has both ends within a quiet region, so the clock stands still there, and its frame
   only counts. The deepest frame that is not quiet is the timed one.

   Frame 0 stands for everything outside the traced functions. */

enum { OWN_STEP, CALL_STEP, LOOP_STEP, IN_OWN_CODE }; /* the low two bits of a step */
#define MANY_STEPS UINT32_MAX

struct frame {
    u32 start;
    u32 until;           /* the start of the frame above, or UINT32_MAX */
    u32 iteration_start; /* UINT32_MAX in a leaf; 0 if it is quiet, or popped */
    u32 previous_iteration_start;
    u32 own_since;  /* this iteration has been in own code from then on */
    u32 dense_from; /* in a leaf, the time of iteration number `iteration` */
    u64 place;      /* context << 32 | current step, or region << 2 | IN_OWN_CODE; 0 once popped */
    u64 stamp;      /* the same, but with the start of the iteration for the context */
    u64 tenure;     /* the same, but with the start of the instance */
    union {
        struct {
            u32 region, handle; /* the handle is the index of its function's frame */
        };
        u64 name;
    };
    u32 function, shape;
    u32 call;                 /* that entered a function */
    u32 outer_instance;       /* the next frame of the same region, or 0 */
    u32 first_segment, hint;  /* the hint is the segment last looked up */
    u32 planes, outer_anchor; /* see planes.c */
    u64 iteration, work_at_iteration;
    u64 made;      /* that of the state, for the frame below */
    u64 inherited; /* iterations that were counted before a fork, + 1 */
} __attribute__((aligned(64)));

struct segment {
    u32 start, step, iteration;
};

/* A segment and its end, which the next one's start or the frame's `until` gives. */
struct stretch {
    u32 start, end, step, iteration;
};

static struct array frame_array, segment_array;
static struct frame *top, *timed, *last_frame;
static u32 top_index, segment_count;
static u64 ended_since_sweep;
static bool
    batch_lags;     /* the clock has passed iterations of the top frame that are not played yet */
static u64 episode; /* counts the entries into quiet code */

#define FRAME(index) ((struct frame *)frame_array.items + (index))
#define SEGMENT(index) ((struct segment *)segment_array.items + (index))

#define QUIET_POLL 0xffffu

/* The deepest frame with planes, and the deepest whose end must move reads into the cells. */
static u32 deepest_anchor, due_index;

static void forget_windows(void);
static void settle_all_planes(void);
static void finish_reads(void);

INLINE u32 context_of(const struct frame *frame)
{
    return (u32)(frame->place >> 32);
}

/* `since` is when its iteration began, or a leaf. */
INLINE void set_step(struct frame *frame, u64 context, u32 since, u32 step)
{
    frame->place = context | step;
    frame->stamp = (u64)since << 32 | step;
    frame->tenure = (u64)frame->start << 32 | step;
}

INLINE u32 current_step(const struct frame *frame)
{
    return (frame->place & 3) == IN_OWN_CODE ? OWN_STEP : (u32)frame->place;
}

INLINE u64 iteration_at(const struct frame *frame, u32 clock)
{
    return frame->iteration + (frame->shape == __advise_leaf ? clock - frame->dense_from : 0);
}

/* The times of a frame's current iteration begin here. */
INLINE u32 present_of(const struct frame *frame)
{
    return MIN(frame->iteration_start, S.__clock);
}

static void find_frames(u64 timed_index)
{
    top = FRAME(top_index);
    timed = FRAME(timed_index);
    last_frame = FRAME(frame_array.bytes / sizeof *top - 1);
}

static void start_frames(void)
{
    reserve(&frame_array, sizeof *top);
    find_frames(0);
    *top = (struct frame){.until = UINT32_MAX, .place = IN_OWN_CODE, .stamp = 1};
    S.__clock = 1;
}

/* Quiet code moves no clock, so it asks for housekeeping by its counts. */
INLINE void poll_by(u64 count)
{
    if (UNLIKELY(!(count & QUIET_POLL)))
        S.__limit = 0;
}

INLINE u32 end_of_log(const struct frame *frame)
{
    return frame == timed ? segment_count : frame[1].first_segment;
}

/* Housekeeping has made room. */
INLINE void log_segment(u32 start, u32 step, u64 iteration)
{
    *SEGMENT(segment_count++) = (struct segment){start, step, (u32)iteration};
}

INLINE void reserve_segments(u64 count)
{
    reserve(&segment_array, (segment_count + count) * sizeof(struct segment));
}
