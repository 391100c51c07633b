/* The shadow knows bytes by their address. Once a write through one mapping of a file can show in
   another, it would miss dependences, so tracing stops. */

struct mapping {
    u64 address, device, inode, from, until;
    bool writes_file;
};

static struct array mapping_array;
static u64 mapping_count;

static bool share_writes(const struct mapping *a, const struct mapping *b)
{
    return a->device == b->device && a->inode == b->inode && a->from < b->until &&
           b->from < a->until && (a->writes_file || b->writes_file);
}

/* Also drops the mappings that are gone. */
static bool add_mapping(struct mapping new)
{
    bool aliased = false;
    u64 kept = 0;
    reserve(&mapping_array, (mapping_count + 1) * sizeof new);
    struct mapping *mappings = mapping_array.items;
    for (u64 i = 0; i < mapping_count; i++)
        if (mappings[i].address != new.address && slot_of(mappings[i].address)->address) {
            aliased |= share_writes(&mappings[i], &new);
            mappings[kept++] = mappings[i];
        }
    mappings[kept] = new;
    mapping_count = kept + 1;
    return aliased;
}

void __advise_mapped(long result, long size, long protection, long flags, long file, long offset)
{
    struct stat status;
    if (resting)
        map_at_rest(result, size, protection, flags, file, offset);
    if (!S.__directory || result == -1 || flags & MAP_ANONYMOUS ||
        KERNEL(SYS_fstat, file, &status, 0, 0) || !S_ISREG(status.st_mode))
        return;
    begin();
    if (add_mapping((struct mapping){(u64)result, status.st_dev, status.st_ino, (u64)offset,
                                     (u64)(offset + size),
                                     flags & MAP_SHARED && protection & PROT_WRITE}))
        stop("the program mapped the same bytes of a file twice", "");
    end();
}
