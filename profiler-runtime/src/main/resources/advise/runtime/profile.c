/* Writes this process's run, and the models of its units, as docs/profile-format.md describes.

   Writing changes nothing, so it may happen at any point and more than once: before an exec that
   then fails, say. Each time replaces the same file. */

#define FORMAT_VERSION 2

static struct {
    long process; /* a vfork child shares this memory, and must not write */
    u64 started;
    struct text name, directory, input;
    struct array command;
    u64 command_size;
    const char *stopped; /* why tracing stopped early, or null */
    bool threads, focused, failed;
    /* The traced thread's state, or a copy from when tracing stopped. */
    const struct __advise_state *state;
} run;

/* From the link: words that each end with a zero byte, and then an empty one. */
extern const char __advise_link[] __attribute__((weak));

static void read_command(void)
{
    long file = KERNEL(SYS_openat, AT_FDCWD, "/proc/self/cmdline", O_RDONLY | O_CLOEXEC, 0);
    for (long size = 1; size > 0; run.command_size += (u64)MAX(size, 0)) {
        reserve(&run.command, run.command_size + PATH_MAX);
        size = KERNEL(SYS_read, file, (char *)run.command.items + run.command_size, PATH_MAX, 0);
    }
    KERNEL(SYS_close, file, 0, 0, 0);
}

static void remember_launch(void)
{
    read_command();
    long size = KERNEL(SYS_getcwd, run.directory.bytes, PATH_MAX, 0, 0);
    run.directory.length = (u64)MAX(size - 1, 0);
    size = KERNEL(SYS_readlinkat, AT_FDCWD, "/proc/self/fd/0", run.input.bytes, PATH_MAX);
    run.input.length = (u64)MAX(size, 0);
}

static void put_focus(void);

static void name_run(void)
{
    u32 random = 0;
    KERNEL(SYS_getrandom, &random, sizeof random, 1 /* GRND_NONBLOCK */, 0);
    run.process = process_id();
    run.started = nanoseconds(CLOCK_REALTIME);
    run.name.length = 0;
    append_number(&run.name, run.started / 1000);
    append(&run.name, "-");
    append_number(&run.name, (u64)run.process);
    append(&run.name, "-");
    append_number(&run.name, random);
}

static long write_model(const struct __advise_unit *unit)
{
    if (!unit->__identity || !unit->__model || (unit->__counter_count && !unit->__counters))
        return -ENOMEM;
    name_output("/units/", unit->__identity, ".unit");
    if (output_exists(unit->__model_size))
        return 0;
    open_output("/units/", run.name.bytes);
    put_bytes(unit->__model, unit->__model_size);
    return close_output();
}

static void put_launch(void)
{
    put_text(&run.directory);
    put_text(&run.input);
    u64 size = 0;
    while (__advise_link && __advise_link[size])
        while (__advise_link[size++]) {
        }
    put(size);
    put_bytes(__advise_link, size);
}

static void put_units(void)
{
    static struct text identity;
    put(unit_count);
    for (const struct unit *unit = units; unit; unit = unit->next) {
        assign(&identity, unit->copy.__identity);
        put_text(&identity);
    }
    for (const struct unit *unit = units; unit; unit = unit->next)
        for (u32 i = 0; i < unit->copy.__counter_count; i++)
            put(unit->copy.__counters[i]);
}

/* Counts the active instances as if they ended now. */
static struct tally final_tally(const struct region *region)
{
    struct tally tally = region->tally;
    if (region->outermost)
        tally.work += run.state->__work - region->work_at_entry;
    u32 above = top_index + 1;
    for (u32 i = region->innermost; region->depth && i && i < above; i = FRAME(i)->outer_instance) {
        u64 laps = i == top_index ? run.state->__laps : 0;
        bool unknown = batch_lags && i == top_index;
        count_instance(&tally, FRAME(i)->inherited,
                       unknown ? 0 : iteration_at(FRAME(i), run.state->__clock) + laps);
        above = i;
    }
    return tally;
}

