/* The live heap blocks by address, since free and realloc are not told a block's size. */

struct heap_block {
    u64 address, size;
    u32 fresh_tag;
    u32 serial; /* tells whether it is newer than a call */
};

static struct heap_block *heap_blocks;
static u64 heap_slots, heap_block_count, allocation_count;

/* Blocks that lie close together get slots close together. */
INLINE u64 home_of(u64 address)
{
    return (((address >> 8) * 0x9e3779b97f4a7c15ul >> 24) + (address >> 4 & 15)) & (heap_slots - 1);
}

/* The block's slot, or the empty one where it would go. */
INLINE struct heap_block *slot_of(u64 address)
{
    u64 slot = home_of(address);
    while (heap_blocks[slot].address && heap_blocks[slot].address != address)
        slot = (slot + 1) & (heap_slots - 1);
    return &heap_blocks[slot];
}

RARE bool add_heap_slots(void)
{
    struct heap_block *old = heap_blocks;
    u64 old_slots = heap_slots, slots = MAX(2 * heap_slots, 1024);
    struct heap_block *new = try_resize(0, 0, slots * sizeof *new);
    if (!new)
        return false;
    prefer_huge_pages(new, slots * sizeof *new);
    heap_blocks = new;
    heap_slots = slots;
    for (u64 i = 0; i < old_slots; i++)
        if (old[i].address)
            *slot_of(old[i].address) = old[i];
    release(old, old_slots * sizeof *old);
    return true;
}

static void add_heap_block(struct heap_block block)
{
    if (2 * heap_block_count >= heap_slots && !add_heap_slots())
        return;
    struct heap_block *slot = slot_of(block.address);
    heap_block_count += !slot->address;
    *slot = block;
    slot->serial = (u32)++allocation_count;
}

/* Returns the block, or one at address 0 if untraced code allocated it. */
static struct heap_block remove_heap_block(u64 address)
{
    if (!heap_slots)
        return (struct heap_block){0};
    u64 hole = (u64)(slot_of(address) - heap_blocks), mask = heap_slots - 1;
    struct heap_block block = heap_blocks[hole];
    if (!block.address)
        return (struct heap_block){0};
    for (u64 next = (hole + 1) & mask; heap_blocks[next].address; next = (next + 1) & mask)
        if (((next - home_of(heap_blocks[next].address)) & mask) >= ((next - hole) & mask)) {
            heap_blocks[hole] = heap_blocks[next];
            hole = next;
        }
    heap_blocks[hole].address = 0;
    heap_block_count--;
    return block;
}
