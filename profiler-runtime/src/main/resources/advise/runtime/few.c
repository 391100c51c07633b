/* An instance of a leaf with so few rows that they are played as they came. */

#define FEWEST_GROUPED_ROWS 8

static __attribute__((noinline)) void finish_few(const struct __advise_plan *plan, const u64 *batch,
                                                 u32 id)
{
    const struct __advise_column *planned = plan->__columns;
    const u32 width = plan->__width, sites = plan->__unit->__site;
    const u64 rows = batch[__advise_rows_word], *words = batch + __advise_walk_words;
    push_batch(batch, id);
    for (u32 k = 0; k < width; k++) {
        struct column walk = {0};
        if (planned[k].__kind != __advise_listed)
            words = take_walk(&walk, &planned[k], words, rows_of_walk(batch, k));
        for (u64 row = 0; row < walk.count; row++)
            entries_of(k)[row] = walk.first + (u64)walk.stride * row;
    }
    for (u64 row = 0; row < rows && LIKELY(!exhausted); row++) {
        S.__clock++;
        u64 *place = entries_of(0) + row;
        for (const struct __advise_column *column = planned; column < planned + width;
             column++, place += __advise_column_gap) {
            u64 entry = *place;
            *place = 0;
            if (entry)
                play_access(column->__writes, sites + column->__site, entry);
        }
    }
    pop_loop(batch[__advise_failed_word]);
}
