/* The hooks for the lives of objects. A new object's cells are fresh, so reused stack and heap
   carry nothing from their earlier use. */

/* Set on the traced thread while it is outside the focus; see focus.c. */
static __thread bool resting __attribute__((tls_model("initial-exec")));

static void allocate_at_rest(u32 call, u64 address, u64 size);
static void free_at_rest(u64 address);
static void list_if_small(u64 address);
static void move_at_rest(u32 call, u64 old, u64 new, u64 size);
static void map_at_rest(long, long, long, long, long, long);

INLINE u32 variable_tag(u32 id, u64 size)
{
    struct variable *variable = VARIABLE(id);
    if (UNLIKELY(!variable->fresh_tag || size > variable->size)) {
        u32 object = INTERN(objects, struct object, id, 0, 0, 0);
        OBJECT(object)->size = variable->size = size;
        variable->fresh_tag = fresh_tag_of(object);
    }
    return variable->fresh_tag;
}

static void reset(u64 address, u64 size, u32 fresh_tag)
{
    before_change(address, size);
    visit_pages(address, size, reset_in_page, fresh_tag);
}

void __advise_declare(unsigned variable, const volatile void *pointer, unsigned long size)
{
    if (UNLIKELY(!S.__directory || (long)size < 1))
        return;
    begin();
    u32 fresh_tag = variable_tag(variable, size);
    cell *head = scalar_head((u64)pointer, size, true);
    if (!head) {
        before_change((u64)pointer, size);
        head = exact_head((u64)pointer, size);
    }
    if (head)
        make_fresh(head, fresh_tag);
    else
        reset((u64)pointer, size, fresh_tag);
    end_checked();
}

INLINE void label_cell(cell *head, u32 fresh_tag)
{
    if (!head->write_time && !head->read_tag)
        set_writer(head, fresh_tag, 0);
}

INLINE void label_in_page(u64 *page, u64 address, u32 size, u32 fresh_tag)
{
    if (size == PAGE_BYTES && !is_ready(*page))
        *page = uniform_page(fresh_tag);
    else
        visit_heads(page, address, size, label_cell, fresh_tag, 0);
}

void __advise_label(unsigned variable, const volatile void *pointer, unsigned long size)
{
    if (!S.__directory || VARIABLE(variable)->fresh_tag || !pointer)
        return;
    begin();
    before_change((u64)pointer, size);
    visit_pages((u64)pointer, size, label_in_page, variable_tag(variable, size));
    end_checked();
}

/* Two callers tell apart the blocks that come from one wrapper of malloc. */
static u32 heap_tag(u32 call, u64 size)
{
    const struct frame *caller = top - REGION(top->region)->depth;
    const struct frame *outer = caller->region ? caller - 1 : caller;
    outer -= REGION(outer->region)->depth;
    u32 object = INTERN(objects, struct object, 0, call, caller->call, outer->call);
    OBJECT(object)->size = MAX(OBJECT(object)->size, size);
    return fresh_tag_of(object);
}

static void allocate(u32 call, u64 address, u64 size)
{
    u32 fresh_tag = heap_tag(call, size);
    reset(address, size, fresh_tag);
    add_heap_block((struct heap_block){address, size, fresh_tag, 0});
}

void __advise_allocate(unsigned call, const volatile void *pointer, long size)
{
    if (resting && pointer && size >= 0)
        allocate_at_rest(call, (u64)pointer, (u64)size);
    if (!S.__directory || !pointer || size < 0)
        return;
    begin();
    allocate(call, (u64)pointer, (u64)size);
    end_checked();
}

void __advise_alloca(unsigned call, const volatile void *pointer, long size)
{
    if (!S.__directory || !pointer || size < 1)
        return;
    begin();
    reset((u64)pointer, (u64)size, heap_tag(call, (u64)size));
    end_checked();
}

INLINE void free_cell(cell *head, u32 site)
{
    if (head->write_time || head->read_tag)
        write_in_bulk(head, site);
    make_fresh(head, FOREIGN_TAG);
}

