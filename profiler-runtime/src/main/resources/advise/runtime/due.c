/* Makes the reads that have been put off, when their episode or their anchor ends. */

static __attribute__((noinline)) void finish_reads(void)
{
    end_repeat();
    while (walker_count)
        end_walk(&walkers[--walker_count]);
    play_pending();
    if (deepest_anchor == top_index)
        retire_planes();
    due_index = deepest_anchor;
}
