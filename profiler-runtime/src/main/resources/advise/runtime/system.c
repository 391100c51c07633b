/* What the runtime needs from the kernel, and the little text handling that goes with it. */

typedef uint32_t u32;
typedef uint64_t u64;

#define INLINE static inline __attribute__((always_inline))
#define RARE static __attribute__((noinline, cold))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define NANOSECONDS 1000000000ul

__thread struct __advise_state __advise_state __attribute__((tls_model("initial-exec")));
#define S __advise_state

/* Returns the result or the negated error, and leaves errno as it was. */
static long kernel6(long number, long a, long b, long c, long d, long e, long f)
{
    int saved = errno;
    long result = syscall(number, a, b, c, d, e, f);
    if (result == -1)
        result = -errno;
    errno = saved;
    return result;
}

#define KERNEL(number, a, b, c, d) kernel6(number, (long)(a), (long)(b), (long)(c), (long)(d), 0, 0)

static long process_id(void)
{
    return KERNEL(SYS_getpid, 0, 0, 0, 0);
}

static u64 nanoseconds(clockid_t clock)
{
    struct timespec now;
    KERNEL(SYS_clock_gettime, clock, &now, 0, 0);
    return (u64)now.tv_sec * NANOSECONDS + (u64)now.tv_nsec;
}

static u64 signal_bit(int signal)
{
    return 1ul << (signal - 1);
}

/* Returns the mask that it replaces. */
static u64 mask_signals(int how, u64 mask)
{
    u64 old = 0;
    KERNEL(SYS_rt_sigprocmask, how, &mask, &old, sizeof mask);
    return old;
}

/* The profile may be written from a signal handler or another thread, so whatever moves a table or
   changes the list of units holds this lock, with signals blocked. */
static bool locked;

static u64 lock(void)
{
    u64 mask = mask_signals(SIG_BLOCK, ~0ul);
    while (__atomic_test_and_set(&locked, __ATOMIC_ACQUIRE))
        KERNEL(SYS_sched_yield, 0, 0, 0, 0);
    return mask;
}

static void unlock(u64 mask)
{
    __atomic_clear(&locked, __ATOMIC_RELEASE);
    mask_signals(SIG_SETMASK, mask);
}

/* Returns 0 or the negated error. The signal that comes with some errors would end the program,
   which did nothing wrong, so it is dropped. */
static long write_fully(long file, const char *bytes, u64 size)
{
    u64 mask = mask_signals(SIG_BLOCK, ~0ul);
    long written = 0;
    for (; size && (written = KERNEL(SYS_write, file, bytes, size, 0)) > 0; size -= (u64)written)
        bytes += written;
    if (written == -EPIPE || written == -EFBIG) {
        u64 raised = signal_bit(written == -EPIPE ? SIGPIPE : SIGXFSZ);
        KERNEL(SYS_rt_sigtimedwait, &raised, 0, &(struct timespec){0}, sizeof raised);
    }
    mask_signals(SIG_SETMASK, mask);
    return MIN(written, 0);
}

/* A string that is cut off at its capacity. */
struct text {
    u64 length;
    char bytes[2 * PATH_MAX];
};

static void append(struct text *text, const char *more)
{
    while (*more && text->length < sizeof text->bytes - 1)
        text->bytes[text->length++] = *more++;
    text->bytes[text->length] = 0;
}

static void assign(struct text *text, const char *value)
{
    text->length = 0;
    append(text, value);
}

static void append_number(struct text *text, u64 number)
{
    if (number >= 10)
        append_number(text, number / 10);
    append(text, (char[]){(char)('0' + number % 10), 0});
}

static void read_file(const char *path, struct text *into)
{
    long file = KERNEL(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC, 0);
    long size = KERNEL(SYS_read, file, into->bytes, sizeof into->bytes - 1, 0);
    KERNEL(SYS_close, file, 0, 0, 0);
    into->length = (u64)MAX(size, 0);
    into->bytes[into->length] = 0;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Reads digits and moves past them. Saturates. */
static u64 scan_number(const char **text)
{
    u64 number = 0;
    for (; is_digit(**text); ++*text)
        number = MIN(number, LONG_MAX / 16) * 10 + (u64)(**text - '0');
    return number;
}

/* A program that has closed its standard error may have a data file under that descriptor. */
static struct stat standard_error;

static void remember_standard_error(void)
{
    KERNEL(SYS_fstat, STDERR_FILENO, &standard_error, 0, 0);
}

/* Prints one line made of the parts. The caller holds the lock. */
#define WARN(...) warn((const char *[]){"advise: ", __VA_ARGS__, "\n", 0})

static void warn(const char *const *parts)
{
    static struct text line;
    struct stat now;
    if (KERNEL(SYS_fstat, STDERR_FILENO, &now, 0, 0) || now.st_dev != standard_error.st_dev ||
        now.st_ino != standard_error.st_ino)
        return;
    for (line.length = 0; *parts; parts++)
        append(&line, *parts);
    write_fully(STDERR_FILENO, line.bytes, line.length);
}
