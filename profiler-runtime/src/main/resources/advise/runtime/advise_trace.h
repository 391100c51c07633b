/* The interface between traced code and the runtime.

   This text is pasted in front of preprocessed C of any dialect, so it is C89 with reserved
   names only, and has no preprocessor directives but pragmas.

   Traced code names a site, region, call or variable by its index in the unit's model plus the
   matching base in its __advise_unit. The bases are valid once __advise_enter has been called. */

#pragma GCC visibility push(default)

/* ---- Units ---- */

/* A region is closed if no traced function with a frame can be entered from it, else open. A leaf
   is a closed loop with no loop inside. A shape may have __advise_quiet added, if nothing in the
   region's whole extent writes, declares, allocates or leaves traced code; then all regions that it
   can enter must have that too. */
enum { __advise_open, __advise_closed, __advise_leaf, __advise_quiet = 4 };

struct __advise_region {
    int __parent; /* the index of the region around a loop; -1 for a function */
    int __shape;
};

struct __advise_unit {
    const char *__identity;
    const char *__model;
    unsigned long __model_size;
    const struct __advise_region *__regions;
    /* For each call, the one that is current when a function that it entered has returned: the
       call in whose arguments it stands, itself if it may call back again, or -1. */
    const int *__outer_calls;
    unsigned long *__counters;
    /* Calls __advise_label for each variable that the unit defines at file scope, and
       __advise_target for each of its targets. */
    void (*__describe)(void);
    unsigned __region_count, __call_count, __site_count, __variable_count, __target_count;
    unsigned __counter_count;
    /* Filled in by the runtime. */
    unsigned __region, __call, __site, __variable, __target, __number;
    void *__record;
};

/* Called from the unit's earliest constructor and its latest destructor. */
void __advise_load(struct __advise_unit *);
void __advise_unload(struct __advise_unit *);
void __advise_target(unsigned __target, void (*)(void));

/* ---- State that traced code shares with the runtime ---- */

/* Of the calls that needed no frame. */
struct __advise_light {
    unsigned long __instances, __work, __after, __outer;
};

struct __advise_state {
    unsigned __clock, __limit;
    unsigned long __work;
    unsigned long __context; /* in the upper half */
    unsigned __call;
    /* Null on threads that are not traced, and while tracing is suspended. */
    unsigned long **__directory;
    /* Of the batch under way, or null. */
    const struct __advise_plan *volatile __plan;
    /* The calls that this iteration or call has made: a bit for each number modulo 64. */
    unsigned long __made;
    /* Null unless quiet code is being traced. For the number n, a call has the entry 2n, and a
       function 2n + 1. */
    struct __advise_light *__lights;
    /* The iterations of a light loop that its frame has not taken yet, and their work. */
    unsigned long __laps, __work_at_lap, __longest_lap, __lap_squares;
};

extern __thread struct __advise_state __advise_state __attribute__((__tls_model__("initial-exec")));

/* ---- Control flow ---- */

/* Does the housekeeping that is due now and then. */
void __advise_poll(void);

/* Opens the frame of a function, given by its bare index, and returns a handle that the other
   hooks of this call take. A function with no sites, variables in memory, loops, or calls other
   than pure ones needs no frame. */
unsigned __advise_enter(struct __advise_unit *, unsigned __index);
/* Closes the frame and any loops still open in it. Fit for the cleanup attribute. */
void __advise_return(const unsigned *__frame);

/* A quiet function that returns a value, has no loops but batches, and calls only others of its
   kind, is light. Called from quiet code, it counts for itself and has no frame. A visit overwrites
   the work that those within it have added, so a recursion counts once. */
struct __advise_visit {
    struct __advise_light *__call, *__function;
    unsigned long __call_work, __function_work, __made;
    unsigned __frame;
};

static __inline__ __attribute__((__always_inline__, __unused__)) struct __advise_visit
__advise_enter_lightly(struct __advise_unit *__unit, unsigned __index)
{
    struct __advise_visit __visit = {0, 0, 0, 0, 0, 1};
    if (__builtin_expect(!__advise_state.__lights, 0)) {
        __visit.__frame = __advise_enter(__unit, __index);
        return __visit;
    }
    __visit.__call = __advise_state.__lights + 2ul * __advise_state.__call;
    __visit.__function = __advise_state.__lights + 2ul * (__unit->__region + __index) + 1;
    __visit.__call_work = __visit.__call->__work - __advise_state.__work;
    __visit.__function_work = __visit.__function->__work - __advise_state.__work;
    __visit.__made = __advise_state.__made | 1ul << __advise_state.__call % 64;
    __visit.__call->__after |= __advise_state.__made;
    __visit.__call->__instances++;
    __advise_state.__made = 0;
    if (__builtin_expect(!(unsigned short)++__visit.__function->__instances, 0))
        __advise_poll();
    return __visit;
}

