/* Code that runs ahead holds the expansion of some macros. If a build changes one, the loops stay
 * serial. Written by advise; keep it with the sources that include it. */
#ifndef ADVISE_EXPANSIONS_H
#define ADVISE_EXPANSIONS_H

#ifndef ADVISE_WARNINGS
#pragma GCC system_header
#endif

/* Weak, so that all files share it. */
extern int advise_macros_differ;
__attribute__((__weak__)) int advise_macros_differ;

#define ADVISE_QUOTE(...) #__VA_ARGS__
#define ADVISE_EXPANDED(name, expansion, ...)                                                      \
    static __attribute__((__constructor__)) void name(void)                                        \
    {                                                                                              \
        advise_compare(expansion, ADVISE_QUOTE(__VA_ARGS__));                                      \
    }

static __attribute__((__unused__, __noinline__)) void advise_compare(const char *one,
                                                                     const char *other)
{
    while (*one || *other) {
        if (*one == *other)
            one++, other++;
        else if (*one == ' ' || *other == ' ')
            *one == ' ' ? one++ : other++;
        else
            break;
    }
    advise_macros_differ |= *one || *other;
}

#endif
