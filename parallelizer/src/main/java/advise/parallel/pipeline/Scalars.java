package advise.parallel.pipeline;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.findings.Advice;
import advise.findings.Location;
import advise.findings.Role;
import advise.findings.Staging;
import advise.findings.VariableRole;
import advise.parallel.Declined;
import advise.parallel.data.ThreadPrivate;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.source.Excerpt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Gives each worker its own of the variables that several stages use, and has the runtime hand their values on. */
final class Scalars {
    /** As in advise_pipeline.h. */
    private static final int MOST_HANDED = 64;

    private record Handed(String name, int stage) {}

    private final Draft draft;
    private final LoopCode loop;
    private final List<Handed> handed = new ArrayList<>();

    private final Set<Symbol> movedOut = new HashSet<>();

    Scalars(Draft draft) {
        this.draft = draft;
        loop = draft.loop();
    }

    void give(Staging.Owned owned) {
        Symbol.Variable variable = moveOut(owned)
                .or(() -> loop.scope().lookup(owned.name()).filter(found -> isMeant(found, owned)))
                .orElseThrow(
                        () -> new Declined("a later stage reads " + owned.name() + ", which the loop cannot name"));
        if (variable.storage() == Symbol.Storage.AUTOMATIC || !ThreadPrivate.ifCalleesName(variable, draft)) {
            draft.add(Slot.REGION_CLAUSE, "private(" + variable.name() + ")");
            if (variable.storage() != Symbol.Storage.AUTOMATIC && variable.type() instanceof CType.Array) {
                draft.add(Slot.CHECK, ThreadPrivate.fitsOnStack("sizeof " + variable.name(), 1, loop.code()));
            }
        }
        if (owned.flow() != Staging.Flow.NOWHERE) {
            hand(variable, owned.flow() == Staging.Flow.HANDED ? owned.stage() + 1 : 0);
        }
    }

    /** Another variable of the same name may hide it. A global can have several declarations. */
    private boolean isMeant(Symbol.Variable variable, Staging.Owned owned) {
        Location declared = loop.code().locate(variable.token());
        return switch (variable.linkage()) {
            case NONE -> declared.equals(owned.declared());
            case INTERNAL -> declared.file().equals(owned.declared().file());
            case EXTERNAL -> true;
        };
    }

    /** Takes over what {@code lastprivate} would do, which only a loop directive has. */
    Advice withoutLastValues(Advice advice) {
        List<VariableRole> clauses = new ArrayList<>();
        for (VariableRole role : advice.clauses()) {
            if (role.role() == Role.LASTPRIVATE) {
                hand(
                        loop.scope()
                                .lookup(role.name())
                                .orElseThrow(() -> new Declined("no clause can name " + role.name())),
                        0);
            }
            clauses.add(role.role() == Role.LASTPRIVATE ? VariableRole.of(role.name(), Role.FIRSTPRIVATE) : role);
        }
        return new Advice(clauses.stream().distinct().toList(), advice.edits(), advice.caveats(), advice.copies());
    }

    Set<Symbol> movedOut() {
        return movedOut;
    }

    void write(String pipeline, String worker) {
        if (handed.size() > MOST_HANDED) {
            throw new Declined("more than " + MOST_HANDED + " variables go from one iteration to the next");
        }
        for (Handed one : handed) {
            draft.add(Slot.BEFORE, "ADVISE_HAND_ON(&" + pipeline + ", " + one.stage() + ", " + one.name() + ");");
            draft.add(Slot.SETUP, "advise_own(&" + worker + ", &" + one.name() + ");");
        }
    }

    private void hand(Symbol.Variable variable, int stage) {
        if (variable.isRegister()) {
            throw new Declined(
                    "the register variable " + variable.name() + " has no address to hand it on by",
                    "Remove that keyword.");
        }
        handed.add(new Handed(variable.name(), stage));
    }

    /** A variable of the body that the next iteration reads is declared before the loop. */
    private Optional<Symbol.Variable> moveOut(Staging.Owned owned) {
        for (Statement item : loop.items()) {
            if (item instanceof Statement.Declaration declaration
                    && declaration.declarators().size() == 1
                    && declaration.declarators().get(0).symbol() instanceof Symbol.Variable variable
                    && loop.code().locate(variable.token()).equals(owned.declared())) {
                boolean taken = IntStream.range(loop.statement().first(), variable.token())
                        .anyMatch(token ->
                                loop.code().syntax().tokens().get(token).text().equals(variable.name()));
                if (taken
                        || variable.storage() != Symbol.Storage.AUTOMATIC
                        || variable.type().qualifiers().isConst()
                        || !(declaration.declarators().get(0).initializer().orElse(null) instanceof Expression value)) {
                    throw new Declined(
                            "the next iteration needs " + variable.name() + ", which is declared in the loop",
                            "Declare it before the loop.");
                }
                Excerpt declared = loop.excerpt(() -> new TokenRange(declaration.first(), value.first() - 2));
                draft.add(Slot.BEFORE, declared.oneLine() + " = {0};");
                draft.edit(declared.replace(variable.name()));
                movedOut.add(variable);
                return Optional.of(variable);
            }
        }
        return Optional.empty();
    }
}