static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_return_lightly(const struct __advise_visit *__visit)
{
    if (__builtin_expect(!__visit->__call, 0)) {
        unsigned __frame = __visit->__frame;
        __advise_return(&__frame);
    } else if (__builtin_expect(!!__advise_state.__lights, 1)) {
        unsigned long __work = __advise_state.__work;
        __visit->__call->__work = __visit->__call_work + __work;
        __visit->__function->__work = __visit->__function_work + __work;
        __advise_state.__made = __visit->__made;
        __advise_state.__call = (unsigned)__visit->__call->__outer;
    }
}

/* Opens a loop, after the first clause of a for. */
void __advise_loop(unsigned __frame, unsigned __loop);
/* Starts an iteration: before the test of a for or while, else before
   the body. */
void __advise_iterate(unsigned __frame, unsigned __loop);
/* Closes a for or while whose test has just failed, which shows that the last "iteration" was
   none. */
void __advise_done(unsigned __frame, unsigned __loop);
/* Control is now directly in this region, by whatever path: closes the loops that were left, and
   opens those that were jumped into, each with its first iteration. Cheap where nothing changed.
   Needed after a do, after a loop with a break, at the target of a jump across the border of a
   loop, and after each return from setjmp. */
void __advise_land(unsigned __frame, unsigned __region);

void __advise_long_lap(unsigned __frame, unsigned __loop);

/* A cheaper __advise_iterate, for a light loop: it is quiet, is entered only at its top, and holds
   only batches and calls of light functions. */
static __inline__ __attribute__((__always_inline__, __unused__)) void __advise_lap(unsigned __frame,
                                                                                   unsigned __loop)
{
    unsigned long __work = __advise_state.__work - __advise_state.__work_at_lap;
    if (__builtin_expect(__work >> 24 || __advise_state.__laps == 0xffff, 0)) {
        __advise_long_lap(__frame, __loop);
        return;
    }
    __advise_state.__laps++;
    __advise_state.__work_at_lap += __work;
    __advise_state.__lap_squares += __work * __work;
    if (__builtin_expect(__work > __advise_state.__longest_lap, 0))
        __advise_state.__longest_lap = __work;
    __advise_state.__made = 0;
}

/* A cheaper __advise_iterate, for a leaf that is not quiet. */
static __inline__ __attribute__((__always_inline__, __unused__)) void __advise_tick(void)
{
    if (__builtin_expect(__advise_state.__clock >= __advise_state.__limit, 0))
        __advise_poll();
    __advise_state.__clock++;
}

static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_count(unsigned long *__counter, unsigned long __cost)
{
    ++*__counter;
    __advise_state.__work += __cost;
}

/* Before a call, ahead of its arguments, to a function of this unit that has a frame. */
static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_calling(unsigned __call)
{
    __advise_state.__call = __call;
}

/* The same for an external or opaque callee, and for a library function that does more than
   compute, read, write or allocate. Records that the call ran. */
void __advise_outside(unsigned __call);

/* The forms of these two for the cleanup attribute, which announce the user's own cleanup. */
static __inline__ __attribute__((__unused__)) void __advise_calling_later(const unsigned *__call)
{
    __advise_calling(*__call);
}

static __inline__ __attribute__((__unused__)) void __advise_outside_later(const unsigned *__call)
{
    __advise_outside(*__call);
}

/* Opens the program's own version of a library function. A caller in another file took it for the
   library's and may be closed; then it runs untraced, which this records as the given call. */
void __advise_replacing(unsigned __call);

/* As __advise_outside, for a call through a pointer. */
void __advise_indirect(unsigned __call, void (*)(void));
/* Adds the cost of a library call where that is no constant, and so not part of a counter's. */
void __advise_spend(unsigned __call, long __cost);

