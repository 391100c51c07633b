/* The heap while the runtime rests.

   Every block's size is kept, for a free within the focus. Names cost shadow memory, so they go to
   the large blocks and to the first few of each call. The rest count as untraced code's. */

#define NAMED_PER_CALL 256
#define ALWAYS_NAMED_BYTES (1u << 16)
#define SMALL_ALIGNMENT 16
#define AREA_BYTES (1ul << 22)

/* Small blocks come by the million, and the table of blocks would cost more than malloc does. Their
   sizes are kept in a byte for each aligned address instead. */
struct area {
    u32 number;
    unsigned char *sizes;
};

/* Null where no size can be kept, or where none has been and `make` is false. */
static unsigned char *small_size_at(u64 address, bool make)
{
    static struct table areas;
    static struct area *last;
    u32 number = (u32)(address / AREA_BYTES);
    if (address % SMALL_ALIGNMENT)
        return 0;
    if (UNLIKELY(!last || last->number != number)) {
        u32 entry = INTERN(areas, struct area, number);
        last = ENTRY(areas, struct area, entry);
    }
    if (UNLIKELY(!last->sizes) && make)
        last->sizes = try_resize(0, 0, AREA_BYTES / SMALL_ALIGNMENT);
    return last->sizes ? last->sizes + address % AREA_BYTES / SMALL_ALIGNMENT : 0;
}

static u64 take_small_size(u64 address)
{
    unsigned char *kept = small_size_at(address, false);
    u64 size = kept ? *kept : 0;
    if (size)
        *kept = 0;
    return size;
}

static void list_unnamed(u64 address, u64 size)
{
    add_heap_block((struct heap_block){.address = address, .size = size, .fresh_tag = FOREIGN_TAG});
}

static void list_if_small(u64 address)
{
    u64 size = take_small_size(address);
    if (size && !block_at(address).address)
        list_unnamed(address, size);
}

static void allocate_at_rest(u32 call, u64 address, u64 size)
{
    static unsigned short named[1024];
    unsigned short *count = &named[call % 1024];
    if (busy || exhausted)
        return;
    if ((size >= ALWAYS_NAMED_BYTES || *count < NAMED_PER_CALL) && wake()) {
        *count += size < ALWAYS_NAMED_BYTES;
        __advise_allocate(call, (void *)address, (long)size);
        rest();
    } else if (resting) {
        begin();
        unsigned char *kept = size <= UCHAR_MAX ? small_size_at(address, true) : 0;
        if (kept)
            *kept = (unsigned char)size;
        else
            list_unnamed(address, size);
        end();
    }
}

static void free_at_rest(u64 address)
{
    if (busy || exhausted)
        return;
    begin();
    take_small_size(address);
    struct heap_block block = remove_heap_block(address);
    end();
    if (block.address && block.fresh_tag != FOREIGN_TAG && wake()) {
        begin();
        reset(address, block.size, FOREIGN_TAG);
        end_checked();
        rest();
    }
}

static void move_at_rest(u32 call, u64 old, u64 new, u64 size)
{
    if (old)
        free_at_rest(old);
    if (new &&resting)
        allocate_at_rest(call, new, size);
}

static void map_at_rest(long result, long size, long protection, long flags, long file, long offset)
{
    if (wake()) {
        __advise_mapped(result, size, protection, flags, file, offset);
        rest();
    }
}
