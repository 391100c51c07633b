/* Reads the columns of a quiet leaf, which needs no frame. */

static __attribute__((noinline)) void read_list_quietly(u32 site, u32 k, u64 count, bool ends)
{
    struct column column = {.site = site, .low = UINT64_MAX};
    take_listed(&column, entries_of(k), 0, count, ends);
    if (column.entries) {
        find_bounds(&column, 0, count);
        read_listed(&column, 0, count);
    } else if (column.count) {
        read_walk(site, &column);
    }
    clear_listed(k, count);
}

static __attribute__((noinline)) void read_odd_walk(u32 site, const struct __advise_column *planned,
                                                    const u64 *words, u64 count)
{
    struct column walk;
    take_walk(&walk, planned, words, count);
    read_walk(site, &walk);
}

/* The order of reads does not matter here, so each set of rows stands alone but for the walks. */
INLINE void read_quietly(const struct __advise_plan *plan, const u64 *batch, struct region *loop,
                         u32 id, bool ends)
{
    u64 outer = S.__context;
    S.__clock += top == timed;
    S.__context = context_within(&loop->entry, OWN_STEP, id);
    const u64 *words = batch + __advise_walk_words;
    const struct __advise_column *planned = plan->__columns;
    for (u32 k = 0, sites = plan->__unit->__site; k < plan->__width;
         k++, words += planned++->__kind) {
        u32 site = sites + planned->__site;
        if (planned->__kind == __advise_listed) {
            read_list_quietly(site, k, batch[__advise_rows_word] - rows_taken, ends);
            continue;
        }
        u64 size = size_in(*words), count = rows_of_walk(batch, k);
        if (!ends || !count || !size)
            continue;
        if (UNLIKELY(!is_plain_walk(planned))) {
            read_odd_walk(site, planned, words, count);
        } else {
            count = planned->__step ? count : 1;
            read_contiguous(site, address_in(*words) - (count - 1) * size, size, count);
        }
    }
    S.__context = outer;
}
