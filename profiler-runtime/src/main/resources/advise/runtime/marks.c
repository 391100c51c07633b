/* The hooks of ADVISE_KILL and ADVISE_SCRATCH, and the marks by which a run tests them.

   A mark gives a cell a twin of its writer's tag, with the same site and time. The dependences
   therefore come out as they would without the annotation, and a false one hides nothing. But no
   window knows the twin, so a read of it reaches note_marked_read. A write replaces the tag, and
   with it the marks. */

/* Work that covers whole objects may visit this many cells for each call in the source, and one
   more for each cycle of the program. Beyond that it is skipped, and the profile says so. */
#define FREE_EFFORT (1ul << 25)

struct effort {
    u32 call;
    u64 spent;
};

static u64 *effort_of(u32 call)
{
    static struct table efforts;
    u32 number = INTERN(efforts, struct effort, call);
    return &ENTRY(efforts, struct effort, number)->spent;
}

static bool is_affordable(u32 call)
{
    return *effort_of(call) <= FREE_EFFORT + S.__work;
}

static void observe(u32 kind, u32 call, u32 argument, u32 object, u32 write_site)
{
    INTERN(observations, struct observation, kind, call, argument, object, 0, write_site, 0);
}

static void observe_in_loops(u32 kind, u32 call, u32 argument, u32 object)
{
    observe(kind, call, argument, object, 0);
    for (u32 set = CONTEXT(S.__context >> 32)->loops; set; set = LOOP_SET(set)->rest)
        INTERN(observations, struct observation, kind, call, argument, object, LOOP_SET(set)->loop,
               0, 0);
}

/* The change that is being made to the cells of an extent, and its latest result. */
static struct {
    struct mark mark;
    bool adding;
    u32 from, to;
} marking;

static bool has_mark(u32 list, u32 call, u32 argument)
{
    for (; list; list = MARK(list)->rest)
        if (MARK(list)->call == call && MARK(list)->argument == argument)
            return true;
    return false;
}

static u32 with_mark(u32 list, struct mark mark)
{
    return INTERN(mark_lists, struct mark, mark.call, mark.argument, mark.lasting, list);
}

/* The list has that mark. */
static u32 without_mark(u32 list, struct mark mark)
{
    struct mark first = *MARK(list);
    if (first.call == mark.call && first.argument == mark.argument)
        return first.rest;
    return with_mark(without_mark(first.rest, mark), first);
}

static u32 twin_of(u32 value)
{
    struct tag tag = *TAG(value);
    if (!tag.object ||
        has_mark(tag.mark, marking.mark.call, marking.mark.argument) == marking.adding)
        return value;
    u32 list = (marking.adding ? with_mark : without_mark)(tag.mark, marking.mark);
    u32 twin = INTERN(tags, struct tag, tag.object, tag.site, tag.context, list) << 2;
    TAG(twin)->function = tag.function;
    TAG(twin)->loops = tag.loops;
    return twin;
}

INLINE void retag_cell(cell *head, u32 unused)
{
    (void)unused;
    if (writer_of(head) != marking.from) {
        marking.from = writer_of(head);
        marking.to = twin_of(marking.from);
    }
    set_writer(head, marking.to, head->write_time);
}

INLINE void retag_in_page(u64 *page, u64 address, u32 size, u32 unused)
{
    if (size == PAGE_BYTES && !is_ready(*page))
        *page = uniform_page(twin_of(uniform_tag(*page)));
    else
        visit_heads(page, address, size, retag_cell, unused, 0);
}

static void change_marks(struct extent extent, struct mark mark, bool adding)
{
    marking.mark = mark;
    marking.adding = adding;
    marking.from = 0;
    before_change(extent.start, extent.size);
    visit_pages(extent.start, extent.size, retag_in_page, 0);
    *effort_of(mark.call) += count_pieces(extent);
}

static void declare_dead(u32 call, struct extent extent)
{
    bool tested = extent.object && is_affordable(call);
    if (tested)
        change_marks(extent, (struct mark){call, 0, true, 0}, true);
    observe(tested ? TESTED : SKIPPED, call, 0, extent.object, 0);
}

void __advise_killing(unsigned call, const volatile void *pointer, long size)
{
    if (!S.__directory || !pointer)
        return;
    begin();
    u64 address = (u64)pointer;
    struct extent extent = size > 0 ? (struct extent){address, (u64)size, piece_at(address).object}
                                    : extent_at(address);
    observe_in_loops(REACHED, call, 0, extent.object);
    declare_dead(call, extent);
    end_checked();
}

void __advise_scratching(unsigned call, const volatile void *pointer)
{
    if (!S.__directory || !pointer)
        return;
    begin();
    const struct reach *reach = reach_from(extent_at((u64)pointer));
    for (u32 i = 0; i < reach->count; i++) {
        observe_in_loops(i ? REACHED_FURTHER : REACHED, call, 0, reach->extents[i].object);
        /* Only a mark lets the annotation excuse a dependence, so none is skipped. */
        change_marks(reach->extents[i], (struct mark){call, 0, true, 0}, true);
    }
    end_checked();
}
