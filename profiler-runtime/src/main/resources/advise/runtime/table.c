/* A hash table that only grows. Entries are numbered in order of arrival, and each starts with its
   key, a few 32-bit words. The entries alone are valid at every instant, so a signal handler can
   write them out. */

struct table {
    struct array entries;
    u32 count, slot_count;
    u32 *slots; /* entry number + 1 */
};

#define ENTRY(table, type, number) ((type *)(table).entries.items + (number))

/* The number of the entry with this key, which is added, otherwise zero, if it is new. */
#define INTERN(table, type, ...)                                                                   \
    intern(&(table), sizeof(type), (const u32[]){__VA_ARGS__},                                     \
           sizeof((const u32[]){__VA_ARGS__}) / sizeof(u32))

INLINE u32 hash_of(const u32 *key, u32 words)
{
    u64 hash = 0;
#pragma GCC unroll 4
    for (u32 i = 0; i < words; i += 2)
        hash += (key[i] | (i + 1 < words ? (u64)key[i + 1] << 32 : 0)) *
                (0x9e3779b97f4a7c15ul + i * 0x632be59bd9b4e019ul);
    return (u32)((hash ^ hash >> 29) * 0xbf58476d1ce4e5b9ul >> 32);
}

INLINE u32 *key_of(const struct table *table, u64 size, u32 number)
{
    return (u32 *)((char *)table->entries.items + size * number);
}

static void place_in_slots(struct table *table, u64 size, u32 words, u32 number)
{
    u32 slot = hash_of(key_of(table, size, number), words);
    while (table->slots[slot & (table->slot_count - 1)])
        slot++;
    table->slots[slot & (table->slot_count - 1)] = number + 1;
}

/* If there is no room the table only gets fuller, and tracing is about to stop. */
static void rehash(struct table *table, u64 size, u32 words)
{
    u32 slot_count = MAX(2 * table->slot_count, 4096);
    u32 *slots = (table->slots ? try_resize : resize)(0, 0, slot_count * sizeof(u32));
    if (!slots)
        return;
    release(table->slots, table->slot_count * sizeof(u32));
    table->slots = slots;
    table->slot_count = slot_count;
    for (u32 number = 0; number < table->count; number++)
        place_in_slots(table, size, words, number);
}

RARE u32 add_entry(struct table *table, u64 size, const u32 *key, u32 words)
{
    u32 number = table->count;
    if (2 * number >= table->slot_count)
        rehash(table, size, words);
    reserve(&table->entries, size * (number + 1));
    for (u32 i = 0; i < words; i++)
        key_of(table, size, number)[i] = key[i];
    place_in_slots(table, size, words, number);
    __atomic_store_n(&table->count, number + 1, __ATOMIC_RELEASE);
    return number;
}

INLINE u32 intern(struct table *table, u64 size, const u32 *key, u32 words)
{
    if (UNLIKELY(!table->count))
        return add_entry(table, size, key, words);
    for (u32 slot = hash_of(key, words);; slot++) {
        u32 found = table->slots[slot & (table->slot_count - 1)];
        if (UNLIKELY(!found))
            return add_entry(table, size, key, words);
        const u32 *other = key_of(table, size, found - 1);
        u32 difference = 0;
#pragma GCC unroll 8
        for (u32 i = 0; i < words; i++)
            difference |= other[i] ^ key[i];
        if (LIKELY(!difference))
            return found - 1;
    }
}
