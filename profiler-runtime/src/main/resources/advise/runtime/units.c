/* The loaded units, and what is kept for each of their regions, calls and variables.

   These are numbered across the process from 1, in the order of loading. Any thread may list a
   unit; only the traced thread adopts it, which makes its records. */

#define MOST_REGIONS (1u << 22)

struct unit {
    struct unit *next;
    struct __advise_unit *loaded; /* null once it is unloaded */
    struct __advise_unit copy;    /* points into the unit, or to copies that outlive it */
    bool counters_copied;
};

struct tally {
    u64 instances, empty_instances, iterations, most_iterations, work, longest_iteration;
    unsigned __int128 iteration_squares;
};

/* A block of the pool; see pool.c. */
struct block {
    u32 start, count, size_class;
};

/* The place of the frame from which a loop or a call was last entered, and the context within. */
struct last_entry {
    u64 from, context;
};

struct region {
    u32 parent, function, depth, shape;
    u32 innermost, outermost; /* its active frames, or 0 */
    struct last_entry entry;
    u32 only_step;             /* of all children that its frames have logged, or MANY_STEPS */
    bool recursive;            /* it has had two frames at once */
    u32 last_from, last_until; /* the last iteration of the instance that ended last */
    struct block ended;        /* the times of ended instances within the outermost */
    u64 work_at_entry, first_ended;
    struct tally tally;
};

struct call {
    u32 outer, active;
    struct last_entry entry;
    u64 noted_context, noted_address; /* the last that it was recorded for, context + 1 */
    u64 instances, work, work_at_entry, spent, last_ran;
    u64 after; /* the calls that came before it in one iteration or call of its region */
};

struct variable {
    u32 fresh_tag;
    u64 size;
};

static struct unit *units, *last_unit, *last_adopted;
static u32 unit_count, loaded_count, adopted_count;
static struct __advise_unit next_bases = {
    .__region = 1, .__call = 1, .__site = 1, .__variable = 1, .__target = 1};
static struct array region_array, call_array, variable_array, light_array;
static u32 region_count, call_count;

#define REGION(id) ((struct region *)region_array.items + (id))
#define CALL(id) ((struct call *)call_array.items + (id))
#define LIGHT_CALL(id) ((struct __advise_light *)light_array.items + 2ul * (id))
#define LIGHT_FUNCTION(id) (LIGHT_CALL(id) + 1)
#define VARIABLE(id) ((struct variable *)variable_array.items + (id))

/* Written by any thread, so it never moves. */
enum { RAN_ELSEWHERE = 1, RAN_AFTER_STOP = 2 };
static unsigned char ran_untraced[MOST_REGIONS];

static u32 claim(unsigned *next, u32 count)
{
    *next += count;
    return *next - count;
}

/* The caller holds the lock. */
static bool list_unit(struct __advise_unit *loaded)
{
    struct unit *unit = keep(sizeof *unit);
    if (!unit || next_bases.__region + loaded->__region_count > MOST_REGIONS)
        return false;
    loaded->__region = claim(&next_bases.__region, loaded->__region_count);
    loaded->__call = claim(&next_bases.__call, loaded->__call_count);
    loaded->__site = claim(&next_bases.__site, loaded->__site_count);
    loaded->__variable = claim(&next_bases.__variable, loaded->__variable_count);
    loaded->__target = claim(&next_bases.__target, loaded->__target_count);
    loaded->__number = ++unit_count;
    loaded->__record = unit;
    *unit = (struct unit){.loaded = loaded, .copy = *loaded};
    *(last_unit ? &last_unit->next : &units) = unit;
    last_unit = unit;
    loaded_count++;
    return true;
}

static void *copy_of(const void *original, u64 size)
{
    char *copy = keep(size);
    for (u64 i = 0; copy && i < size; i++)
        copy[i] = ((const char *)original)[i];
    return copy;
}

/* From here on the unit's own counting no longer shows. The caller holds the lock. */
static void freeze_counters(struct unit *unit)
{
    if (!unit->counters_copied)
        unit->copy.__counters =
            copy_of(unit->copy.__counters, unit->copy.__counter_count * sizeof(unsigned long));
    unit->counters_copied = true;
}

/* Takes copies of what the profile needs, since the unit's memory may be about to go. */
static void detach_unit(struct unit *unit)
{
    u64 identity_size = 1;
    while (unit->copy.__identity[identity_size - 1])
        identity_size++;
    freeze_counters(unit);
    unit->copy.__identity = copy_of(unit->copy.__identity, identity_size);
    unit->copy.__model = copy_of(unit->copy.__model, unit->copy.__model_size);
    unit->loaded = 0;
    loaded_count--;
}

static void make_regions(const struct __advise_unit *unit)
{
    for (u32 i = 0; i < unit->__region_count; i++) {
        struct region *region = REGION(unit->__region + i);
        int parent = unit->__regions[i].__parent;
        region->shape = (u32)unit->__regions[i].__shape;
        region->parent = parent < 0 ? 0 : unit->__region + (u32)parent;
        region->function = parent < 0 ? unit->__region + i : REGION(region->parent)->function;
        region->depth = parent < 0 ? 0 : REGION(region->parent)->depth + 1;
    }
}

static bool make_records(const struct unit *unit)
{
    const struct __advise_unit *own = &unit->copy;
    u32 regions = own->__region + own->__region_count, calls = own->__call + own->__call_count;
    u32 variables = own->__variable + own->__variable_count;
    if (!reserve(&region_array, regions * sizeof(struct region)) ||
        !reserve(&call_array, calls * sizeof(struct call)) ||
        !reserve(&light_array, 2ul * MAX(regions, calls) * sizeof(struct __advise_light)) ||
        !reserve(&variable_array, variables * sizeof(struct variable)))
        return false;
    if (unit->loaded) {
        make_regions(own);
        for (u32 i = 0; i < own->__call_count; i++)
            LIGHT_CALL(own->__call + i)->__outer = CALL(own->__call + i)->outer =
                own->__call + (own->__outer_calls[i] < 0 ? i : (u32)own->__outer_calls[i]);
    }
    region_count = regions;
    call_count = calls;
    return true;
}
