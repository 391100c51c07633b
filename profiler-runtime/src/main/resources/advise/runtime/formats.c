/* The memory that printf and scanf touch through the arguments after their format. */

/* One conversion. Arguments are numbered from 0; -1 is none. */
struct conversion {
    char letter;
    int size; /* in bytes, as the length modifier says; 0 without one */
    long argument, width_argument, precision_argument;
    long width, precision;
    bool allocates;
};

struct format {
    const char *next;
    long next_argument;
    bool scanning;
};

static bool is_among(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set;
}

/* The argument that a "3$" names, or -1. */
static long scan_position(struct format *format)
{
    const char *after = format->next;
    long position = (long)scan_number(&after);
    if (*after != '$' || !position)
        return -1;
    format->next = after + 1;
    return position - 1;
}

/* A width or precision: a number, or a star that takes an argument. */
static void scan_amount(struct format *format, long *amount, long *argument)
{
    if (*format->next == '*' && !format->scanning) {
        format->next++;
        *argument = scan_position(format);
        if (*argument < 0)
            *argument = format->next_argument++;
    } else {
        *amount = (long)scan_number(&format->next);
    }
}

static void scan_modifiers(struct format *format, struct conversion *conversion)
{
    for (;; format->next++) {
        char c = *format->next;
        if (c == 'm' && format->scanning)
            conversion->allocates = true;
        else if (c == 'h')
            conversion->size = conversion->size ? 1 : 2;
        else if (is_among(c, "lqLjzZt"))
            conversion->size = conversion->size || c == 'L' || c == 'q' ? 16 : 8;
        else
            return;
    }
}

static void skip_set(struct format *format)
{
    format->next += *format->next == '^';
    format->next += *format->next == ']';
    while (*format->next && *format->next++ != ']')
        ;
}

static bool next_conversion(struct format *format, struct conversion *conversion)
{
    while (*format->next && *format->next != '%')
        format->next++;
    if (!*format->next)
        return false;
    format->next++;
    *conversion =
        (struct conversion){.width_argument = -1, .precision_argument = -1, .precision = -1};
    conversion->argument = scan_position(format);
    bool suppressed = false;
    for (; is_among(*format->next, format->scanning ? "*'I" : "-+ #0'I"); format->next++)
        suppressed |= *format->next == '*';
    scan_amount(format, &conversion->width, &conversion->width_argument);
    if (*format->next == '.') {
        format->next++;
        scan_amount(format, &conversion->precision, &conversion->precision_argument);
    }
    scan_modifiers(format, conversion);
    if (!*format->next)
        return false;
    conversion->letter = *format->next++;
    if (conversion->letter == '[')
        skip_set(format);
    if (suppressed || !is_among(conversion->letter, "diouxXbBeEfFgGaAcCsSpn["))
        conversion->argument = -1;
    else if (conversion->argument < 0)
        conversion->argument = format->next_argument++;
    return true;
}

static bool is_floating(const struct conversion *conversion)
{
    return is_among(conversion->letter, "eEfFgGaA");
}

static bool is_wide(const struct conversion *conversion)
{
    return conversion->size || is_among(conversion->letter, "CS");
}

static long integer_size(const struct conversion *conversion)
{
    return conversion->size ? MIN(conversion->size, 8) : (long)sizeof(int);
}

/* Either `count` pairs of a site and a value, or the program's own list, with one site for all. */
struct arguments {
    struct format format;
    int count;
    u32 site;
    va_list list;
};

struct argument {
    u32 site;
    long value;
};

/* The size of the floating argument with this number, or 0 if it is an integer or a pointer. */
static int floating_size(struct format format, long number)
{
    struct conversion conversion;
    while (!format.scanning && next_conversion(&format, &conversion))
        if (conversion.argument == number && is_floating(&conversion))
            return conversion.size == 16 ? 16 : 8;
    return 0;
}

