/* The hooks for one read or write, with short paths for an aligned scalar. Those call nothing, and
   leave all else to a function that ends the hook for them. */

static __attribute__((noinline)) void access_slowly(u32 site, u64 address, u64 size, bool writes)
{
    if (address && (long)size > 0)
        (writes ? write_range : read_range)(site, address, size, is_whole(address, size));
    end_checked();
}

static __attribute__((noinline)) void read_and_end(cell *head, u32 site)
{
    read_cell(head, site);
    end_checked();
}

static __attribute__((noinline)) void note_and_end(cell *head, window *slot)
{
    if (has_list(head)) {
        prefetch_list(head + 2);
        prefetch_list(head + 3);
    }
    if (!note_read(head, reader_of(slot)))
        add_read(head, slot);
    end_checked();
}

static __attribute__((noinline)) void read_now(u32 site, u64 address, u64 size)
{
    cell *head = scalar_head(address, size, false);
    window *slot;
    if (UNLIKELY(!head))
        return access_slowly(site, address, size, false);
    if (UNLIKELY(!find_window(&slot, RAW, site, writer_of(head), head->write_time, 0)))
        return read_and_end(head, site);
    if (head->reads)
        return note_and_end(head, slot);
    head->read_time = S.__clock;
    head->read_tag = slot->own_tag;
    end();
}

static __attribute__((noinline)) void pend_and_end(u32 site, u64 address, u64 size)
{
    if (!address || !may_pend(size, 1))
        return access_slowly(site, address, size, false);
    pend_anew(site, address, size, 1);
    end_checked();
}

static __attribute__((noinline)) void defer_and_end(u32 site, u64 address, u64 size,
                                                    struct habit *habit)
{
    if (address && (long)size > 0 && !defer_scalar(habit, S.__context | site, address, size))
        read_range(site, address, size, is_whole(address, size));
    end_checked();
}

static __attribute__((noinline)) void make_room_and_end(void)
{
    make_room_for_displaced();
    end_checked();
}

INLINE void read_and_end_somehow(u32 site, u64 address, u64 size)
{
    u64 who = S.__context | site;
    struct habit *habit = habit_in_credit(who, 1);
    if (habit) {
        if (!try_defer(habit, who, address, size))
            defer_and_end(site, address, size, habit);
        else if (are_displaced_due())
            make_room_and_end();
        else
            end();
    } else if (top == timed) {
        read_now(site, address, size);
    } else if (try_pend(site, address, size, 1)) {
        end();
    } else if (is_paused(site)) {
        read_now(site, address, size);
    } else {
        pend_and_end(site, address, size);
    }
}

void __advise_read(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    read_and_end_somehow(site, (u64)pointer, (u64)size);
}

static __attribute__((noinline)) void turn_and_end(u32 site, u64 address, u64 size,
                                                   struct __advise_stride *stride)
{
    turn_stride(stride, site, address, size);
    read_and_end_somehow(site, address, size);
}

static __attribute__((noinline)) void stray_and_end(u32 site, u64 address, u64 size,
                                                    struct __advise_stride *stride)
{
    if (stride->__wait)
        stride->__wait--;
    else if (UNLIKELY(is_turning(stride, address)))
        return turn_and_end(site, address, size, stride);
    read_and_end_somehow(site, address, size);
}

void __advise_stray(unsigned site, const volatile void *pointer, long size,
                    struct __advise_stride *stride)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    if (!stride->__wait || !try_pend(site, (u64)pointer, (u64)size, 1))
        return stray_and_end(site, (u64)pointer, (u64)size, stride);
    stride->__wait--;
    end();
}

static __attribute__((noinline)) void write_and_end(cell *head, u32 site)
{
    write_cell(head, site);
    end_checked();
}

void __advise_write(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    cell *head = scalar_head((u64)pointer, (u64)size, true);
    if (UNLIKELY(!head))
        return access_slowly(site, (u64)pointer, (u64)size, true);
    window *slot;
    if (head->reads || !find_window(&slot, WAW, site, writer_of(head), head->write_time, 0))
        return write_and_end(head, site);
    set_writer(head, slot->own_tag, S.__clock);
    end();
}

void __advise_update(unsigned read_site, unsigned write_site, const volatile void *pointer,
                     long size)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    u64 address = (u64)pointer;
    cell *head = scalar_head(address, (u64)size, true);
    if (LIKELY(head)) {
        update_cell(head, read_site, write_site);
        return end_checked();
    }
    if (address && size > 0)
        read_range(read_site, address, (u64)size, is_whole(address, (u64)size));
    access_slowly(write_site, address, (u64)size, true);
}
