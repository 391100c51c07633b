package advise.parallel.data;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.findings.Reducer;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.parallel.Declined;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.profile.Data;
import java.util.Optional;
import java.util.Set;

/** Makes a holder mean another object in each thread: by a clause, a local variable, a block on the heap, or {@code threadprivate}. */
record Binding(Holder holder, Routes routes, Draft draft) {
    private static final long LARGEST_ON_STACK = 4096;

    void write() {
        LoopCode loop = draft.loop();
        Symbol.Variable variable = holder.variable();
        boolean itself = holder.needs().stream().allMatch(need -> need.steps().equals(holder.steps()));
        if (!holder.needs().stream().allMatch(need -> need.route().toObject().isEmpty())
                && variable.type() instanceof CType.Pointer
                && Assigned.assigns(loop.statement(), variable)) {
            throw new Declined("each thread needs its own data behind " + variable.name() + ", which the loop moves");
        }
        boolean inCallee =
                loop.reach().callees().variables().map(routes::canonical).anyMatch(holder.root()::equals)
                        && variable.storage() != Symbol.Storage.AUTOMATIC;
        if (holder.isVariable() && (inCallee || loop.statement().range().contains(variable.token()))) {
            threadPrivate();
        } else if (holder.type() instanceof CType.Pointer && !itself) {
            pointer();
        } else if (holder.type().isScalar()
                || (itself
                        && holder.isVariable()
                        && holder.type() instanceof CType.Struct
                        && isSmall()
                        && holder.needs().get(0).reducer().isEmpty())) {
            scalar(holder.needs().get(0));
        } else if (holder.isVariable() && holder.type() instanceof CType.Struct && isSmall()) {
            String mine = draft.fresh("my_" + variable.name());
            holder.replace(mine, draft);
            draft.add(Slot.SETUP, declare(mine) + " = " + variable.name() + ";");
            Replica replica = replica();
            replica.inPlace(mine, variable.name());
            replica.flush("", "", "");
        } else {
            onHeap();
        }
    }

    private boolean isSmall() {
        return draft.loop().context().profile().sizes().getOrDefault(new Data.Named(holder.root()), Long.MAX_VALUE)
                <= LARGEST_ON_STACK;
    }

    /** Compilers warn of a variable that the copies have put out of use; clang even if {@code sizeof} names it. */
    private void keepInUse(Slot slot) {
        Symbol.Variable variable = holder.variable();
        if (variable.linkage() != Symbol.Linkage.EXTERNAL
                && (variable.storage() == Symbol.Storage.STATIC || slot == Slot.BEFORE)
                && holder.needs().stream()
                        .noneMatch(need ->
                                need.startsAsOriginal() || need.reducer().isPresent())
                && Chain.in(draft.loop().statement(), variable).size()
                        == holder.uses().size()) {
            draft.add(slot, "(void)" + variable.name() + ";");
        }
    }

    private Replica replica() {
        return new Replica(holder, routes, draft);
    }

    private String declare(String name) {
        return draft.loop().scope().declare(holder.asVariable(), holder.text(draft.loop()), holder.type(), name);
    }

    private String addressOf(String shared) {
        String text = holder.text(draft.loop());
        return holder.type() instanceof CType.Array
                ? draft.loop().scope().declarePointer(holder.asVariable(), text, "const " + shared) + " = " + text + ";"
                : "__typeof__(" + text + ") *const " + shared + " = &" + text + ";";
    }

    private void scalar(Need need) {
        LoopCode loop = draft.loop();
        String text = holder.text(loop);
        boolean logical = need.reducer().filter(Reducer::isLogical).isPresent();
        if (holder.isVariable()) {
            if (logical) {
                String all = draft.fresh("all_" + text);
                draft.add(Slot.BEFORE, declare(all) + " = " + text + ";");
                mergeByHand(need, all, text);
                draft.add(Slot.AFTER, text + " = " + all + ";");
            } else {
                clauses(need, text);
            }
            return;
        }
        if (holder.uses().get(0) instanceof Expression.Member member
                && member.field().bitField()) {
            throw new Declined("each thread needs its own bit-field " + need.name());
        }
        String mine = draft.fresh("my_" + holder.stem());
        holder.replace(mine, draft);
        // A sum that is still 0 may come from a loop that never touched the data, which then need not exist.
        boolean fromZero = holder.mayTrap()
                && need.reducer()
                        .flatMap(Reductions::identity)
                        .filter("0"::equals)
                        .isPresent();
        boolean reads = !fromZero && !need.roles().equals(Set.of(Role.PRIVATE));
        if (reads && holder.mayTrap()) {
            new Safety(holder, routes, draft).requireReachable();
        }
        boolean product = need.reducer().equals(Optional.of(Reducer.PRODUCT));
        draft.add(
                Slot.BEFORE,
                declare(mine) + (fromZero ? " = 0" : product && holder.mayTrap() ? " = 1" : reads ? " = " + text : "")
                        + ";");
        keepInUse(Slot.BEFORE);
        if (logical) {
            mergeByHand(need, text, mine);
            return;
        }
        clauses(need, mine);
        if (need.reducer().isPresent() && holder.mayTrap()) {
            draft.add(
                    Slot.AFTER,
                    (fromZero ? "if (" + mine + " != 0) " : "")
                            + Reductions.merge(need.reducer().get(), text, mine));
        } else if (need.reducer().isPresent() || need.roles().contains(Role.LASTPRIVATE)) {
            draft.add(Slot.AFTER, text + " = " + mine + ";");
        }
    }

