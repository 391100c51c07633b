package advise.advisor.suggest;

import advise.model.Type;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.Optional;

/**
 * An expression that leads to an object, and that the user can write: a variable, members, and perhaps an {@code &}.
 *
 * @param members such as {@code ->rows.cells}
 * @param address whether it is the address of what the rest names, not its value
 */
record Handle(Ref variable, String members, boolean address) {
    static Handle valueOf(Ref variable) {
        return new Handle(variable, "", false);
    }

    static Handle addressOf(Ref variable) {
        return new Handle(variable, "", true);
    }

    /** The address of a member of what this points to. */
    Handle member(String name) {
        return new Handle(variable, members + (address ? "." : "->") + name, true);
    }

    /** The pointer that is stored where this points; none behind a pointer to a pointer. */
    Optional<Handle> loaded() {
        return address ? Optional.of(new Handle(variable, members, false)) : Optional.empty();
    }

    String name(Program program) {
        return program.variable(variable).name() + members;
    }

    String text(Program program) {
        return (address && program.variable(variable).type() != Type.ARRAY ? "&" : "") + name(program);
    }
}
