/* The interface between traced code and the runtime.

   This text is pasted in front of preprocessed C of any dialect, so it is C89 with reserved
   names only, and has no preprocessor directives but pragmas.

   Traced code names a site, region, call or variable by its index in the unit's model plus the
   matching base in its __advise_unit. The bases are valid once __advise_enter has been called. */

#pragma GCC visibility push(default)

/* ---- Units ---- */

/* A region is closed if no traced function with a frame can be entered from it, else open. A leaf
   is a closed loop with no loop inside. */
enum { __advise_open, __advise_closed, __advise_leaf };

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
};

/* Called from the unit's earliest constructor and its latest destructor. */
void __advise_load(struct __advise_unit *);
void __advise_unload(struct __advise_unit *);
void __advise_target(unsigned __target, void (*)(void));

/* ---- State that the inline paths share with the runtime ---- */

/* The last write to some bytes, and the reads since. See shadow.c and reads.c. */
struct __advise_cell {
    unsigned __write_time, __write_tag, __read_time, __read_tag;
};

struct __advise_read {
    unsigned __time, __tag;
};

/* A range of times within which an earlier access with this tag tells nothing new about this
   site in this context. See windows.c. */
struct __advise_window {
    unsigned long __who; /* context << 32 | site */
    unsigned __tag, __own_tag;
    const unsigned long *__guard_at;
    unsigned long __guard;
    const unsigned *__from_at, *__until_at, *__floor_at;
    unsigned __from;
    int __margin;
};

enum {
    __advise_window_count = 1 << 14,
    __advise_page_ready = 4,
    __advise_list_room = 0x3ffffff /* of a read tag that stands for a list, the free entries */
};

struct __advise_state {
    unsigned __clock, __limit;
    unsigned long __work;
    unsigned long __context; /* in the upper half */
    unsigned __call;
    /* Null on threads that are not traced, and while tracing is suspended. */
    unsigned long **__directory;
    struct __advise_window *__windows;
    struct __advise_read *__lists;
    /* Of the batch under way. */
    unsigned long *__row, *__last_row, *__counter;
    const unsigned *__plan;
};

extern __thread struct __advise_state __advise_state __attribute__((__tls_model__("initial-exec")));

/* ---- Control flow ---- */

/* Opens the frame of a function, given by its bare index, and returns a handle that the other
   hooks of this call take. A function with no sites, variables in memory, loops, or calls other
   than pure ones needs no frame. */
unsigned __advise_enter(struct __advise_unit *, unsigned __index);
/* Closes the frame and any loops still open in it. Fit for the cleanup attribute. */
void __advise_return(const unsigned *__frame);

/* Opens a loop, after the first clause of a for. */
void __advise_loop(unsigned __frame, unsigned __loop);
/* Starts an iteration of a loop that is no leaf: before the test of a for or while, else before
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

void __advise_poll(void);

/* Starts an iteration of a leaf. */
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

static __inline__ __attribute__((__always_inline__, __unused__)) struct __advise_cell *
__advise_cell_at(unsigned long __address, unsigned long __size)
{
    unsigned long *__table, __page;
    if (__builtin_expect(!__advise_state.__directory || (__address & (__size - 1)), 0))
        return 0;
    __table = __advise_state.__directory[__address >> 30 & 0x3ffff];
    if (__builtin_expect(!__table, 0))
        return 0;
    __page = __table[__address >> 12 & 0x3ffff];
    if (__builtin_expect(!(__page & __advise_page_ready), 0))
        return 0;
    return (struct __advise_cell *)(__page & ~7ul) + ((__address & 0xfff) >> (__page & 3));
}

/* The window that the site last used for earlier writes (0) or reads (1). */
static __inline__ __attribute__((__always_inline__, __unused__)) struct __advise_window *
__advise_window_for(unsigned __site, unsigned __reads)
{
    return __advise_state.__windows + ((__site + __reads * 0x1555) & (__advise_window_count - 1));
}

static __inline__ __attribute__((__always_inline__, __unused__)) int
__advise_covers(const struct __advise_window *__window, unsigned long __who, unsigned __tag,
                unsigned __time)
{
    return __builtin_expect(__window->__who == __who && __window->__tag == __tag &&
                                *__window->__guard_at == __window->__guard &&
                                *__window->__from_at <= __time &&
                                (long)__time + __window->__margin < (long)*__window->__until_at,
                            1);
}

