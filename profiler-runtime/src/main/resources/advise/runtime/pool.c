/* Blocks of pairs of 32-bit words, named by their index so that the pool can move. A block of size
   class n holds 4 << n pairs. Freed blocks are kept for reuse, linked through their first word. */

#define SIZE_CLASSES 25

typedef struct __advise_read pair;

static struct array pool;
static u64 pool_used = 8; /* no block starts at 0 */
static u32 free_blocks[SIZE_CLASSES];

#define PAIRS(start) ((pair *)pool.items + (start))

INLINE u32 capacity_of(u32 size_class)
{
    return 4u << size_class;
}

INLINE void give_block(u32 start, u32 size_class)
{
    PAIRS(start)->__time = free_blocks[size_class];
    free_blocks[size_class] = start;
}

/* Returns 0 if there is no room. */
INLINE u32 take_block(u32 size_class)
{
    if (UNLIKELY(size_class >= SIZE_CLASSES)) {
        exhaust();
        return 0;
    }
    u32 start = free_blocks[size_class];
    if (start) {
        free_blocks[size_class] = PAIRS(start)->__time;
        __builtin_prefetch(PAIRS(free_blocks[size_class]), 1);
        return start;
    }
    if (size_class && pool_used % capacity_of(1)) { /* start at a cache line */
        give_block((u32)pool_used, 0);
        pool_used += capacity_of(0);
    }
    u64 end = pool_used + capacity_of(size_class);
    if (UNLIKELY(end > UINT32_MAX || !reserve(&pool, end * sizeof(pair)))) {
        exhaust();
        return 0;
    }
    S.__lists = pool.items;
    start = (u32)pool_used;
    pool_used = end;
    return start;
}

/* Returns a block with the same pairs, or one that starts at 0 if there is no room. */
static struct block copy_block(struct block block, u32 size_class)
{
    u32 start = take_block(size_class);
    for (u32 i = 0; start && i < block.count; i++)
        *PAIRS(start + i) = *PAIRS(block.start + i);
    return (struct block){start, block.count, size_class};
}

/* Moves the pairs to a block of twice the size, if there is room. */
static bool enlarge(struct block *block)
{
    struct block larger = copy_block(*block, block->start ? block->size_class + 1 : 0);
    if (!larger.start)
        return false;
    if (block->start)
        give_block(block->start, block->size_class);
    *block = larger;
    return true;
}