INLINE void free_in_page(u64 *page, u64 address, u32 size, u32 site)
{
    bool ready = is_ready(*page);
    if (ready)
        visit_heads(page, address, size, free_cell, site, size > SMALL_BYTES ? same_writer : 0);
    if (!ready || size == PAGE_BYTES)
        reset_in_page(page, address, size, FOREIGN_TAG);
}

void __advise_free(unsigned site, const volatile void *pointer)
{
    if (resting && pointer)
        free_at_rest((u64)pointer);
    if (!S.__directory || !pointer)
        return;
    begin();
    if (UNLIKELY(run.focused))
        list_if_small((u64)pointer);
    struct heap_block block = remove_heap_block((u64)pointer);
    /* Of a block from untraced code, only the start is known. */
    u64 size = block.address ? block.size : 1;
    before_write(site, (u64)pointer, size);
    start_bulk();
    visit_pages((u64)pointer, size, free_in_page, site);
    end_bulk();
    end_checked();
}

static cell moving;

INLINE void receive(cell *head, u32 unused)
{
    (void)unused;
    set_writer(head, writer_of(&moving), moving.write_time);
    head->reads = share_reads(&moving);
}

INLINE void receive_in_page(u64 *page, u64 address, u32 size, u32 unused)
{
    visit_heads(page, address, size, receive, unused, 0);
}

INLINE void take_up(cell *head, u32 unused)
{
    (void)unused;
    share_reads(head);
    moving = *head;
}

/* The target's cells are fresh. */
static void move_cells(u64 from, u64 to, u64 size)
{
    before_change(from, size);
    for (u64 done = 0, part; done < size && !exhausted; done += part) {
        u64 *page = page_at(from + done);
        u32 offset = (from + done) % PAGE_BYTES;
        part = MIN(size - done, PAGE_BYTES - offset);
        if (!is_ready(*page))
            continue;
        part = MIN(part, bytes_from(*page, offset));
        visit_heads(page, from + done, (u32)part, take_up, 0, 0);
        if (moving.write_time || moving.read_tag)
            visit_pages(to + done, part, receive_in_page, 0);
        drop_reads(&moving);
    }
}

/* A block that moves stays the same object, with the same history. */
static void move(struct heap_block old, u64 address, u64 size)
{
    u64 common = MIN(old.size, size);
    struct object *object = OBJECT(TAG(old.fresh_tag)->object);
    object->size = MAX(object->size, size);
    if (address == old.address) {
        reset(address + common, size - common, old.fresh_tag);
        reset(address + common, old.size - common, FOREIGN_TAG);
    } else if (address + size <= old.address || old.address + old.size <= address) {
        reset(address, size, old.fresh_tag);
        move_cells(old.address, address, common);
        reset(old.address, old.size, FOREIGN_TAG);
    } else {
        /* An allocator slid the block over itself: go by way of addresses that no program has. */
        u64 aside = 1ul << 47 | old.address % PAGE_BYTES;
        move_cells(old.address, aside, common);
        reset(old.address, old.size, FOREIGN_TAG);
        reset(address, size, old.fresh_tag);
        move_cells(aside, address, common);
        reset(aside, common, FOREIGN_TAG);
    }
    add_heap_block((struct heap_block){address, size, old.fresh_tag, 0});
}

void __advise_move(unsigned call, const volatile void *old, const volatile void *new, long size)
{
    if (resting && (new || !size) && size >= 0)
        move_at_rest(call, (u64)old, (u64) new, (u64)size);
    if (!S.__directory || (!new &&size) || size < 0)
        return;
    begin();
    if (UNLIKELY(run.focused))
        list_if_small((u64)old);
    struct heap_block block = old ? remove_heap_block((u64)old) : (struct heap_block){0};
    if (!new)
        reset(block.address, block.size, FOREIGN_TAG);
    else if (block.address)
        move(block, (u64) new, (u64)size);
    else
        allocate(call, (u64) new, (u64)size);
    end_checked();
}