/* Adds a read to the cell, unless that takes a new or a longer list. */
static __inline__ __attribute__((__always_inline__, __unused__)) int
__advise_note_read(struct __advise_cell *__cell, unsigned __tag)
{
    unsigned __held = __cell->__read_tag, __now = __advise_state.__clock;
    if (!__held) {
        __cell->__read_time = __now;
        __cell->__read_tag = __tag;
        return 1;
    }
    if ((int)__held > 0)
        return __held == __tag && __cell->__read_time == __now;
    if (__builtin_expect(!(__held & __advise_list_room), 0))
        return 0;
    __cell->__read_tag = __held - 1;
    __advise_state.__lists[__cell->__read_time].__time = __now;
    __advise_state.__lists[__cell->__read_time++].__tag = __tag;
    return 1;
}

/* The usual case of a read of 1, 2, 4 or 8 bytes. Returns whether it was the usual case. */
static __inline__ __attribute__((__always_inline__, __unused__)) int
__advise_try_read(unsigned __site, unsigned long __address, unsigned long __size)
{
    struct __advise_cell *__cell = __advise_cell_at(__address, __size);
    unsigned long __who = __advise_state.__context | __site;
    struct __advise_window *__window;
    unsigned __tag;
    if (!__cell)
        return 0;
    __tag = __cell->__write_tag ^ (unsigned)__builtin_ctzl(__size);
    __window = __advise_window_for(__site, 0);
    return __advise_covers(__window, __who, __tag, __cell->__write_time) &&
           __advise_note_read(__cell, __window->__own_tag);
}

static __inline__ __attribute__((__always_inline__, __unused__)) int
__advise_try_write(unsigned __site, unsigned long __address, unsigned long __size)
{
    struct __advise_cell *__cell = __advise_cell_at(__address, __size);
    unsigned long __who = __advise_state.__context | __site;
    struct __advise_window *__window, *__reader;
    unsigned __tag, __width = (unsigned)__builtin_ctzl(__size);
    if (!__cell)
        return 0;
    __tag = __cell->__write_tag ^ __width;
    __window = __advise_window_for(__site, 0);
    if (!__advise_covers(__window, __who, __tag, __cell->__write_time))
        return 0;
    if (__cell->__read_tag) {
        /* No window has the tag of a list. */
        __reader = __advise_window_for(__site, 1);
        if (!__advise_covers(__reader, __who, __cell->__read_tag, __cell->__read_time) ||
            __cell->__write_time < *__reader->__floor_at)
            return 0;
        __cell->__read_tag = 0;
    }
    __cell->__write_time = __advise_state.__clock;
    __cell->__write_tag = __window->__own_tag | __width;
    return 1;
}

/* The inline forms of __advise_read and __advise_write, for a constant size. Only for closed
   regions, where the runtime can tell that a function being entered is a signal handler. Each is
   about 250 bytes of code. */
static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_read_inline(unsigned __site, const volatile void *__address, long __size)
{
    if (!(__size == 1 || __size == 2 || __size == 4 || __size == 8) ||
        __builtin_expect(!__advise_try_read(__site, (unsigned long)__address, __size), 0))
        __advise_read(__site, __address, __size);
}

static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_write_inline(unsigned __site, const volatile void *__address, long __size)
{
    if (!(__size == 1 || __size == 2 || __size == 4 || __size == 8) ||
        __builtin_expect(!__advise_try_write(__site, (unsigned long)__address, __size), 0))
        __advise_write(__site, __address, __size);
}

/* ---- Batches ---- */

/* A leaf that is entered only at its top, and whose only events are accesses below 64 KiB, can just
   write down their addresses. Each site has a column, in the order in which an iteration reaches
   them. The usual hooks close the loop. */
enum { __advise_most_columns = 256 };

/* The layout of a plan, whose indices are bare. The runtime does the counting for the body. A
   column is twice its site, plus 1 if that writes. */
enum {
    __advise_plan_loop,
    __advise_plan_counter,
    __advise_plan_cost,
    __advise_plan_width,
    __advise_plan_columns
};

/* In place of __advise_loop. The result is for __advise_next_row. */
unsigned long *__advise_batch(unsigned __frame, struct __advise_unit *, const unsigned *__plan);
unsigned long *__advise_drain(unsigned __width);

/* In place of __advise_tick. */
static __inline__ __attribute__((__always_inline__, __unused__)) unsigned long *
__advise_next_row(unsigned long *__row, unsigned __width)
{
    __row = (unsigned long *)((unsigned long)__row + __width * sizeof *__row);
    if (__builtin_expect(__row > __advise_state.__last_row, 0))
        __row = __advise_drain(__width);
    /* Volatile, so that a run that ends here by a signal knows how far it came. */
    *(unsigned long *volatile *)&__advise_state.__row = __row;
    return __row;
}

/* In place of __advise_read and __advise_write. */
static __inline__ __attribute__((__always_inline__, __unused__)) void
__advise_note(unsigned long *__entry, const volatile void *__address, unsigned long __size)
{
    *__entry = (unsigned long)__address + (__size << 48);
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
