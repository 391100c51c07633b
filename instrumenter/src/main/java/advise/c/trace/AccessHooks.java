package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.GccOrder;
import advise.c.lower.Probe;
import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;

/** Puts the events of loads and stores around their lvalues. */
record AccessHooks(Taps taps, Shapes shapes, boolean clang) {

    /** Events on a range of bytes. */
    private interface OnBytes {
        String at(String address, String size);
    }

    void insert(Probe.OnAccess probe) {
        if (probe instanceof Probe.Touch touch) {
            touch(touch);
        } else if (probe instanceof Probe.Store store) {
            store(store);
        } else if (probe instanceof Probe.LateLoad load) {
            taps.after(load.other(), value -> onVariable(load.variable().symbol(), load.read(), NONE));
        } else if (probe instanceof Probe.ListAccess list) {
            taps.atAddress(
                    list.list(),
                    address -> events(list.read(), list.write(), listState(address), "sizeof(__builtin_va_list)"));
        } else if (probe instanceof Probe.Literal literal) {
            taps.atAddress(
                    literal.literal(),
                    address -> Hooks.sequence(
                            Hooks.hook("declare", Hooks.variable(literal.variable()), address, "sizeof *" + address),
                            events(NONE, literal.write(), address, "sizeof *" + address)));
        } else if (probe instanceof Probe.Unchosen unchosen) {
            taps.before(unchosen.arm(), Hooks.hook("unchosen"), false);
        }
    }

    /** The start of a variable's life, and its first write. */
    String birth(Probe.Birth birth) {
        return Hooks.sequence(Hooks.birth(birth), onVariable(birth.symbol(), NONE, birth.write()));
    }

    private void touch(Probe.Touch touch) {
        int read = touch.read();
        if (shapes.isRepeated(read)) {
            return;
        }
        boolean follows = read != NONE
                && shapes.isInQuietCode(read)
                && shapes.batchWith(read).isEmpty()
                && touch.lvalue().type().isScalar();
        if (follows) {
            reach(
                    touch.lvalue(),
                    (address, size) -> Hooks.hook("follow", Hooks.site(read), address, size, Hooks.stride(read)));
        } else {
            reach(touch.lvalue(), (address, size) -> events(read, touch.write(), address, size));
        }
    }

    /** The assignment stays whole, so that an atomic one stays atomic; its events follow it. */
    private void store(Probe.Store store) {
        String events;
        if (store.target() instanceof Expression.Name name) {
            events = onVariable(name.symbol(), store.read(), store.write());
        } else {
            String where = taps.local("const volatile void *");
            String bytes = taps.local("long");
            reach(store.target(), (address, size) -> where + " = " + address + ", " + bytes + " = " + size);
            events = events(store.read(), store.write(), where, bytes);
            if (!clang && GccOrder.findsTargetFirst(store.whole()) && hasPlainAddress(store.target())) {
                taps.targetFirst(store.whole());
            }
        }
        if (store.discarded()) {
            taps.afterDiscarded(store.whole(), events);
        } else {
            taps.after(store.whole(), value -> events, value -> promotesToInt(store) ? "(int)" + value : value);
        }
    }

    /** clang promotes the value stored in a narrow bit-field by its width, which a copy does not have. */
    private boolean promotesToInt(Probe.Store store) {
        return clang
                && !(store.whole() instanceof Expression.IncDec step && !step.prefix())
                && store.target() instanceof Expression.Member member
                && member.field().bitField()
                && member.field().width().orElse(Integer.SIZE) < Integer.SIZE;
    }

    /** Runs events on the bytes of an lvalue, or on those around it if it has no address of its own. */
    private void reach(Expression lvalue, OnBytes events) {
        if (lvalue instanceof Expression.Member member && member.field().bitField()) {
            Taps.WithValue onRun = owner -> {
                BitFieldRun run = new BitFieldRun(member.path(), owner);
                return events.at(run.address(), run.size());
            };
            if (member.arrow()) {
                taps.after(member.operand(), onRun);
            } else {
                atAddress(member.operand(), onRun);
            }
        } else if (lvalue instanceof Expression.Subscript element
                && element.base().type() instanceof CType.Vector) {
            reach(element.base().unwrapped(), events);
        } else {
            atAddress(lvalue, address -> events.at(address, "sizeof *" + address));
        }
    }

    private void atAddress(Expression lvalue, Taps.WithValue events) {
        if (isPacked(lvalue)) {
            taps.atPackedAddress(lvalue, events);
        } else {
            taps.atAddress(lvalue, events);
        }
    }

    private static boolean hasPlainAddress(Expression lvalue) {
        return !isPacked(lvalue)
                && !(lvalue instanceof Expression.Member member
                        && member.field().bitField())
                && !(lvalue instanceof Expression.Subscript element
                        && element.base().type() instanceof CType.Vector);
    }

    private static boolean isPacked(Expression wrapped) {
        Expression lvalue = wrapped.unwrapped();
        if (lvalue instanceof Expression.Member member) {
            return member.path().stream().anyMatch(Aggregate.Field::packed) || isWithinPacked(member.operand());
        } else if (lvalue instanceof Expression.Subscript element) {
            return isWithinPacked(element.base());
        }
        return (lvalue instanceof Expression.ComplexPart || lvalue instanceof Expression.Dereference)
                && isWithinPacked(lvalue.operands().get(0));
    }

    private static boolean isWithinPacked(Expression owner) {
        return !(owner.type() instanceof CType.Pointer) && isPacked(owner);
    }

    /** Where {@code va_list} is an array, a parameter of that type is a pointer to the state. */
    private static String listState(String address) {
        return "__builtin_choose_expr(sizeof *%1$s == sizeof(__builtin_va_list), %1$s, *%1$s)".formatted(address);
    }

    private String onVariable(Symbol variable, int read, int write) {
        return events(read, write, "&" + variable.name(), Hooks.size(variable.name()));
    }

    private String events(int read, int write, String address, String size) {
        if (read != NONE
                && write != NONE
                && shapes.isOptimized()
                && shapes.batchWith(read).isEmpty()) {
            return Hooks.hook("update", Hooks.site(read), Hooks.site(write), address, size);
        }
        return Hooks.sequence(event("read", read, address, size), event("write", write, address, size));
    }

    private String event(String kind, int site, String address, String size) {
        if (site == NONE) {
            return "";
        }
        return shapes.batchWith(site)
                .map(batch -> batch.event(site, address, size))
                .orElseGet(() -> Hooks.hook(kind, Hooks.site(site), address, size));
    }
}