static struct argument argument_at(struct arguments *arguments, long number)
{
    struct argument argument = {arguments->site, 0};
    if (!arguments->site && number >= arguments->count)
        return argument;
    va_list list;
    va_copy(list, arguments->list);
    for (long i = 0; i <= number; i++) {
        int size = arguments->site ? floating_size(arguments->format, i) : 0;
        if (!arguments->site)
            argument.site = va_arg(list, unsigned);
        if (size == 16)
            (void)va_arg(list, long double);
        else if (size)
            (void)va_arg(list, double);
        else
            argument.value = va_arg(list, long);
    }
    va_end(list);
    return argument;
}

static void trace_printing(struct arguments *arguments)
{
    struct conversion conversion;
    for (struct format format = arguments->format; next_conversion(&format, &conversion);) {
        if (!is_among(conversion.letter, "sSn"))
            continue;
        struct argument argument = argument_at(arguments, conversion.argument);
        const char *pointer = (const char *)argument.value;
        long limit = conversion.precision;
        if (conversion.precision_argument >= 0)
            limit = (int)argument_at(arguments, conversion.precision_argument).value;
        if (!argument.site)
            continue;
        if (conversion.letter == 'n') {
            __advise_write(argument.site + 1, pointer, integer_size(&conversion));
            continue;
        }
        bool wide = is_wide(&conversion);
        long length = wide ? wide_length(pointer, limit) : __advise_nlen(pointer, limit);
        __advise_read(argument.site, pointer,
                      (length + (length != limit)) * (wide ? __SIZEOF_WCHAR_T__ : 1));
    }
}

static long scanned_size(const struct conversion *conversion, const char *pointer)
{
    long unit = is_wide(conversion) ? __SIZEOF_WCHAR_T__ : 1;
    if (conversion->allocates || conversion->letter == 'p')
        return sizeof pointer;
    if (is_among(conversion->letter, "cC"))
        return MAX(conversion->width, 1) * unit;
    if (is_among(conversion->letter, "sS["))
        return (unit == 1 ? __advise_len(pointer) : __advise_wlen(pointer)) + unit;
    if (is_floating(conversion))
        return conversion->size ? conversion->size : (long)sizeof(float);
    return integer_size(conversion);
}

static void trace_scanning(struct arguments *arguments, long assigned)
{
    struct conversion conversion;
    for (struct format format = arguments->format; next_conversion(&format, &conversion);) {
        if (conversion.argument < 0)
            continue;
        if (conversion.letter != 'n' && assigned-- <= 0)
            return;
        struct argument argument = argument_at(arguments, conversion.argument);
        const char *pointer = (const char *)argument.value;
        if (!argument.site)
            continue;
        /* The result does not tell whether a %n after the last assignment was reached. It is
           written or left as it was, which a read and a write both stand for. */
        if (conversion.letter == 'n' && assigned <= 0)
            __advise_read(argument.site, pointer, scanned_size(&conversion, pointer));
        __advise_write(argument.site + 1, pointer, scanned_size(&conversion, pointer));
    }
}

void __advise_printf(const char *format, int count, ...)
{
    struct arguments arguments = {.format = {format, 0, false}, .count = count};
    va_start(arguments.list, count);
    if (S.__directory && format)
        trace_printing(&arguments);
    va_end(arguments.list);
}

void __advise_scanf(const char *format, long result, int count, ...)
{
    struct arguments arguments = {.format = {format, 0, true}, .count = count};
    va_start(arguments.list, count);
    if (S.__directory && format)
        trace_scanning(&arguments, result);
    va_end(arguments.list);
}

void __advise_vprintf(const char *format, unsigned site, va_list list)
{
    struct arguments arguments = {.format = {format, 0, false}, .site = site};
    va_copy(arguments.list, list);
    if (S.__directory && format)
        trace_printing(&arguments);
    va_end(arguments.list);
}

void __advise_vscanf(const char *format, long result, unsigned site, va_list list)
{
    struct arguments arguments = {.format = {format, 0, true}, .site = site};
    va_copy(arguments.list, list);
    if (S.__directory && format)
        trace_scanning(&arguments, result);
    va_end(arguments.list);
}
