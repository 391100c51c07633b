/* A cell: the time and tag of the last write to some bytes, and the reads since.

   A cell holds one read itself. More go into a list in the pool: the cell's read time is then the
   index of the list's next free entry, and its read tag has LIST_BIT, the size class and the room
   left. So a read is added without looking at the list. Reads with one tag are in the order of
   time.

   Cells may share a list, which is then never changed. Its first free entry counts the holders. */

#define LIST_BIT 0x80000000u
#define SHARED_BIT 0x40000000u
#define SIZE_CLASS_SHIFT 25
#define LIST_ROOM ((1u << SIZE_CLASS_SHIFT) - 1)

typedef struct {
    u32 write_time, write_tag;
    union {
        struct {
            u32 read_time, read_tag;
        };
        u64 reads; /* 0 for none */
    };
} cell;

INLINE bool has_list(const cell *cell)
{
    return cell->read_tag & LIST_BIT;
}

INLINE bool is_shared(const cell *cell)
{
    return cell->read_tag >= (LIST_BIT | SHARED_BIT);
}

INLINE u32 *holders_of(const cell *cell)
{
    return &PAIRS(cell->read_time)->time;
}

INLINE struct block list_of(const cell *cell)
{
    u32 size_class = cell->read_tag >> SIZE_CLASS_SHIFT & 31;
    u32 count = capacity_of(size_class) - (cell->read_tag & LIST_ROOM);
    return (struct block){cell->read_time - count, count, size_class};
}

/* A list that starts at 0 found no room, and tracing is about to stop. */
INLINE void set_list(cell *cell, struct block list)
{
    cell->read_time = list.start + list.count;
    cell->read_tag = LIST_BIT | list.size_class << SIZE_CLASS_SHIFT |
                     (capacity_of(list.size_class) - list.count);
    if (UNLIKELY(!list.start))
        cell->reads = 0;
}

INLINE void drop_reads(cell *cell)
{
    if (has_list(cell) && !(is_shared(cell) && --*holders_of(cell))) {
        struct block list = list_of(cell);
        give_block(list.start, list.size_class);
    }
    cell->reads = 0;
}

static __attribute__((noinline)) void start_sharing(cell *cell)
{
    struct block list = list_of(cell);
    if (list.count == capacity_of(list.size_class) && !enlarge(&list)) {
        cell->reads = 0;
        return;
    }
    set_list(cell, list);
    cell->read_tag |= SHARED_BIT;
    *PAIRS(cell->read_time) = (pair){2, 0};
}

/* Returns the cell's reads, for one more holder. */
INLINE u64 share_reads(cell *cell)
{
    if (is_shared(cell))
        ++*holders_of(cell);
    else if (has_list(cell))
        start_sharing(cell);
    return cell->reads;
}

/* Makes a shared list the cell's own, with room for one more read. */
INLINE void own_list(cell *cell)
{
    struct block list = list_of(cell);
    set_list(cell, --*holders_of(cell) ? copy_block(list, list.size_class) : list);
}

INLINE bool same_reads(const cell *a, const cell *b)
{
    if (a->reads == b->reads || !has_list(a) || !has_list(b))
        return a->reads == b->reads;
    struct block left = list_of(a), right = list_of(b);
    if (left.count != right.count)
        return false;
    for (u32 i = 0; i < left.count; i++) {
        pair one = *PAIRS(left.start + i), other = *PAIRS(right.start + i);
        if (one.time != other.time || one.tag != other.tag)
            return false;
    }
    return true;
}