/* Stands in each arm of a _Generic that the model takes not to be chosen. It has no definition. */
void __advise_unchosen(void) __attribute__((__error__("the compiler chose another arm")));

/* ---- Objects ---- */

/* Starts the life of a parameter, local variable or compound literal. */
void __advise_declare(unsigned __variable, const volatile void *, unsigned long __size);
/* Names the memory of a static variable, and forgets nothing. Cheap after the first time. */
void __advise_label(unsigned __variable, const volatile void *, unsigned long __size);
/* All four take null pointers. The first three come after the call, __advise_free before it. */
void __advise_allocate(unsigned __call, const volatile void *, long);
void __advise_alloca(unsigned __call, const volatile void *, long);
void __advise_move(unsigned __call, const volatile void *__old, const volatile void *__new,
                   long __size);
void __advise_free(unsigned __site, const volatile void *);

/* ---- Accesses ---- */

/* Any size and alignment. A null address or a size below 1 is no access. */
void __advise_read(unsigned __site, const volatile void *, long __size);
void __advise_write(unsigned __site, const volatile void *, long __size);
/* Both at once, for a read site that always goes with the same write site. */
void __advise_update(unsigned __read, unsigned __write, const volatile void *, long __size);

/* Static, and zero at first. While the runtime has set a next address, the site only moves that on.
 */
struct __advise_stride {
    unsigned long __next, __step, __context, __last;
    unsigned __walker, __wait;
};

void __advise_stray(unsigned __site, const volatile void *, long __size, struct __advise_stride *);

/* A cheaper __advise_read, for a site of a quiet region whose size is always the same. */
static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_follow(unsigned __site, const volatile void *__address, long __size,
                struct __advise_stride *__stride)
{
    if (__builtin_expect(__stride->__next == (unsigned long)__address &&
                             __stride->__context == __advise_state.__context,
                         1))
        __stride->__next += __stride->__step;
    else
        __advise_stray(__site, __address, __size, __stride);
}

/* ---- Batches ---- */

/* A leaf that is entered only at its top, and whose only events are accesses below 64 KiB, can run
   without hooks and report at its end. Each site is a column, in the order in which an iteration
   reaches them. An entry is an address with the size above it.

   A listed column writes down an entry for each iteration. The others are walks: they run in every
   iteration, but perhaps the last, and their addresses are evenly spaced. So a walk keeps only its
   latest entry, or two if the spacing is to be measured, and the compiler moves even that out of
   the loop. */
enum { __advise_listed, __advise_stepped, __advise_measured };
enum { __advise_most_columns = 64, __advise_column_gap = 520, __advise_row_mask = 0xfff };

struct __advise_column {
    unsigned __site;
    unsigned char __writes, __kind;
    short __step; /* of a stepped column, in multiples of the size */
};

/* Its indices are bare. The runtime does the counting for the body. */
struct __advise_plan {
    struct __advise_unit *__unit;
    const struct __advise_column *__columns;
    unsigned __loop, __counter, __cost, __width;
};

/* The words of a batch, a local array that starts as zeros. The runtime only sees copies, which
   lets the original live in registers. */
enum {
    __advise_frame_word,
    __advise_work_word,
    __advise_rows_word,    /* the iterations that have begun */
    __advise_failed_word,  /* 1 once the test has failed */
    __advise_reached_word, /* a bit for each walk that the latest iteration has reached */
    __advise_walk_words    /* the latest entry of each walk, and if measured the one before */
};

/* In place of __advise_loop. */
static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_open_batch(unsigned long *__batch, const struct __advise_plan *__plan, unsigned __frame)
{
    __batch[__advise_frame_word] = __frame;
    __batch[__advise_work_word] = __advise_state.__work;
    __advise_state.__plan = __plan;
}

/* In place of __advise_tick. */
static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_next_row(unsigned long *__batch)
{
    __batch[__advise_rows_word]++;
    __batch[__advise_reached_word] = 0;
}

/* In place of __advise_done. */
static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_test_failed(unsigned long *__batch)
{
    __batch[__advise_failed_word] = 1;
}

/* However the loop is left, and before any other hook. */
void __advise_finish(const struct __advise_plan *, const unsigned long *__copy);

/* A batch with listed columns asks for a row before it opens, and steps it before each
   __advise_next_row. If that finds the rows full, __advise_drain gives the next. */
unsigned long *__advise_rows(unsigned __frame);
unsigned long *__advise_drain(const struct __advise_plan *, const unsigned long *__copy);

