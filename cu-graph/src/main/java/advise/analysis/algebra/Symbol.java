package advise.analysis.algebra;

import advise.model.Expr;
import advise.model.Place;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An unknown integer. It equals only itself. */
public final class Symbol implements Comparable<Symbol> {
    /** A macro, with the value that it has in this build and a place that uses it. */
    public record Macro(String name, long value, int unit, Place place) {
        /** Whether C can name it. If not, it is only a piece of what macros gave, and may become any number. */
        public boolean isWhole() {
            return !name.contains(Expr.Constant.PIECE);
        }

        /** The macro, also of a piece; empty if that is not known. */
        public String owner() {
            return isWhole() ? name : name.substring(0, name.indexOf(Expr.Constant.PIECE));
        }
    }

    private final int id;
    private final int age;
    private @Nullable Poly definition;
    private @Nullable Macro macro;
    private Supplier<List<Fact>> pending = List::of;
    private @Nullable List<Fact> axioms;
    private List<Fact> limits = List.of();

    /** The {@code age} tells when it got its value: it is the same in all iterations of the loops that start later. */
    public Symbol(int id, int age) {
        this.id = id;
        this.age = age;
    }

    public int age() {
        return age;
    }

    /** Makes it another name for a value. */
    public void define(Poly value) {
        definition = value.expanded();
    }

    public void standFor(Macro name) {
        macro = name;
    }

    /** Adds to what always holds of it. Most symbols never reach the prover, so the facts are found late. */
    public void assume(Supplier<List<Fact>> facts) {
        Supplier<List<Fact>> earlier = pending;
        pending = () ->
                Stream.concat(earlier.get().stream(), facts.get().stream()).toList();
        axioms = null;
    }

    /** Bounds that matter only to whether arithmetic wraps. */
    public void limit(long least, long most) {
        limits = Fact.between(Poly.of(least), Poly.of(this), Poly.of(most));
    }

    public Optional<Macro> macro() {
        return Optional.ofNullable(macro);
    }

    @Nullable
    Poly definition() {
        return definition;
    }

    List<Fact> axioms() {
        if (axioms == null) {
            // Finding them may ask about this symbol again.
            axioms = List.of();
            axioms = pending.get();
        }
        return axioms;
    }

    List<Fact> limits() {
        return limits;
    }

    /** The same quantity at another time. */
    public Symbol twin() {
        return new Symbol(-id, age);
    }

    @Override
    public int compareTo(Symbol other) {
        return Integer.compare(id, other.id);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Symbol symbol && symbol.id == id;
    }

    @Override
    public int hashCode() {
        return id * 0x9e3779b9;
    }
}
