/* Tags say what an access was: its site, the object that it touched, and its context.

   A context is the set of loops that are active, however often and in whatever order. Unlike call
   paths, such sets stay few under recursion. Each is stored once, as its highest loop and the
   context of the rest; context 0 is empty.

   A tag is its entry's number times four, which leaves two bits for the width of a cell. A tag
   with site 0 marks memory that has not been written since it was declared or allocated. */

struct context {
    u32 loop, rest;
};

struct transition {
    u32 context, loop, result;
};

/* A variable, or the blocks from one call as reached through two more. All zero for the rest of
   memory. */
struct object {
    u32 variable, calls[3];
    u64 size;
};

struct tag {
    u32 object, site, context;
    u32 function;
    /* By position in the context, the loops for which facts.c has nothing more to learn. */
    u64 exposed, live_out;
    u32 seen_in_class, newest_kept; /* for reads.c */
};

static struct table contexts, transitions, objects, tags;

#define CONTEXT(id) ENTRY(contexts, struct context, id)
#define OBJECT(id) ENTRY(objects, struct object, id)
#define TAG(value) ENTRY(tags, struct tag, (value) >> 2)
#define FOREIGN_TAG (1u << 2)

static u32 fresh_tag_of(u32 object)
{
    return INTERN(tags, struct tag, object, 0, 0) << 2;
}

static void start_tags(void)
{
    INTERN(contexts, struct context, 0, 0);
    INTERN(tags, struct tag, ~0u, 0, 0); /* no tag is 0 */
    fresh_tag_of(INTERN(objects, struct object, 0, 0, 0, 0));
}

static u32 insert_loop(u32 context, u32 loop)
{
    struct context head = *CONTEXT(context);
    if (head.loop == loop)
        return context;
    if (head.loop < loop)
        return INTERN(contexts, struct context, loop, context);
    u32 rest = insert_loop(head.rest, loop);
    return INTERN(contexts, struct context, head.loop, rest);
}

static __attribute__((noinline)) u32 context_with(u32 context, u32 loop)
{
    u32 number = INTERN(transitions, struct transition, context, loop);
    struct transition *transition = ENTRY(transitions, struct transition, number);
    if (!transition->result)
        transition->result = insert_loop(context, loop);
    return transition->result;
}