static __inline__ __attribute__((__always_inline__, __unused__)) long
__advise_is_full(const unsigned long *__row)
{
    return __builtin_expect(!((unsigned long)__row & __advise_row_mask), 0);
}

/* In place of __advise_read and __advise_write, for the three kinds of column. */
static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_list(unsigned long *__row, unsigned __column, const volatile void *__address,
              unsigned long __size)
{
    /* By another type than the counters', so that the compiler can keep those in registers. */
    ((unsigned long long *)__row)[__column * __advise_column_gap] =
        (unsigned long)__address + (__size << 48);
}

static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_step(unsigned long *__batch, unsigned __column, unsigned __word,
              const volatile void *__address, unsigned long __size)
{
    __batch[__advise_reached_word] |= 1ul << __column;
    __batch[__advise_walk_words + __word] = (unsigned long)__address + (__size << 48);
}

static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_measure(unsigned long *__batch, unsigned __column, unsigned __word,
                 const volatile void *__address, unsigned long __size)
{
    __batch[__advise_walk_words + __word + 1] = __batch[__advise_walk_words + __word];
    __advise_step(__batch, __column, __word, __address, __size);
}

/* ---- Library calls ---- */

/* The functions that rows of the library table may use, under the prefix __advise_. */
long __advise_len(const char *);
long __advise_nlen(const char *, long);
long __advise_wlen(const char *);
long __advise_same(const char *, const char *, long);
long __advise_samecase(const char *, const char *, long);
long __advise_min(long, long);
char *__advise_pointer(const char *);
long __advise_size(const char *);

/* Trace the arguments that follow a format, but not the format itself. For each of them, pass an
   unsigned site and a long value: the pointer or integer, else 0. A pointer has a read site, and
   a write site right after it; pass 0 for any other argument, and for a string literal. printf
   comes before the call, and scanf after it, with its result. */
void __advise_printf(const char *__format, int __count, ...);
void __advise_scanf(const char *__format, long __result, int __count, ...);
/* One such pair of sites stands for all arguments. The list is left as it was; for vscanf, pass a
   copy made before the call. */
void __advise_vprintf(const char *__format, unsigned __site, __builtin_va_list);
void __advise_vscanf(const char *__format, long __result, unsigned __site, __builtin_va_list);

/* After mmap and its __advise_allocate. */
void __advise_mapped(long __result, long __size, long __protection, long __flags, long __file,
                     long __offset);
/* Before _exit or exec, after their arguments. */
void __advise_leave(void);
/* Around a call that reads or changes the action of a signal, which must not see ours. */
void __advise_disarm(void);
void __advise_arm(void);
/* Before a call that starts a thread, and before an OpenMP construct. */
void __advise_threads(void);
/* Before a switch to another stack. */
void __advise_switch(void);

/* ---- Annotations ---- */

/* What ADVISE_KILL and ADVISE_SCRATCH expand to. They leave their operand unevaluated. */
static __inline__ __attribute__((__always_inline__, __unused__)) void __advise_kill(int __zero)
{
    (void)__zero;
}

static __inline__ __attribute__((__always_inline__, __unused__)) void __advise_scratch(int __zero)
{
    (void)__zero;
}

/* Their hooks. A size of 0 stands for the whole object that the pointer leads into. */
void __advise_killing(unsigned __call, const volatile void *, long __size);
void __advise_scratching(unsigned __call, const volatile void *);

/* The terms of a contract: first for the function, then for one pointer. */
enum {
    __advise_traced = 1,
    __advise_constructs = 2,
    __advise_reads = 4,
    __advise_writes = 8,
    __advise_kills = 16,
    __advise_aliased = 32,
    __advise_deep = 64,   /* its target may hold pointers */
    __advise_padded = 128 /* or padding */
};

/* Before a call under a contract, after its arguments. Pass the function if another unit may trace
   it. For each pointer follow three unsigned numbers (its position, its terms, and its read site,
   after which comes its write site), the pointer, and a long: the size of the object that the
   argument names, or else minus that of its target. */
void __advise_contract(unsigned __call, unsigned __terms, void (*)(void), int __count, ...);
/* After that call, with its result if that is a pointer, and the size of the result's target. */
void __advise_returned(unsigned __call, const volatile void *, long __size);

#pragma GCC visibility pop
