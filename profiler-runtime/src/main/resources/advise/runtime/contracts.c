/* The hooks around a call to a function with a contract. Each pointer argument is a loan.

   If the callee is not traced, the contract stands in for it: the call reads and writes whole
   objects, and a checksum tells whether it changed one that it may only read. If it is traced,
   the contract is only tested: marks show which bytes the call read, wrote or left alone. */

struct loan {
    u32 call, argument, terms, site, depth;
    u64 pointer;
    long size;
    struct extent extent;
    bool further, watched;
    u64 checksum, entries, allocations;
};

/* Those of the calls under way. Each call opens with one for itself, which has no pointer. */
static struct array loan_array;
static u32 loan_count;

#define LOAN(index) ((struct loan *)loan_array.items + (index))
#define FOR_EACH_LOAN(each, first)                                                                 \
    for (struct loan *each = LOAN((first) + 1); each < LOAN(loan_count); each++)

static void add_loan(struct loan loan)
{
    reserve(&loan_array, (loan_count + 1ul) * sizeof loan);
    *LOAN(loan_count++) = loan;
}

static void lend(struct loan loan, bool follows)
{
    loan.extent = extent_at(loan.pointer);
    observe_in_loops(REACHED, loan.call, loan.argument, loan.extent.object);
    add_loan(loan);
    if (!follows || !(loan.terms & __advise_deep))
        return;
    const struct reach *reach = reach_from(loan.extent);
    loan.further = true;
    for (u32 i = 0; i < reach->count; i++) {
        loan.extent = reach->extents[i];
        *effort_of(loan.call) += loan.extent.size / 32;
        if (i) {
            observe_in_loops(REACHED_FURTHER, loan.call, loan.argument, loan.extent.object);
            add_loan(loan);
        }
    }
    if (!reach->complete)
        observe(SKIPPED, loan.call, loan.argument, 0, 0);
}

/* The bytes that ADVISE_KILLS speaks of. A pointer into the midst of an object cannot mean all. */
static struct extent overwritten_by(const struct loan *loan)
{
    if (!(loan->terms & __advise_kills))
        return (struct extent){loan->extent.start, 0, 0};
    if (loan->size <= 0 && loan->pointer == loan->extent.start)
        return loan->extent;
    u64 size = (u64)(loan->size < 0 ? -loan->size : loan->size);
    return (struct extent){loan->pointer, MIN(size, end_of(loan->extent) - loan->pointer),
                           loan->extent.object};
}

/* Another argument may then be the one through which the object is used. */
static bool is_lent_twice(const struct loan *loan, u32 first)
{
    FOR_EACH_LOAN(other, first)
    if (other->argument != loan->argument && other->extent.start == loan->extent.start &&
        (other->terms | loan->terms) & __advise_writes)
        return true;
    return false;
}

/* Bytes that a write may leave as they were count as read. */
static void stand_in(u32 first)
{
    FOR_EACH_LOAN(loan, first)
    {
        struct extent all = loan->extent, dead = overwritten_by(loan);
        *effort_of(loan->call) += count_pieces(all);
        access_range(false, loan->site, all.start, dead.start - all.start);
        access_range(false, loan->site, end_of(dead), end_of(all) - end_of(dead));
    }
    FOR_EACH_LOAN(loan, first)
    if (loan->terms & __advise_writes)
        access_range(true, loan->site + 1, loan->extent.start, loan->extent.size);
}

static void watch_untraced(struct loan *loan)
{
    /* A checksum costs more than all else here, so it gets a budget of its own. */
    static u64 summed;
    loan->watched = !(loan->terms & __advise_writes) && is_readable(loan->extent) &&
                    summed <= FREE_EFFORT + S.__work;
    if (loan->watched) {
        loan->checksum = checksum_of(loan->extent);
        summed += loan->extent.size;
    }
}

static struct mark mark_of(const struct loan *loan)
{
    return (struct mark){loan->call, loan->argument, !!(loan->terms & __advise_kills), 0};
}

static void watch_traced(struct loan *loan)
{
    bool anything = loan->terms & __advise_reads && loan->terms & __advise_writes;
    loan->watched = !anything && loan->extent.object && !CALL(loan->call)->active;
    if (loan->terms & __advise_kills)
        loan->extent = overwritten_by(loan);
    if (loan->watched)
        change_marks(loan->extent, mark_of(loan), true);
}

