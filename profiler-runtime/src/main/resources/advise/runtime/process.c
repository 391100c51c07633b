/* The life of the process: starting with the first unit, forking, and ending with the last. */

#define MEGABYTE (1ul << 20)
#define STARTING_BYTES (SPARE_BYTES + 16 * MEGABYTE)
#define STACK_BYTES (120 * MEGABYTE) /* Linux leaves 128 MB free below the main stack */

#define THREAD_STACK_BYTES (48 * MEGABYTE)

#ifndef ON_ANY_THREAD
#define ON_ANY_THREAD 0 /* else the thread that starts the runtime counts as the main one */
#endif

static enum { UNSTARTED, STARTED, UNABLE } runtime;

static const char *environment(const char *name)
{
    for (char **entry = environ; entry && *entry; entry++) {
        long length = __advise_same(*entry, name, -1) - 1;
        if (!name[length] && (*entry)[length] == '=' && (*entry)[length + 1])
            return *entry + length + 1;
    }
    return 0;
}

/* A positive decimal number, times `unit`; 0 if it is unset or no such number. */
static u64 setting(const char *name, u64 unit)
{
    const char *text = environment(name), *next = text;
    if (!text)
        return 0;
    u64 whole = scan_number(&next);
    u64 value = MIN(whole, LONG_MAX / 2 / unit) * unit;
    if (*next == '.')
        while (is_digit(*++next))
            value += (u64)(*next - '0') * (unit /= 10);
    if (*next || !value)
        WARN(name, " is ignored: '", text, "' is not a positive number");
    return *next ? 0 : value;
}

/* Half of the machine's, the container's or the process's memory, whichever is least. */
static u64 default_budget(void)
{
    static struct text container;
    struct sysinfo machine = {0};
    struct rlimit address_space = {RLIM_INFINITY, RLIM_INFINITY};
    KERNEL(SYS_sysinfo, &machine, 0, 0, 0);
    KERNEL(SYS_prlimit64, 0, RLIMIT_AS, 0, &address_space);
    u64 least = MIN((u64)machine.totalram * machine.mem_unit, address_space.rlim_cur);
    read_file("/sys/fs/cgroup/memory.max", &container);
    const char *digits = container.bytes;
    u64 limit = scan_number(&digits);
    return (limit ? MIN(least, limit) : least) / 2;
}

/* The program may change its directory later. */
static void find_profile_directory(void)
{
    const char *named = environment("ADVISE_DIR");
    named = named ? named : ".advise";
    long size = *named == '/' ? 0 : KERNEL(SYS_getcwd, profile_directory.bytes, PATH_MAX, 0, 0);
    if (size > 0) {
        profile_directory.length = (u64)size - 1;
        append(&profile_directory, "/");
    }
    append(&profile_directory, named);
}

/* Traced functions have larger frames, and make no tail calls. */
static void enlarge_stack(void)
{
    struct rlimit stack;
    if (!KERNEL(SYS_prlimit64, 0, RLIMIT_STACK, 0, &stack) && stack.rlim_cur < STACK_BYTES) {
        stack.rlim_cur = MIN(STACK_BYTES, stack.rlim_max);
        KERNEL(SYS_prlimit64, 0, RLIMIT_STACK, &stack, 0);
    }
}

/* The same for threads that take the default size, unless address space is rationed. */
static void enlarge_thread_stacks(void)
{
    struct rlimit address_space;
    pthread_attr_t attributes;
    size_t size;
    int saved = errno;
    if (!KERNEL(SYS_prlimit64, 0, RLIMIT_AS, 0, &address_space) &&
        address_space.rlim_cur == RLIM_INFINITY && !pthread_getattr_default_np(&attributes)) {
        if (!pthread_attr_getstacksize(&attributes, &size) && size < THREAD_STACK_BYTES &&
            !pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES))
            pthread_setattr_default_np(&attributes);
    }
    errno = saved;
}

