/* The whole object that an address lies in, for annotations, which give no lengths.

   The shadow names the object of every byte, so an object is the run of bytes around the address
   that have the same one. Only blocks from one allocating call can adjoin, and their table parts
   them. */

struct extent {
    u64 start, size;
    u32 object; /* 0 for memory that traced code did not make, of which one byte is known */
};

/* The bytes around the address that share its head, or its page if that has no cells. */
static struct extent piece_at(u64 address)
{
    u64 page = address >> 47 || !directory[address >> 30] ? 0 : *page_at(address);
    u64 base = address - address % PAGE_BYTES;
    if (!is_ready(page))
        return (struct extent){base, PAGE_BYTES, TAG(uniform_tag(page))->object};
    const cell *head = head_over(page, address % PAGE_BYTES);
    return (struct extent){base + offset_of(head, page), bytes_of(head),
                           TAG(writer_of(head))->object};
}

INLINE u64 end_of(struct extent extent)
{
    return extent.start + extent.size;
}

INLINE bool holds(struct extent extent, u64 address)
{
    return address - extent.start < extent.size;
}

static struct extent run_around(u64 address)
{
    struct extent run = piece_at(address), next;
    while ((next = piece_at(run.start - 1)).object == run.object)
        run = (struct extent){next.start, run.size + next.size, run.object};
    while ((next = piece_at(end_of(run))).object == run.object)
        run.size += next.size;
    return run;
}

static bool is_still_run(struct extent run)
{
    return piece_at(run.start).object == run.object &&
           piece_at(end_of(run) - 1).object == run.object &&
           piece_at(run.start - 1).object != run.object &&
           piece_at(end_of(run)).object != run.object;
}

static struct heap_block block_at(u64 address)
{
    return heap_slots ? *slot_of(address) : (struct heap_block){0};
}

static struct extent extent_at(u64 address)
{
    static struct extent recent[64];
    u32 object = piece_at(address).object;
    if (!object)
        return (struct extent){address, 1, 0};
    struct heap_block block = block_at(address);
    if (block.size && TAG(block.fresh_tag)->object == object)
        return (struct extent){address, block.size, object};
    struct extent *run = &recent[object % 64];
    if (run->object != object || !holds(*run, address) || !is_still_run(*run))
        *run = run_around(address);
    for (u64 start = run->start; start <= address && !OBJECT(object)->variable;
         start += block.size) {
        block = block_at(start);
        if (!block.size)
            break;
        if (address - start < block.size)
            return (struct extent){start, block.size, object};
    }
    return *run;
}

/* A block at the start of a page may be a mapping with parts that cannot be read. */
static bool is_readable(struct extent extent)
{
    return extent.object && (OBJECT(extent.object)->variable || extent.start % PAGE_BYTES ||
                             extent.size < PAGE_BYTES);
}

/* The objects that a pointer leads to, its own first. */
#define MOST_REACHED 256

struct reach {
    u32 count;
    bool complete;
    struct extent extents[MOST_REACHED];
};

static void add_reached(struct reach *reach, u64 address)
{
    if (!piece_at(address).object)
        return;
    for (u32 i = reach->count; i--;)
        if (holds(reach->extents[i], address))
            return;
    if (reach->count == MOST_REACHED)
        reach->complete = false;
    else
        reach->extents[reach->count++] = extent_at(address);
}

/* Types are not known here, so any aligned word that could be a pointer counts as one. */
static const struct reach *reach_from(struct extent first)
{
    static struct reach reach;
    reach.count = 1;
    reach.complete = true;
    reach.extents[0] = first;
    for (u32 i = 0; i < reach.count; i++) {
        struct extent extent = reach.extents[i];
        if (!is_readable(extent)) {
            reach.complete &= !extent.object;
            continue;
        }
        for (u64 word = (extent.start + 7) & -8ul; word + 8 <= end_of(extent); word += 8)
            add_reached(&reach, *(const volatile u64 *)word);
    }
    return &reach;
}

static u64 count_pieces(struct extent extent)
{
    u64 count = 0;
    for (u64 address = extent.start; address < end_of(extent); count++)
        address = end_of(piece_at(address));
    return count;
}

static u64 checksum_of(struct extent extent)
{
    u64 sum = 0;
    for (u64 address = extent.start; address < end_of(extent); address++)
        sum = (sum ^ sum >> 31) * 0x9e3779b97f4a7c15ul + *(const volatile unsigned char *)address;
    return sum;
}
