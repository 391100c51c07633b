package advise.library;

import java.util.List;

/**
 * The model of one function.
 *
 * @param parameters the names of the fixed parameters
 * @param effects what a call does, in order; exactly one is an {@link Effect.Cost}, and a pure function has no other
 */
public record LibraryFunction(String name, List<String> parameters, boolean variadic, List<Effect> effects) {
    public LibraryFunction {
        parameters = List.copyOf(parameters);
        effects = List.copyOf(effects);
    }

    /** Whether a call with this many arguments can be a call of this function. */
    public boolean accepts(int arguments) {
        return variadic ? arguments >= parameters.size() : arguments == parameters.size();
    }
}