/* The child's run starts with no counts. It keeps the facts so far, which do not add up. */
static void after_fork(void)
{
    __atomic_clear(&locked, __ATOMIC_RELEASE);
    if (!on_main_thread || !S.__directory) {
        run.process = 0;
        return;
    }
    u64 mask = lock();
    name_run();
    for (struct unit *unit = units; unit; unit = unit->next)
        for (u32 i = 0; unit->copy.__counters && i < unit->copy.__counter_count; i++)
            unit->copy.__counters[i] = 0;
    for (struct region *region = REGION(0); region < REGION(region_count); region++) {
        region->tally = (struct tally){0};
        region->work_at_entry = S.__work;
    }
    for (struct call *call = CALL(0); call < CALL(call_count); call++) {
        call->instances = call->work = call->spent = 0;
        call->work_at_entry = S.__work;
    }
    for (struct __advise_light *light = LIGHT_CALL(0);
         light < LIGHT_CALL(MAX(region_count, call_count)); light++)
        light->__instances = light->__work = 0;
    for (struct frame *frame = FRAME(1); frame <= top; frame++) {
        frame->inherited = iteration_at(frame, S.__clock) + 1;
        frame->work_at_iteration = S.__work;
    }
    unlock(mask);
}

static bool start_tracing(void)
{
    char *room = resize_mapping(0, 0, STARTING_BYTES);
    if (!room)
        return false;
    KERNEL(SYS_munmap, room + SPARE_BYTES, STARTING_BYTES - SPARE_BYTES, 0, 0);
    spare = room;
    windows = huge_page();
    directory = resize(0, 0, LEVEL_BYTES);
    reserve(&region_array, sizeof(struct region));
    reserve(&call_array, sizeof(struct call));
    reserve(&light_array, 2 * sizeof(struct __advise_light));
    start_tags();
    start_frames();
    S.__limit = 0;
    S.__directory = directory;
    run.state = &S;
    on_main_thread = true;
    enlarge_stack();
    start_signals();
    return true;
}

/* Constructors run one at a time, under the dynamic loader's lock or before any thread. */
static void start(void)
{
    static const struct __advise_state never_traced;
    runtime = UNABLE;
    remember_standard_error();
    u64 seconds = setting("ADVISE_MAX_SECONDS", NANOSECONDS);
    deadline = seconds ? nanoseconds(CLOCK_MONOTONIC) + seconds : 0;
    memory_budget = setting("ADVISE_MAX_MEGABYTES", MEGABYTE);
    memory_budget = memory_budget ? memory_budget : default_budget();
    find_profile_directory();
    remember_launch();
    run.state = &never_traced;
    run.threads = !ON_ANY_THREAD && KERNEL(SYS_gettid, 0, 0, 0, 0) != process_id();
    if (!run.threads && !start_tracing()) {
        WARN("there is too little memory to trace this run");
        return;
    }
    int saved = errno;
    pthread_atfork(0, 0, after_fork);
    errno = saved;
    name_run();
    runtime = STARTED;
}

static void adopt_listed_units(void)
{
    while (S.__directory && last_adopted != last_unit) {
        struct unit *unit = last_adopted ? last_adopted->next : units;
        begin();
        if (make_records(unit)) {
            last_adopted = unit;
            adopted_count++;
        }
        end_checked();
        if (S.__directory && unit->loaded)
            unit->copy.__describe();
    }
}

/* Returns whether the unit's events count on this thread now. */
static bool adopt(struct __advise_unit *unit)
{
    if (UNLIKELY(!unit->__number && unit->__region != MOST_REGIONS)) {
        if (runtime == UNSTARTED)
            start();
        u64 mask = lock();
        bool listed = unit->__number || (runtime == STARTED && list_unit(unit));
        if (!listed)
            unit->__region = MOST_REGIONS;
        bool first = listed && loaded_count == 1;
        unlock(mask);
        if (first) {
            __advise_arm();
            enlarge_thread_stacks(); /* may call the program's own free, so not before now */
        }
    }
    if (S.__directory && !unit->__number)
        stop_for_memory();
    adopt_listed_units();
    return S.__directory;
}

void __advise_load(struct __advise_unit *unit)
{
    adopt(unit);
}

void __advise_leave(void)
{
    u64 mask = lock();
    write_profile(reason_for_exit(mask));
    unlock(mask);
}

void __advise_unload(struct __advise_unit *loaded)
{
    u64 mask = lock();
    struct unit *unit = loaded->__record;
    loaded->__record = 0;
    if (unit)
        detach_unit(unit);
    bool last = unit && !loaded_count;
    if (last)
        write_profile(reason_for_exit(mask));
    unlock(mask);
    if (last)
        __advise_disarm(); /* the runtime itself may be unloaded next */
}
