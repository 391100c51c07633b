package advise.findings;

import java.util.Optional;

/**
 * One role of some data.
 *
 * @param name as written at an access, without subscripts
 * @param operator of a reduction
 * @param step of a linear variable, where constants and variables can spell it
 */
public record VariableRole(String name, Role role, Optional<Reducer> operator, Optional<String> step) {
    public static VariableRole of(String name, Role role) {
        return new VariableRole(name, role, Optional.empty(), Optional.empty());
    }

    public static VariableRole reduction(String name, Reducer operator) {
        return new VariableRole(name, Role.REDUCTION, Optional.of(operator), Optional.empty());
    }

    public static VariableRole linear(String name, Optional<String> step) {
        return new VariableRole(name, Role.LINEAR, Optional.empty(), step);
    }

    public VariableRole named(String other) {
        return new VariableRole(other, role, operator, step);
    }
}
