/* A site of quiet code whose addresses have begun to be evenly spaced gets a stride, which traced
   code follows by itself. The reads are made when the site strays from it, or the episode ends. */

#define MOST_STRIDES 64
#define FEWEST_STEPS 6  /* that pay for a stride */
#define STRIDE_PAUSE 64 /* reads, after one that did not */

/* The first address that traced code may have passed is `from`. */
static struct walker {
    struct __advise_stride *stride;
    u64 from;
    u32 site, size;
} walkers[MOST_STRIDES];

static u32 walker_count;

/* Whether the stride is followed, or is about to be. Else it only remembers the latest step. */
INLINE bool is_turning(struct __advise_stride *stride, u64 address)
{
    if (stride->__next || address - stride->__last == stride->__step)
        return true;
    stride->__step = address - stride->__last;
    stride->__last = address;
    return false;
}

static void end_walk(const struct walker *walker)
{
    struct __advise_stride *stride = walker->stride;
    long step = (long)stride->__step, passed = (long)(stride->__next - walker->from);
    if (stride->__next && passed) {
        u64 context = S.__context;
        S.__context = stride->__context;
        read_evenly(walker->site, walker->from, walker->size, step, (u64)(passed / step));
        S.__context = context;
    }
    if (stride->__next && step && passed / step < FEWEST_STEPS)
        stride->__wait = STRIDE_PAUSE;
    stride->__next = 0;
}

/* Other threads have context 0, so no stride may. */
static void turn_stride(struct __advise_stride *stride, u32 site, u64 address, u64 size)
{
    stride->__last = address;
    if (stride->__next) {
        end_walk(&walkers[stride->__walker]);
        stride->__wait += stride->__step ? 0 : STRIDE_PAUSE;
        return;
    }
    if (!S.__context || top == timed)
        return;
    if (stride->__walker >= walker_count || walkers[stride->__walker].stride != stride) {
        if (walker_count == MOST_STRIDES)
            return;
        stride->__walker = walker_count++;
        await_end_of_episode();
    }
    stride->__context = S.__context;
    stride->__next = address + stride->__step;
    walkers[stride->__walker] = (struct walker){stride, stride->__next, site, (u32)size};
}
