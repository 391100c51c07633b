/* Blocks of pairs of 32-bit words, named by their index so that the pool can move. A block of size
   class n holds 2 << n pairs. Freed blocks are kept for reuse, linked through their first word. */

#define SIZE_CLASSES 25
#define LINE_CLASS 2 /* a block of this class fills a cache line */

typedef struct {
    u32 time, tag;
} pair;

static struct array pool;
static u64 pool_used = 8; /* no block starts at 0 */
static long pool_taken;   /* bytes, less those given back */
static u32 free_blocks[SIZE_CLASSES + 1];

#define PAIRS(start) ((pair *)pool.items + (start))

INLINE u32 capacity_of(u32 size_class)
{
    return 2u << size_class;
}

INLINE void link_block(u32 start, u32 size_class)
{
    PAIRS(start)->time = free_blocks[size_class];
    free_blocks[size_class] = start;
}

INLINE void give_block(u32 start, u32 size_class)
{
    link_block(start, size_class);
    pool_taken -= capacity_of(size_class) * sizeof(pair);
}

static u32 split_block(u32 larger, u32 size_class)
{
    u32 start = free_blocks[larger];
    free_blocks[larger] = PAIRS(start)->time;
    while (larger-- > size_class)
        link_block(start + capacity_of(larger), larger);
    return start;
}

/* Smaller blocks come a cache line at a time, so none lies across two. */
static __attribute__((noinline)) u32 new_block(u32 size_class)
{
    for (u32 larger = size_class + 1; larger < SIZE_CLASSES; larger++)
        if (free_blocks[larger])
            return split_block(larger, size_class);
    u64 end = pool_used + capacity_of(MAX(size_class, LINE_CLASS));
    if (size_class >= SIZE_CLASSES || end > UINT32_MAX || !reserve(&pool, end * sizeof(pair))) {
        exhaust();
        return 0;
    }
    u32 start = (u32)pool_used;
    pool_used = end;
    while ((end -= capacity_of(size_class)) > start)
        link_block((u32)end, size_class);
    return start;
}

/* Returns 0 if there is no room. */
INLINE u32 take_block(u32 size_class)
{
    u32 start = free_blocks[size_class];
    pool_taken += capacity_of(size_class) * sizeof(pair);
    if (!start)
        return new_block(size_class);
    free_blocks[size_class] = PAIRS(start)->time;
    __builtin_prefetch(PAIRS(free_blocks[size_class]), 1);
    return start;
}

/* The smallest class that holds so many pairs. */
INLINE u32 class_for(u32 count)
{
    return 31 - (u32)__builtin_clz((count - 1) | 1);
}

/* Returns a block with the same pairs, or one that starts at 0 if there is no room. */
INLINE struct block copy_block(struct block block, u32 size_class)
{
    u32 start = take_block(size_class);
    for (u32 i = 0; start && i < block.count; i += 2)
        __builtin_memcpy(PAIRS(start + i), PAIRS(block.start + i), 2 * sizeof(pair));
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