void __advise_contract(unsigned call, unsigned terms, void (*function)(void), int count, ...)
{
    if (!S.__directory)
        return;
    begin();
    /* A longjmp leaves loans behind. */
    while (loan_count && LOAN(loan_count - 1)->depth >= top_index)
        loan_count--;
    if (function && target_at((u64)function)->id)
        terms |= __advise_traced;
    bool traced = terms & __advise_traced, affordable = is_affordable(call);
    u32 first = loan_count;
    add_loan((struct loan){.call = call,
                           .terms = terms,
                           .depth = top_index,
                           .entries = CALL(call)->instances,
                           .allocations = allocation_count});
    va_list list;
    va_start(list, count);
    for (int i = 0; i < count; i++) {
        struct loan loan = {.call = call, .depth = top_index};
        loan.argument = va_arg(list, unsigned);
        loan.terms = va_arg(list, unsigned);
        loan.site = va_arg(list, unsigned);
        loan.pointer = (u64)va_arg(list, const void *);
        loan.size = va_arg(list, long);
        if (loan.pointer)
            lend(loan, !traced && affordable);
    }
    va_end(list);
    if (!traced && affordable)
        stand_in(first);
    FOR_EACH_LOAN(loan, first)
    {
        if (!affordable)
            observe(SKIPPED, call, loan->argument,
                    loan->terms & __advise_deep ? 0 : loan->extent.object, 0);
        else if (!is_lent_twice(loan, first))
            (traced ? watch_traced : watch_untraced)(loan);
    }
    end_checked();
}

/* Padding is shorter than this. */
#define LEAST_MEMBERS 8

static void inspect(const struct loan *loan)
{
    u64 least = loan->terms & __advise_padded ? LEAST_MEMBERS : 1, kept = 0;
    for (u64 address = loan->extent.start; address < end_of(loan->extent);) {
        u64 page = *page_at(address), until = MIN(end_of(piece_at(address)), end_of(loan->extent));
        const struct tag *writer = TAG(
            is_ready(page) ? writer_of(head_over(page, address % PAGE_BYTES)) : uniform_tag(page));
        bool marked = has_mark(writer->mark, loan->call, loan->argument);
        kept = marked ? kept + until - address : 0;
        if (!marked && !(loan->terms & __advise_writes))
            observe(CHANGED, loan->call, loan->argument, loan->extent.object, writer->site);
        else if (kept >= least && loan->terms & __advise_kills)
            observe(KEPT, loan->call, loan->argument, loan->extent.object, writer->site);
        address = until;
    }
    if (!(loan->terms & __advise_kills))
        change_marks(loan->extent, mark_of(loan), false);
}

static void settle(const struct loan *loan, const struct loan *opening)
{
    if (opening->terms & __advise_traced)
        inspect(loan);
    else if (CALL(loan->call)->instances != opening->entries ||
             piece_at(loan->extent.start).object != loan->extent.object)
        return; /* a callback may have changed it */
    else if (checksum_of(loan->extent) != loan->checksum)
        observe(CHANGED, loan->call, loan->argument, loan->extent.object, 0);
    observe(TESTED, loan->call, loan->argument, loan->extent.object, 0);
}

static void test_alias(const struct loan *loan, u64 result)
{
    struct extent all = extent_at(loan->pointer);
    bool within = all.object ? result - all.start <= all.size : !piece_at(result).object;
    if (!within)
        observe(RESULT_ELSEWHERE, loan->call, loan->argument, piece_at(result).object, 0);
}

static void construct(const struct loan *opening, u64 result, u64 size)
{
    struct extent made = extent_at(result);
    bool traced = opening->terms & __advise_traced;
    struct heap_block block = block_at(made.start);
    if (OBJECT(made.object)->variable ||
        (traced && block.address && (int)(block.serial - (u32)opening->allocations) <= 0))
        observe(RESULT_OLD, opening->call, 0, made.object, 0);
    else if (!traced && CALL(opening->call)->instances == opening->entries)
        allocate(opening->call, result, MAX(size, 1));
}

void __advise_returned(unsigned call, const volatile void *result, long size)
{
    if (!S.__directory)
        return;
    begin();
    u32 first = loan_count;
    while (first && LOAN(first - 1)->depth >= top_index)
        first--;
    if (first < loan_count && LOAN(first)->call == call) {
        FOR_EACH_LOAN(loan, first)
        {
            if (loan->depth > top_index)
                break;
            if (loan->watched)
                settle(loan, LOAN(first));
            if (result && loan->terms & __advise_aliased && !loan->further)
                test_alias(loan, (u64)result);
        }
        if (result && LOAN(first)->terms & __advise_constructs)
            construct(LOAN(first), (u64)result, (u64)size);
    }
    loan_count = first;
    end_checked();
}