    private void clauses(Need need, String name) {
        for (Role role : need.roles()) {
            if (role != Role.PRIVATE || need.roles().size() == 1) {
                draft.clause(new VariableRole(Tokens.readable(name), role, need.reducer(), Optional.empty()));
            }
        }
        if (need.roles().contains(Role.LASTPRIVATE)) {
            draft.add(Slot.LOOP_CLAUSE, "firstprivate(" + name + ")");
        }
    }

    private void mergeByHand(Need need, String shared, String mine) {
        draft.add(Slot.REGION_CLAUSE, "firstprivate(" + mine + ")");
        draft.add(
                Slot.TEARDOWN,
                "#pragma omp critical(advise_merge)",
                Reductions.merge(need.reducer().orElseThrow(), shared, mine));
    }

    /** Where a macro names the pointer, the variable itself is turned to the copy, and back for a build without OpenMP. */
    private void pointer() {
        String text = holder.text(draft.loop());
        String mine = draft.fresh("my_" + holder.stem());
        Replica replica = replica();
        if (holder.mayTrap()) {
            new Safety(holder, routes, draft).requireReachable();
        }
        Optional<Declined> hidden = draft.attempt(() -> holder.replace(mine, draft));
        if (hidden.isEmpty()) {
            replica.behind(declare(mine), mine, text.startsWith("*") ? "(" + text + ")" : text);
            replica.flush("", "", "");
        } else if (holder.isVariable() && !holder.type().qualifiers().isConst()) {
            String shared = draft.fresh("shared_" + text);
            draft.add(Slot.REGION_CLAUSE, "private(" + text + ")");
            replica.behind(text, text, shared);
            replica.flush(shared, declare("const " + shared) + " = " + text + ";", "");
            draft.add(Slot.AFTER, text + " = " + shared + ";");
        } else {
            throw hidden.get();
        }
    }

    /** The body gets a pointer for the array, or, if it takes the size or the address of the whole, what that points to. */
    private void onHeap() {
        LoopCode loop = draft.loop();
        String text = holder.text(loop);
        String shared = text.startsWith("*") ? "(" + text + ")" : text;
        String mine = draft.fresh("my_" + holder.stem());
        Replica replica = replica();
        if (holder.mayTrap()) {
            new Safety(holder, routes, draft).requireReachable();
        }
        boolean decays = holder.type() instanceof CType.Array && !holder.isUsedWhole(loop);
        String use = decays ? mine : "(*" + mine + ")";
        Optional<Declined> hidden = draft.attempt(() -> holder.replace(use, draft));
        if (hidden.isEmpty()) {
            replica.copyOf(
                    decays
                            ? loop.scope().declarePointer(holder.asVariable(), shared, mine)
                            : "__typeof__(" + text + ") *" + mine,
                    mine,
                    use,
                    shared);
            replica.flush("", "", "");
            keepInUse(Slot.SETUP);
        } else if (decays && holder.isVariable()) {
            // A macro names the array, so the copy has to hide it under the same name.
            String original = draft.fresh("shared_" + text);
            replica.copyOf("__typeof__(**" + original + ") *" + text, text, text, "(*" + original + ")");
            replica.flush(original, "__typeof__(" + text + ") *const " + original + " = &" + text + ";", "");
        } else {
            throw hidden.get();
        }
    }

    /** The first thread keeps the original, and so neither copies nor merges. */
    private void threadPrivate() {
        String name = holder.variable().name();
        String shared = draft.fresh("shared_" + name);
        Replica replica = replica();
        Optional<String> bytes = ThreadPrivate.declare(holder.root(), holder.needs(), draft);
        if (draft.loop().statement().range().contains(holder.variable().token())) {
            ThreadPrivate.requireOnlyPrivate(holder.needs());
        } else if (bytes.isPresent()) {
            replica.elements(name, shared, bytes.get());
            replica.flush(shared, addressOf(shared), "advise_thread() != 0");
        } else if (holder.type() instanceof CType.Pointer
                && !holder.needs().get(0).steps().isEmpty()) {
            replica.behind(name, name, shared);
            replica.flush(shared, declare("const " + shared) + " = " + name + ";", "advise_thread() != 0");
        } else {
            if (holder.needs().stream()
                    .anyMatch(need -> need.startsAsOriginal() || !need.steps().isEmpty())) {
                draft.add(Slot.REGION_CLAUSE, "copyin(" + name + ")");
            }
            replica.inPlace(name, "(*" + shared + ")");
            replica.flush(
                    shared, "__typeof__(" + name + ") *const " + shared + " = &" + name + ";", "advise_thread() != 0");
        }
    }
}
