/* The runtime's own memory, which comes straight from the kernel and so stays out of the heap that
   it observes.

   Running out does not unwind anything. Past the budget, or when the kernel refuses and the spare
   has to be given up, `exhausted` is set; the operation under way finishes or gives up, and then
   tracing stops. */

#define HUGE_PAGE (2ul << 20)
#define SPARE_BYTES (24ul << 20)
#define LARGEST_STEP (8ul << 20)

static u64 memory_used, memory_budget;
static void *spare;
static bool exhausted;

static void exhaust(void)
{
    exhausted = true;
    S.__limit = 0;
}

static void *resize_mapping(void *old, u64 old_size, u64 size)
{
    long address = old ? KERNEL(SYS_mremap, old, old_size, size, MREMAP_MAYMOVE)
                       : kernel6(SYS_mmap, 0, (long)size, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return address < 0 ? 0 : (void *)address;
}

/* Returns null if there is no room. New bytes are zero. */
static void *try_resize(void *old, u64 old_size, u64 size)
{
    void *memory = resize_mapping(old, old_size, size);
    if (memory)
        memory_used += size - old_size;
    if (!memory || memory_used > memory_budget)
        exhaust();
    return memory;
}

/* For steps that the spare can cover. */
static void *resize(void *old, u64 old_size, u64 size)
{
    void *memory = try_resize(old, old_size, size);
    if (!memory && spare) {
        KERNEL(SYS_munmap, spare, SPARE_BYTES, 0, 0);
        spare = 0;
        memory = try_resize(old, old_size, size);
    }
    if (!memory) {
        WARN("out of memory");
        KERNEL(SYS_exit_group, 1, 0, 0, 0);
    }
    return memory;
}

static void release(void *memory, u64 size)
{
    if (memory) {
        KERNEL(SYS_munmap, memory, size, 0, 0);
        memory_used -= size;
    }
}

static void prefer_huge_pages(void *memory, u64 size)
{
    KERNEL(SYS_madvise, memory, size, MADV_HUGEPAGE, 0);
}

/* One aligned huge page, where the kernel has them: a fault for each 4 KiB of shadow would cost
   more than filling it. */
static void *huge_page(void)
{
    char *raw = resize(0, 0, 2 * HUGE_PAGE);
    char *aligned = (char *)(((u64)raw + HUGE_PAGE) & -HUGE_PAGE);
    release(raw, (u64)(aligned - raw));
    release(aligned + HUGE_PAGE, (u64)(raw + HUGE_PAGE - aligned));
    prefer_huge_pages(aligned, HUGE_PAGE);
    return aligned;
}

/* An array that moves as it grows. */
struct array {
    void *items;
    u64 bytes;
};

RARE bool grow(struct array *array, u64 needed)
{
    u64 bytes = (MAX(needed, array->bytes + MIN(array->bytes, LARGEST_STEP)) + 0xffff) & ~0xfffful;
    bool small = bytes - array->bytes <= LARGEST_STEP + 0xffff;
    u64 mask = lock();
    void *items = (small ? resize : try_resize)(array->items, array->bytes, bytes);
    if (items) {
        *array = (struct array){items, bytes};
        if (bytes > HUGE_PAGE)
            prefer_huge_pages(items, bytes);
    }
    unlock(mask);
    return items;
}

/* Fails only where it would add more than LARGEST_STEP. */
INLINE bool reserve(struct array *array, u64 bytes)
{
    return LIKELY(bytes <= array->bytes) || grow(array, bytes);
}

static void shrink(struct array *array, u64 most_bytes)
{
    u64 bytes = (most_bytes + 0xffff) & ~0xfffful;
    if (bytes < array->bytes) {
        release((char *)array->items + bytes, array->bytes - bytes);
        array->bytes = bytes;
    }
}

static void discard(struct array *array)
{
    release(array->items, array->bytes);
    *array = (struct array){0};
}

/* Memory that never moves and is never freed, for any thread that holds the lock; null if there
   is no room. */
static void *keep(u64 size)
{
    static char *next, *end;
    size = (size + 15) & -16ul;
    if (size >= (u64)(end - next)) {
        char *chunk = resize_mapping(0, 0, size + 0x10000);
        if (!chunk)
            return 0;
        next = chunk;
        end = chunk + size + 0x10000;
    }
    next += size;
    return next - size;
}
