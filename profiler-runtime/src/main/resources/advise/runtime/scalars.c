/* The hooks for one read or write, with a short path for an aligned scalar. */

static __attribute__((noinline)) void access_slowly(u32 site, u64 address, u64 size, bool writes)
{
    if (address && (long)size > 0)
        (writes ? write_range : read_range)(site, address, size, is_whole(address, size));
    end_checked();
}

static __attribute__((noinline)) void add_read_and_end(cell *head, window *slot)
{
    add_read(head, slot);
    end_checked();
}

/* The cell at the address of a scalar, if its page is ready. */
INLINE cell *scalar_cell(u64 address, u64 size)
{
    u64 page =
        LIKELY(size - 1 < 8 && !((size | address) & (size - 1))) ? ready_page_at(address) : 0;
    return LIKELY(page) ? cell_in(page, address) : 0;
}

/* What a window must be about. None is, unless the cell is a head of that size. */
INLINE u32 writer_if_sized(const cell *head, u64 size)
{
    return head->write_tag ^ (u32)__builtin_ctzl(size);
}

static __attribute__((noinline)) void read_now(u32 site, u64 address, u64 size)
{
    cell *head = scalar_cell(address, size);
    window *slot;
    if (UNLIKELY(!head ||
                 !find_window(&slot, RAW, site, writer_if_sized(head, size), head->write_time, 0)))
        return access_slowly(site, address, size, false);
    if (has_list(head)) {
        prefetch_list(head + 2);
        prefetch_list(head + 3);
    }
    if (UNLIKELY(!note_read(head, reader_of(slot))))
        return add_read_and_end(head, slot);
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

void __advise_read(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    u64 who = S.__context | site;
    struct habit *habit = habit_in_credit(who, 1);
    if (habit) {
        if (!try_defer(habit, who, (u64)pointer, (u64)size))
            defer_and_end(site, (u64)pointer, (u64)size, habit);
        else if (are_displaced_due())
            make_room_and_end();
        else
            end();
    } else if (top == timed) {
        read_now(site, (u64)pointer, (u64)size);
    } else if (try_pend(site, (u64)pointer, (u64)size, 1)) {
        end();
    } else {
        pend_and_end(site, (u64)pointer, (u64)size);
    }
}

void __advise_write(unsigned site, const volatile void *pointer, long size)
{
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    u64 address = (u64)pointer;
    cell *head = scalar_cell(address, (u64)size);
    if (UNLIKELY(!head || !head->write_tag || writer_if_sized(head, (u64)size) & EXTENT_BITS || *watch_of(entry_for(address))))
        return access_slowly(site, address, (u64)size, true);
    write_cell(head, site);
    end_checked();
}
