/* Writes one file of the profile directory, whole or not at all: under a temporary name, which is
   renamed once every byte is out. Safe in a signal handler; the caller holds the lock. */

static struct text profile_directory;

static struct {
    struct text path, temporary;
    long file, error;
    u32 checksum, buffered;
    char buffer[1 << 15];
} out;

static u32 crc32_step(u32 checksum, unsigned char byte)
{
    static u32 table[256];
    if (!table[255])
        for (u32 i = 0; i < 256; i++) {
            u32 entry = i;
            for (int bit = 0; bit < 8; bit++)
                entry = entry >> 1 ^ (entry & 1 ? 0xedb88320 : 0);
            table[i] = entry;
        }
    return table[(checksum ^ byte) & 255] ^ checksum >> 8;
}

/* Makes the directories above the file. A failure shows when the file is opened. */
static void make_directories(char *path)
{
    for (char *slash = path + 1; *slash; slash++)
        if (*slash == '/') {
            *slash = 0;
            long error = KERNEL(SYS_mkdirat, AT_FDCWD, path, 0777, 0);
            *slash = '/';
            if (error != -EEXIST && !out.error)
                out.error = error;
        }
}

static void name_output(const char *folder, const char *name, const char *suffix)
{
    assign(&out.path, profile_directory.bytes);
    append(&out.path, folder);
    append(&out.path, name);
    append(&out.path, suffix);
}

static bool output_exists(u64 size)
{
    struct stat status;
    return !KERNEL(SYS_newfstatat, AT_FDCWD, out.path.bytes, &status, 0) &&
           (u64)status.st_size == size;
}

/* `writer` is a name that no other process uses. */
static void open_output(const char *folder, const char *writer)
{
    assign(&out.temporary, profile_directory.bytes);
    append(&out.temporary, folder);
    append(&out.temporary, ".");
    append(&out.temporary, writer);
    append(&out.temporary, ".tmp");
    out.error = 0;
    make_directories(out.temporary.bytes);
    out.file = KERNEL(SYS_openat, AT_FDCWD, out.temporary.bytes,
                      O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (out.file != -ENOENT || !out.error)
        out.error = MIN(out.file, 0);
    out.checksum = ~0u;
    out.buffered = 0;
}

static void drain(void)
{
    if (!out.error)
        out.error = write_fully(out.file, out.buffer, out.buffered);
    out.buffered = 0;
}

static void put_byte(unsigned char byte)
{
    if (out.buffered == sizeof out.buffer)
        drain();
    out.buffer[out.buffered++] = (char)byte;
    out.checksum = crc32_step(out.checksum, byte);
}

static void put_bytes(const char *bytes, u64 size)
{
    for (u64 i = 0; i < size; i++)
        put_byte((unsigned char)bytes[i]);
}

/* Seven bits a byte, lowest first; the high bit says that more follow. */
static void put(u64 number)
{
    for (; number >= 128; number >>= 7)
        put_byte((unsigned char)(number | 128));
    put_byte((unsigned char)number);
}

static void put_text(const struct text *text)
{
    put(text->length);
    put_bytes(text->bytes, text->length);
}

static void put_checksum(void)
{
    u32 checksum = ~out.checksum;
    for (int shift = 0; shift < 32; shift += 8)
        put_byte((unsigned char)(checksum >> shift));
}

/* Returns 0 or the negated error. */
static long close_output(void)
{
    drain();
    if (out.file < 0)
        return out.error;
    long closed = KERNEL(SYS_close, out.file, 0, 0, 0);
    if (!out.error)
        out.error = closed;
    if (!out.error)
        out.error = KERNEL(SYS_renameat, AT_FDCWD, out.temporary.bytes, AT_FDCWD, out.path.bytes);
    if (out.error)
        KERNEL(SYS_unlinkat, AT_FDCWD, out.temporary.bytes, 0, 0);
    return out.error;
}

/* strerror may allocate and load translations. */
static const char *describe_error(long error)
{
    static struct text other;
    switch (-error) {
    case ENOSPC:
        return "no space left on the device";
    case EDQUOT:
        return "the disk quota is used up";
    case EFBIG:
        return "the limit on file sizes is too low";
    case EACCES:
    case EPERM:
        return "permission denied";
    case EROFS:
        return "the file system is read-only";
    case ENOTDIR:
        return "a part of the path is not a directory";
    case ENOENT:
        return "the directory cannot be made";
    case ENAMETOOLONG:
        return "the path is too long";
    case EMFILE:
        return "too many open files";
    case ENOMEM:
        return "out of memory";
    }
    assign(&other, "system error ");
    append_number(&other, (u64)-error);
    return other.bytes;
}