static void put_region(u32 id)
{
    static const struct region never_adopted;
    const struct region *region = id < region_count ? REGION(id) : &never_adopted;
    struct tally tally = final_tally(region);
    tally.instances += id < region_count ? LIGHT_FUNCTION(id)->__instances : 0;
    if (top != timed && timed[1].region == id)
        tally.work += light_work_at_entry;
    else if (id < region_count)
        tally.work += LIGHT_FUNCTION(id)->__work;
    bool untraced = ran_untraced[id] & RAN_ELSEWHERE || (ran_untraced[id] && !tally.instances);
    bool traced = tally.instances || tally.work;
    put(traced | untraced << 1);
    if (!traced)
        return;
    put(tally.instances);
    put(tally.empty_instances);
    put(tally.iterations);
    put(tally.most_iterations);
    put(tally.work);
    put(tally.longest_iteration);
    put((u64)(tally.iteration_squares >> 64));
    put((u64)tally.iteration_squares);
    put(region->first_ended);
}

static void put_call(u32 id)
{
    static const struct call never_adopted;
    const struct call *call = id < call_count ? CALL(id) : &never_adopted;
    struct __advise_light light = id < call_count ? *LIGHT_CALL(id) : (struct __advise_light){0};
    put(call->instances + light.__instances);
    put(call->work + light.__work + (call->active ? run.state->__work - call->work_at_entry : 0));
    put(call->spent);
    put(call->last_ran);
    put(call->after | light.__after);
}

static u32 count_of(const struct table *table)
{
    return __atomic_load_n(&table->count, __ATOMIC_ACQUIRE);
}

static void put_words(const struct table *table, u32 count, u64 size)
{
    put(count);
    for (u64 i = 0; i < count * size / sizeof(u32); i++)
        put(((const u32 *)table->entries.items)[i]);
}

/* The traced thread may still be adding entries, and they name objects, so those are counted
   last. */
static void put_facts(void)
{
    u32 dependence_count = count_of(&dependences), usage_count = count_of(&usages);
    u32 observation_count = count_of(&observations), object_count = count_of(&objects);
    put(object_count);
    for (const struct object *object = OBJECT(0); object < OBJECT(object_count); object++) {
        put(object->variable);
        for (int i = 0; i < 3; i++)
            put(object->calls[i]);
        put(object->size);
    }
    put_words(&dependences, dependence_count, sizeof(struct dependence));
    put_words(&usages, usage_count, sizeof(struct usage));
    put_words(&outside_calls, count_of(&outside_calls), sizeof(struct outside_call));
    put_words(&observations, observation_count, sizeof(struct observation));
}

static long write_run(const char *cut_short)
{
    static struct text reason;
    name_output("/runs/", run.name.bytes, ".run");
    open_output("/runs/", run.name.bytes);
    put_bytes("ADVISRUN", 8);
    put(FORMAT_VERSION);
    put(run.started);
    put(run.command_size);
    put_bytes(run.command.items, run.command_size);
    assign(&reason, run.stopped ? run.stopped : cut_short);
    put_text(&reason);
    put(run.threads);
    put(run.focused);
    if (run.focused)
        put_focus();
    put_launch();
    put_units();
    for (u32 id = 1; id < next_bases.__region; id++)
        put_region(id);
    for (u32 id = 1; id < next_bases.__call; id++)
        put_call(id);
    put_facts();
    put_checksum();
    return close_output();
}

/* `cut_short` is why the run is partial, or empty. The caller holds the lock. */
static void write_profile(const char *cut_short)
{
    if (run.process != process_id())
        return;
    long error = 0;
    for (const struct unit *unit = units; unit && !error; unit = unit->next)
        error = write_model(&unit->copy);
    if (!error)
        error = write_run(cut_short);
    if (error && !run.failed)
        WARN("cannot write the profile to ", profile_directory.bytes, ": ", describe_error(error),
             "; set ADVISE_DIR to another directory");
    run.failed |= error != 0;
}
