/* The reads of a cell since its last write.

   A cell holds one read itself. More go into a list in the pool: the cell's read time is then the
   index of the list's next free entry, and its read tag a sign bit, the size class and the room
   left. So a read is added without looking at the list.

   A full list is pruned. Two reads with one tag give the same facts to any later write if they lie
   in the same frame, on the same side of its iteration's start, and in the same step; the newer
   one gives the smaller distance, and is kept. */

#define LIST_BIT 0x80000000u
#define SIZE_CLASS_SHIFT 26

typedef struct __advise_cell cell;

_Static_assert(__advise_list_room == (1u << SIZE_CLASS_SHIFT) - 1, "room lies below the class");

INLINE bool has_list(const cell *cell)
{
    return cell->__read_tag & LIST_BIT;
}

INLINE struct block list_of(const cell *cell)
{
    u32 size_class = (cell->__read_tag & ~LIST_BIT) >> SIZE_CLASS_SHIFT;
    u32 count = capacity_of(size_class) - (cell->__read_tag & __advise_list_room);
    return (struct block){cell->__read_time - count, count, size_class};
}

INLINE void set_list(cell *cell, struct block list)
{
    cell->__read_time = list.start + list.count;
    cell->__read_tag = LIST_BIT | list.size_class << SIZE_CLASS_SHIFT |
                       (capacity_of(list.size_class) - list.count);
}

INLINE pair newest_read(const cell *cell)
{
    return has_list(cell) ? *PAIRS(cell->__read_time - 1)
                          : (pair){cell->__read_time, cell->__read_tag};
}

INLINE void drop_reads(cell *cell)
{
    if (has_list(cell)) {
        struct block list = list_of(cell);
        give_block(list.start, list.size_class);
    }
    cell->__read_tag = 0;
}

/* Gives a copy of a cell a list of its own. */
static void unshare_reads(cell *cell)
{
    if (!has_list(cell))
        return;
    struct block list = list_of(cell);
    list = copy_block(list, list.size_class);
    if (list.start)
        set_list(cell, list);
    else
        cell->__read_tag = 0;
}

INLINE bool same_reads(const cell *a, const cell *b)
{
    if (a->__read_tag != b->__read_tag)
        return false;
    if (!has_list(a))
        return !a->__read_tag || a->__read_time == b->__read_time;
    for (u32 back = list_of(a).count; back; back--) {
        pair left = *PAIRS(a->__read_time - back), right = *PAIRS(b->__read_time - back);
        if (left.__time != right.__time || left.__tag != right.__tag)
            return false;
    }
    return true;
}

/* Whether a kept read with the same tag lies in the same step. Those of this class are from
   `newest` down to `oldest`, in the order of time. */
static bool step_is_kept(struct frame *frame, pair read, const pair *oldest, const pair *newest)
{
    struct stretch segment = segment_at(frame, read.__time);
    for (const pair *kept = oldest; kept <= newest; kept++)
        if (kept->__tag == read.__tag &&
            (kept->__time < segment.end || segment_at(frame, kept->__time).step == segment.step))
            return true;
    return false;
}

static u32 next_class(void)
{
    static u32 class;
    if (UNLIKELY(!++class)) {
        for (u32 number = 0; number < tags.count; number++)
            TAG(number << 2)->seen_in_class = 0;
        class = 1;
    }
    return class;
}

/* Works from the newest read back, gathering those that stay at the end of the block. */
INLINE u32 prune(pair *reads, u32 count)
{
    struct frame *frame = top;
    u32 kept = count, class = 0, class_start = UINT32_MAX, needless = 0;
    for (u32 i = count; i--;) {
        pair read = reads[i];
        if (read.__time < class_start) {
            frame = frame_at(frame, read.__time);
            class_start = frame->shape == __advise_leaf ? S.__clock : frame->iteration_start;
            class_start = read.__time < class_start ? frame->start : class_start;
            class = next_class();
        } else if (read.__tag == needless) {
            continue;
        }
        needless = 0;
        struct tag *tag = TAG(read.__tag);
        if (tag->seen_in_class != class) {
            tag->seen_in_class = class;
            tag->newest_kept = kept - 1;
        } else if (evident_step(frame, tag) != MANY_STEPS) {
            needless = read.__tag;
            continue;
        } else if (step_is_kept(frame, read, reads + kept, reads + tag->newest_kept)) {
            continue;
        }
        reads[--kept] = read;
    }
    for (u32 i = kept; kept && i < count; i++)
        reads[i - kept] = reads[i];
    return count - kept;
}

/* For when __advise_note_read could not. */
static __attribute__((noinline)) void add_read(cell *cell, u32 tag)
{
    struct block list;
    if (has_list(cell)) {
        list = list_of(cell);
        list.count = prune(PAIRS(list.start), list.count);
        if (2 * list.count >= capacity_of(list.size_class) && !enlarge(&list)) {
            set_list(cell, list);
            return;
        }
    } else {
        list = (struct block){take_block(0), 1, 0};
        if (!list.start)
            return;
        *PAIRS(list.start) = (pair){cell->__read_time, cell->__read_tag};
    }
    *PAIRS(list.start + list.count++) = (pair){S.__clock, tag};
    set_list(cell, list);
}
