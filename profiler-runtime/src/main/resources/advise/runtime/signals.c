/* A run that a signal ends still leaves a profile. Our handler stands in only for the default
   action, which it then takes, and is out of the way whenever the program looks. */

#define SIGNAL_STACK_BYTES (128ul << 10)

static const struct {
    int number;
    const char *reason;
} fatal_signals[] = {
    {SIGHUP, "it was ended by SIGHUP"},   {SIGINT, "it was ended by SIGINT"},
    {SIGQUIT, "it was ended by SIGQUIT"}, {SIGILL, "it was ended by SIGILL"},
    {SIGTRAP, "it was ended by SIGTRAP"}, {SIGABRT, "it was ended by SIGABRT"},
    {SIGBUS, "it was ended by SIGBUS"},   {SIGFPE, "it was ended by SIGFPE"},
    {SIGUSR1, "it was ended by SIGUSR1"}, {SIGSEGV, "it was ended by SIGSEGV"},
    {SIGUSR2, "it was ended by SIGUSR2"}, {SIGPIPE, "it was ended by SIGPIPE"},
    {SIGALRM, "it was ended by SIGALRM"}, {SIGTERM, "it was ended by SIGTERM"},
    {SIGXCPU, "it was ended by SIGXCPU"}, {SIGXFSZ, "it was ended by SIGXFSZ"},
};

#define FATAL_SIGNALS (sizeof fatal_signals / sizeof *fatal_signals)

static u64 blocked_at_start;

/* Keeps the lock, so that no other thread starts a write that the end would cut off. */
static void on_fatal_signal(int number)
{
    mask_signals(SIG_BLOCK, ~0ul);
    if (S.__directory && !busy)
        cut_batch_short();
    lock();
    for (u64 i = 0; i < FATAL_SIGNALS; i++)
        if (fatal_signals[i].number == number)
            write_profile(fatal_signals[i].reason);
    if (run.process != process_id())
        __atomic_clear(&locked, __ATOMIC_RELEASE); /* a vfork child shares it */
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, 0);
    KERNEL(SYS_tgkill, process_id(), KERNEL(SYS_gettid, 0, 0, 0, 0), number, 0);
    mask_signals(SIG_UNBLOCK, signal_bit(number));
    /* Only the first process of a container outlives that. */
    __atomic_clear(&locked, __ATOMIC_RELEASE);
}

static void replace_handlers(void (*old)(int), void (*new)(int))
{
    if (!run.process)
        return;
    int saved = errno;
    struct sigaction action;
    for (u64 i = 0; i < FATAL_SIGNALS; i++)
        if (!sigaction(fatal_signals[i].number, 0, &action) && action.sa_handler == old) {
            action = (struct sigaction){.sa_handler = new};
            action.sa_flags = new == SIG_DFL ? 0 : SA_ONSTACK | SA_RESTART;
            sigaction(fatal_signals[i].number, &action, 0);
        }
    errno = saved;
}

void __advise_arm(void)
{
    replace_handlers(SIG_DFL, on_fatal_signal);
}

void __advise_disarm(void)
{
    replace_handlers(on_fatal_signal, SIG_DFL);
}

/* After a stack overflow the handler needs a stack of its own. */
static void start_signals(void)
{
    stack_t stack;
    if (!KERNEL(SYS_sigaltstack, 0, &stack, 0, 0) && stack.ss_flags & SS_DISABLE) {
        stack = (stack_t){.ss_sp = keep(SIGNAL_STACK_BYTES), .ss_size = SIGNAL_STACK_BYTES};
        if (stack.ss_sp)
            KERNEL(SYS_sigaltstack, &stack, 0, 0, 0);
    }
    blocked_at_start = mask_signals(SIG_BLOCK, 0);
}

/* Why a process that exits with this mask is partial, or "". A signal is blocked while the
   program's own handler for it runs. */
static const char *reason_for_exit(u64 mask)
{
    u64 interrupts = signal_bit(SIGINT) | signal_bit(SIGTERM) | signal_bit(SIGALRM) |
                     signal_bit(SIGHUP) | signal_bit(SIGSEGV) | signal_bit(SIGABRT);
    u64 blocked = mask & ~blocked_at_start & interrupts;
    bool one_blocked = blocked && !(blocked & (blocked - 1));
    return suspension.on || one_blocked ? "it exited in a signal handler" : "";
}
