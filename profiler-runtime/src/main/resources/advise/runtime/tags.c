/* Tags say what an access was: its site, the object that it touched, and its context.

   A context is above all the set of loops that are active, however often and in whatever order.
   Unlike call paths, such sets stay few under recursion. Each set is stored once, as its highest
   loop and the set of the rest; set 0 is empty. While there are few contexts, they also list the
   steps that the frames are in, which spares looking those up in the log.

   A tag is its entry's number times four, which leaves two bits for the width of a cell. A tag
   with site 0 marks memory that has not been written since it was declared or allocated. */

#ifndef MOST_PATHS
#define MOST_PATHS 4096
#endif

#define KEPT_STEPS 3
#define IN_QUIET_STEP UINT32_MAX /* for a function; within such a step no frame tells it */

struct loop_set {
    u32 loop, rest;
};

/* All that `outer` says holds, and the frame of `region` is in `step`. */
struct context {
    u32 loops, outer, region, step;
};

struct transition {
    u32 context, region, step, loop;
    u32 result;
    bool known;
};

/* A variable, or the blocks from one call as reached through two more. All zero for the rest of
   memory. */
struct object {
    u32 variable, calls[3];
    u64 size;
};

struct tag {
    u32 object, site, context, mark;
    u32 function, loops;
    u32 updated_by; /* a site whose write, straight after this read, has been examined */
    u32 evident_in, evident_step; /* for past.c */
    /* By position in `loops`, the loops for which facts.c has nothing more to learn. */
    u64 exposed, live_out, live_out_of_last;
    /* For pruning.c: the class of times in which it was last met, and the steps kept there. */
    u64 met_in;
    u32 step_count, steps[KEPT_STEPS];
};

/* The annotations that have declared a written value dead since, as a list; mark 0 is empty. A mark
   is lasting, or holds while its call is under way. */
struct mark {
    u32 call, argument, lasting, rest;
};

static struct table loop_sets, contexts, transitions, objects, tags, mark_lists;

#define LOOP_SET(id) ENTRY(loop_sets, struct loop_set, id)
#define CONTEXT(id) ENTRY(contexts, struct context, id)
#define OBJECT(id) ENTRY(objects, struct object, id)
#define TAG(value) ENTRY(tags, struct tag, (value) >> 2)
#define MARK(id) ENTRY(mark_lists, struct mark, id)
#define FOREIGN_TAG (1u << 2)

static u32 fresh_tag_of(u32 object)
{
    return INTERN(tags, struct tag, object, 0, 0, 0) << 2;
}

static void start_tags(void)
{
    INTERN(loop_sets, struct loop_set, 0, 0);
    INTERN(contexts, struct context, 0, 0, 0, 0);
    INTERN(mark_lists, struct mark, 0, 0, 0, 0);
    INTERN(tags, struct tag, ~0u, 0, 0, 0); /* no tag is 0 */
    fresh_tag_of(INTERN(objects, struct object, 0, 0, 0, 0));
}

static u32 insert_loop(u32 set, u32 loop)
{
    struct loop_set head = *LOOP_SET(set);
    if (head.loop == loop)
        return set;
    if (head.loop < loop)
        return INTERN(loop_sets, struct loop_set, loop, set);
    u32 rest = insert_loop(head.rest, loop);
    return INTERN(loop_sets, struct loop_set, head.loop, rest);
}

RARE u32 make_context(u32 outer, u32 region, u32 step, u32 loop)
{
    u32 before = CONTEXT(outer)->loops, loops = loop ? insert_loop(before, loop) : before;
    if (loops == before && (!region || contexts.count >= MOST_PATHS))
        return outer;
    if (contexts.count >= MOST_PATHS)
        return INTERN(contexts, struct context, loops, 0, 0, 0);
    return INTERN(contexts, struct context, loops, outer, region, step);
}

/* The context once the frame of `region` has taken that step, into `loop` or else into a function.
   Region 0 leaves the step out. */
static __attribute__((noinline)) u32 context_after(u32 context, u32 region, u32 step, u32 loop)
{
    if (!loop && (!region || contexts.count >= MOST_PATHS))
        return context;
    u32 number = INTERN(transitions, struct transition, context, region, step, loop);
    struct transition *transition = ENTRY(transitions, struct transition, number);
    if (!transition->known)
        transition->result = make_context(context, region, step, loop);
    transition->known = true;
    return transition->result;
}
