/* The hooks for calls that may leave traced code. */

struct target {
    u32 address[2];
    u32 id;
    const struct unit *unit;
};

static struct table targets;

INLINE struct target *target_at(u64 address)
{
    u32 number = INTERN(targets, struct target, (u32)address, (u32)(address >> 32));
    return ENTRY(targets, struct target, number);
}

void __advise_target(unsigned id, void (*function)(void))
{
    if (!S.__directory || !function)
        return;
    begin();
    struct target *target = target_at((u64)function);
    target->id = id;
    target->unit = last_adopted;
    end();
}

static __attribute__((noinline)) void note_call(u32 id, u64 address)
{
    const struct target *target = address ? target_at(address) : 0;
    note_outside_call(S.__context, id,
                      target && target->id && target->unit->loaded ? target->id : 0);
    CALL(id)->noted_context = S.__context + 1;
    CALL(id)->noted_address = address;
}

INLINE void leave_traced_code(u32 id, u64 address)
{
    S.__call = id;
    if (UNLIKELY(!S.__directory))
        return;
    begin();
    struct call *call = CALL(id);
    call->last_ran = S.__work + 1;
    if (UNLIKELY(call->noted_context != S.__context + 1 || call->noted_address != address))
        note_call(id, address);
    end();
}

void __advise_outside(unsigned call)
{
    leave_traced_code(call, 0);
}

/* A batch may have no frame yet. */
void __advise_replacing(unsigned call)
{
    if (!S.__directory || busy || !interrupts(0))
        return;
    begin();
    u32 loop = S.__plan ? S.__plan->__unit->__region + S.__plan->__loop : 0;
    CALL(call)->last_ran = S.__work + 1;
    note_outside_call((u64)context_after(context_of(top), 0, 0, loop) << 32, call, 0);
    end();
}

void __advise_indirect(unsigned call, void (*function)(void))
{
    leave_traced_code(call, (u64)function);
}

void __advise_spend(unsigned call, long cost)
{
    if (S.__directory && cost > 0) {
        S.__work += (u64)cost;
        CALL(call)->spent += (u64)cost;
    }
}
