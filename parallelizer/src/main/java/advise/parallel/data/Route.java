package advise.parallel.data;

import static java.util.stream.Collectors.toSet;

import advise.model.Unit;
import advise.profile.Ref;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How an address follows from a variable that is there before the loop.
 *
 * @param steps {@link #DEREFERENCE} or a member's name; subscripts are no steps
 * @param indexed the numbers of steps after which a pointer was moved, so that it stands for more than one element
 * @param handed whether it went through a parameter or a local pointer
 * @param inCallee whether a callee names the variable
 */
record Route(Kind kind, Ref root, List<String> steps, Set<Integer> indexed, boolean handed, boolean inCallee) {
    static final String DEREFERENCE = "*";
    static final Route INNER = special(Kind.INNER);
    static final Route UNKNOWN = special(Kind.UNKNOWN);

    enum Kind {
        OUTER,
        /** To data that the iteration has made. */
        INNER,
        UNKNOWN
    }

    static Route to(Ref variable, boolean inCallee) {
        return new Route(Kind.OUTER, variable, List.of(), Set.of(), false, inCallee);
    }

    private static Route special(Kind kind) {
        return new Route(kind, new Ref(Unit.NONE, Unit.NONE), List.of(), Set.of(), false, false);
    }

    Route then(String step) {
        if (kind != Kind.OUTER) {
            return step.equals(DEREFERENCE) ? UNKNOWN : this;
        }
        return new Route(
                kind, root, Stream.concat(steps.stream(), Stream.of(step)).toList(), indexed, handed, inCallee);
    }

    Route moved() {
        return kind != Kind.OUTER
                ? this
                : new Route(
                        kind,
                        root,
                        steps,
                        Stream.concat(indexed.stream(), Stream.of(steps.size())).collect(toSet()),
                        handed,
                        inCallee);
    }

    Route handedOn() {
        return kind != Kind.OUTER ? this : new Route(kind, root, steps, indexed, true, inCallee);
    }

    boolean isUnder(Ref variable, List<String> prefix) {
        return kind == Kind.OUTER && root.equals(variable) && startsWith(steps, prefix);
    }

    /** The steps to the object that it ends in: up to the last pointer that is followed. */
    List<String> toObject() {
        return steps.subList(0, steps.lastIndexOf(DEREFERENCE) + 1);
    }

    static boolean startsWith(List<String> steps, List<String> prefix) {
        return steps.size() >= prefix.size() && steps.subList(0, prefix.size()).equals(prefix);
    }
}
